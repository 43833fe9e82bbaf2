//! H.264 by x264, through the shim in `engine/x264/`.

use std::ffi::{c_int, c_void};
use std::ptr::{self, NonNull};
use std::time::Instant;

use glam::UVec2;
use rustc_hash::FxHashMap;

use super::{Effort, Store};
use crate::draw::{Nv12, Rect};
use crate::video::h264::{Cue, Settings};
use crate::video::{Error, Packet, Plan};

/// In a picture of the highest level, 6.2.
const MOST_BLOCKS: u32 = 139_264;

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
        role: c_int,
    ) -> c_int;
    fn shim_flush(shim: Shim) -> c_int;
    fn shim_bytes(shim: Shim) -> *const u8;
    fn shim_frame(shim: Shim) -> c_int;
    fn shim_is_key(shim: Shim) -> c_int;
    fn shim_close(shim: Shim);
}

pub struct Encoder {
    shim: Shim,
    size: UVec2,
    /// The frame that each picture within x264 shows, by the time that x264 was told.
    frames: FxHashMap<c_int, u64>,
    analyse_all: bool,
    effort: Effort,
}

// SAFETY: x264 lets any thread use an encoder, one at a time, and nothing else points to this one.
unsafe impl Send for Encoder {}

impl Encoder {
    pub fn new(plan: &Plan, settings: &Settings, threads: usize) -> Result<Self, Error> {
        if Rect::of_size(plan.size).blocks().max.element_product() > MOST_BLOCKS {
            let limit = format!("{MOST_BLOCKS} macroblocks, as in 8192x4352, that H.264 has");
            return Err(Error::Refused(format!("{}x{} is over the limit of {limit}.", plan.size.x, plan.size.y)));
        }
        let (preset, options) = settings.for_x264(plan, threads);
        // SAFETY: the preset ends in a NUL and the options in two, and the shim keeps neither.
        let shim = unsafe { shim_open(plan.size.x as c_int, plan.size.y as c_int, preset.as_ptr(), options.as_ptr()) };
        let shim = shim.ok_or_else(|| Error::Refused(format!("x264 refuses the options {:?}.", settings.options)))?;
        let (frames, effort) = Default::default();
        let mut encoder = Self { shim, size: plan.size, frames, analyse_all: settings.analyse_all, effort };
        // SAFETY: the shim is open.
        encoder.effort.headers = encoder.bytes(unsafe { shim_headers(shim) })?;
        Ok(encoder)
    }

    /// What the shim has just said is `size` bytes long.
    fn bytes(&self, size: c_int) -> Result<Vec<u8>, Error> {
        match usize::try_from(size) {
            Err(_) => Err(Error::encoder("x264 could not code a picture")),
            Ok(0) => Ok(Vec::new()),
            // SAFETY: x264 keeps a sample's units one after another, until the next call that makes one.
            Ok(size) => Ok(unsafe { std::slice::from_raw_parts(shim_bytes(self.shim), size) }.to_vec()),
        }
    }

    /// The sample that the shim has just said is `size` bytes long, if it has made one.
    fn packet(&mut self, size: c_int) -> Result<Option<Packet>, Error> {
        let bytes = self.bytes(size)?;
        if bytes.is_empty() {
            return Ok(None);
        }
        // SAFETY: the shim is open.
        let (clock, key) = unsafe { (shim_frame(self.shim), shim_is_key(self.shim) != 0) };
        let time = self.frames.remove(&clock).ok_or_else(|| Error::encoder("x264 mistimed a picture"))?;
        Ok(Some(Packet { time, key, bytes }))
    }

    /// Takes a picture in. What comes out, if anything, is an earlier one.
    pub fn code(&mut self, picture: &Nv12, cue: Cue) -> Result<Option<Packet>, Error> {
        let blocks = picture.damage.blocks();
        assert!(picture.damage.size() == self.size && picture.stride == 16 * picture.damage.columns());
        assert!(picture.luma.len() >= 256 * blocks.len() && picture.chroma.len() >= 128 * blocks.len());
        let changed = if self.analyse_all { ptr::null() } else { blocks.as_ptr() };
        let (luma, chroma, stride) = (picture.luma.as_ptr(), picture.chroma.as_ptr(), picture.stride as c_int);
        let clock = cue.clock.try_into().map_err(|_| Error::encoder("the video has too many frames"))?;
        self.frames.insert(clock, cue.frame);
        let role = if cue.key { 2 } else { cue.anchor.into() };
        // SAFETY: the planes and the mask are as large as the shim expects, as checked above, and it keeps none.
        let push = || unsafe { shim_push(self.shim, luma, chroma, stride, changed, clock, role) };
        let size = self.effort.spend(&picture.damage, push);
        self.packet(size)
    }

    pub fn finish(mut self, store: Store) -> Result<Effort, Error> {
        let (began, shim) = (Instant::now(), self.shim);
        // SAFETY: the shim is open.
        while let Some(packet) = self.packet(unsafe { shim_flush(shim) })? {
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
