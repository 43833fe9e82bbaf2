//! H.264 by x264, through the shim in `engine/x264/`.

use std::ffi::{c_int, c_void};
use std::ptr::{self, NonNull};
use std::time::Instant;

use super::{Coder, Effort, Store};
use crate::draw::{Nv12, Renderer};
use crate::frame::Frame;
use crate::video::h264::{Pacer, Settings};
use crate::video::{Error, Packet, Plan, Shot};

type Shim = NonNull<c_void>;

unsafe extern "C" {
    fn shim_open(width: c_int, height: c_int, preset: *const u8, options: *const u8) -> Option<Shim>;
    fn shim_headers(shim: Shim) -> c_int;
    fn shim_push(
        shim: Shim,
        luma: *const u8,
        chroma: *const u8,
        stride: c_int,
        changed: *const bool,
        frame: c_int,
        anchor: c_int,
    ) -> c_int;
    fn shim_flush(shim: Shim) -> c_int;
    fn shim_bytes(shim: Shim) -> *const u8;
    fn shim_frame(shim: Shim) -> c_int;
    fn shim_is_key(shim: Shim) -> c_int;
    fn shim_close(shim: Shim);
}

pub struct Encoder {
    shim: Shim,
    plan: Plan,
    pacer: Pacer,
    analyse_all: bool,
    effort: Effort,
}

impl Encoder {
    pub fn new(plan: &Plan, settings: &Settings, threads: usize) -> Result<Self, Error> {
        let (preset, options) = settings.for_x264(plan, threads);
        // SAFETY: the preset ends in a NUL and the options in two, and the shim keeps neither.
        let shim = unsafe { shim_open(plan.size.x as c_int, plan.size.y as c_int, preset.as_ptr(), options.as_ptr()) };
        let shim = shim.ok_or_else(|| Error::Refused(format!("x264 refuses the options {:?}.", settings.options)))?;
        let (pacer, effort) = (Pacer::default(), Effort::default());
        let mut encoder = Self { shim, plan: *plan, pacer, analyse_all: settings.analyse_all, effort };
        // SAFETY: the shim is open.
        let headers = encoder.packet(unsafe { shim_headers(shim) })?;
        encoder.effort.headers = headers.map_or_else(Vec::new, |packet| packet.bytes);
        Ok(encoder)
    }

    /// The sample that the shim has just said is `size` bytes long.
    fn packet(&self, size: c_int) -> Result<Option<Packet>, Error> {
        let size = usize::try_from(size).map_err(|_| Error::encoder("x264 could not code a picture"))?;
        // SAFETY: x264 keeps a sample's units one after another, until the next call that makes one.
        Ok((size > 0).then(|| unsafe {
            let bytes = std::slice::from_raw_parts(shim_bytes(self.shim), size).to_vec();
            Packet { time: shim_frame(self.shim) as u64, key: shim_is_key(self.shim) != 0, bytes }
        }))
    }

    fn code(&mut self, picture: &Nv12, store: Store) -> Result<(), Error> {
        let Some(cue) = self.pacer.cue(&self.plan, &picture.damage) else { return Ok(()) };
        let area = picture.stride * self.plan.size.y as usize;
        assert!(picture.damage.size() == self.plan.size && picture.stride >= self.plan.size.x as usize);
        assert!(picture.luma.len() >= area && picture.chroma.len() >= area / 2);
        let changed = if self.analyse_all { ptr::null() } else { picture.damage.blocks().as_ptr() };
        let (luma, chroma, stride) = (picture.luma.as_ptr(), picture.chroma.as_ptr(), picture.stride as c_int);
        let frame = cue.frame.try_into().map_err(|_| Error::encoder("the video has too many frames"))?;
        // SAFETY: the planes and the mask are as large as x264 expects, as checked above, and it copies them.
        let size = self.effort.spend(&picture.damage, || unsafe {
            shim_push(self.shim, luma, chroma, stride, changed, frame, cue.anchor.into())
        });
        self.packet(size)?.map_or(Ok(()), store)
    }
}

impl Coder for Encoder {
    fn push(&mut self, renderer: &mut Renderer, frame: &Frame, shot: Shot, store: Store) -> Result<(), Error> {
        self.pacer.expect(shot);
        renderer.push_nv12(frame, self.plan.size)?.map_or(Ok(()), |picture| self.code(picture, store))
    }

    fn finish(mut self: Box<Self>, renderer: &mut Renderer, store: Store) -> Result<Effort, Error> {
        while let Some(picture) = renderer.flush_nv12()? {
            self.code(picture, store)?;
        }
        let began = Instant::now();
        // SAFETY: the shim is open.
        while let Some(packet) = self.packet(unsafe { shim_flush(self.shim) })? {
            store(packet)?;
        }
        self.effort.time += began.elapsed();
        Ok(std::mem::take(&mut self.effort))
    }
}

impl Drop for Encoder {
    fn drop(&mut self) {
        // SAFETY: the shim is open, and nothing uses it afterwards.
        unsafe { shim_close(self.shim) }
    }
}
