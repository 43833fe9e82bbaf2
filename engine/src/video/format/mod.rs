//! The kinds of file that a film can become: how each codes a picture, and what holds the pictures.

mod gif;
mod palette;
mod relay;
mod rle;
mod still;
mod x264;

use std::fs::{self, File};
use std::io::BufWriter;
use std::path::Path;
use std::time::{Duration, Instant};

pub use still::{png, straight_png, write_straight};

use super::movie::{self, Pictures};
use super::{Error, Packet, Plan, Sample, Shot, Spool, h264};
use crate::draw::{Damage, Renderer};
use crate::frame::Frame;
use crate::take::Take;

#[derive(Clone, Debug)]
pub enum Format {
    /// In an MP4 file, or else in a QuickTime one.
    H264 {
        settings: h264::Settings,
        quicktime: bool,
    },
    /// QuickTime Animation: lossless, with transparency.
    Animation,
    Gif,
    /// A folder of PNG files: `0.png`, `1.png` and so on.
    Pictures,
}

pub(super) type Store<'a> = &'a mut dyn FnMut(Packet) -> Result<(), Error>;

/// What a coder's work took.
#[derive(Default)]
pub(super) struct Effort {
    pub time: Duration,
    /// How many changed.
    pub blocks: usize,
    /// What a decoder must know before the first sample.
    pub headers: Vec<u8>,
}

impl Effort {
    fn spend<T>(&mut self, damage: &Damage, work: impl FnOnce() -> T) -> T {
        self.blocks += damage.count();
        let began = Instant::now();
        let result = work();
        self.time += began.elapsed();
        result
    }
}

/// Codes stretches of a film, one after another.
pub(super) trait Coder {
    /// Begins a stretch: its first picture depends on no other.
    fn restart(&mut self);
    /// A frame that the renderer refuses changes nothing, and may be pushed again.
    fn push(&mut self, renderer: &mut Renderer, frame: &Frame, shot: Shot, store: Store) -> Result<(), Error>;
    fn finish(self: Box<Self>, renderer: &mut Renderer, store: Store) -> Result<Effort, Error>;
}

/// A film's pictures, in the spool.
pub(super) struct Coded {
    pub samples: Vec<Sample>,
    pub frames: u64,
    pub headers: Vec<u8>,
}

impl Coded {
    /// Each sample with the first frame that no longer shows it, where samples are not reordered.
    fn spans(&self) -> impl Iterator<Item = (&Sample, u64)> {
        self.samples.iter().zip(self.samples.iter().skip(1).map(|sample| sample.time).chain([self.frames]))
    }
}

/// A coder that makes each sample at once from RGBA pixels. `code` is told whether the sample is
/// a key, and may find that none is needed.
struct Direct<F> {
    plan: Plan,
    effort: Effort,
    started: bool,
    code: F,
}

trait Code: FnMut(&[u8], &Damage, bool) -> Result<Option<Vec<u8>>, Error> + 'static {}
impl<F: FnMut(&[u8], &Damage, bool) -> Result<Option<Vec<u8>>, Error> + 'static> Code for F {}

impl<F: Code> Coder for Direct<F> {
    fn restart(&mut self) {
        self.started = false;
    }

    fn push(&mut self, renderer: &mut Renderer, frame: &Frame, shot: Shot, store: Store) -> Result<(), Error> {
        let damage = renderer.draw(frame, self.plan.size)?;
        let key = !std::mem::replace(&mut self.started, true);
        let damage = if key { Damage::new(self.plan.size, true) } else { damage.clone() };
        let pixels = renderer.pixels()?;
        let bytes = self.effort.spend(&damage, || (self.code)(pixels, &damage, key))?;
        bytes.map_or(Ok(()), |bytes| store(Packet { time: shot.frame, key, bytes }))
    }

    fn finish(self: Box<Self>, _: &mut Renderer, _: Store) -> Result<Effort, Error> {
        Ok(self.effort)
    }
}

fn direct(plan: Plan, code: impl Code) -> Box<dyn Coder> {
    Box::new(Direct { plan, effort: Effort::default(), started: false, code })
}

impl Format {
    pub(super) fn check(&self) -> Result<(), Error> {
        if let Self::H264 { settings, .. } = self { settings.check() } else { Ok(()) }
    }

    /// The nearest plan that this format can hold.
    pub(super) fn fit(&self, mut plan: Plan) -> Plan {
        match self {
            Self::H264 { .. } => plan = h264::fit(plan),
            Self::Animation => plan.cut.constant_rate = true,
            Self::Gif => plan.fps = plan.fps.min(gif::MOST_FPS),
            Self::Pictures => {}
        }
        plan
    }

    /// Shots from one key frame to the next.
    pub(super) fn stretch_length(&self) -> usize {
        match self {
            Self::H264 { .. } => h264::KEY_INTERVAL,
            Self::Animation | Self::Gif => 100,
            Self::Pictures => 16,
        }
    }

    /// How many workers to start, and how many threads each one's encoder may have.
    pub(super) fn crew(&self, plan: &Plan, cores: usize) -> (usize, usize) {
        // A worker's pictures cost memory, and x264 holds dozens. It keeps five cores busy by itself.
        let (pixels, wanted) = if let Self::H264 { .. } = self { (9_000_000, cores / 5) } else { (40_000_000, cores) };
        let workers = wanted.min(pixels / plan.size.element_product() as usize).clamp(1, 16);
        // Threads often wait for rows of one another's frames, and a short film leaves workers idle.
        (workers, (2 * cores / workers).saturating_sub(1).clamp(1, 16))
    }

    pub(super) fn coder(&self, plan: &Plan, threads: usize) -> Result<Box<dyn Coder>, Error> {
        let size = plan.size;
        Ok(match self {
            Self::H264 { settings, .. } => {
                Box::new(relay::Relay::new(plan, x264::Encoder::new(plan, settings, threads)?)?)
            }
            Self::Animation => direct(*plan, |pixels, damage, _| Ok(Some(rle::encode(pixels, damage)))),
            Self::Gif => {
                let mut frames = gif::Frames::new(plan.cut.transparent);
                direct(*plan, move |pixels, damage, key| frames.encode(pixels, damage, key))
            }
            Self::Pictures => {
                direct(*plan, move |pixels, damage, _| (!damage.is_empty()).then(|| png(pixels, size)).transpose())
            }
        })
    }

    pub(super) fn write(
        &self,
        film: (&Plan, &Take),
        coded: Coded,
        spool: &mut Spool<File>,
        path: &Path,
        proceed: impl Fn() -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (plan, create) = (film.0, || File::create(path).map(BufWriter::new));
        let (codec, quicktime) = match self {
            Self::H264 { quicktime, .. } => (movie::h264(plan, &coded.headers)?, *quicktime),
            Self::Animation => (movie::animation(plan), true),
            Self::Gif => return gif::write(plan, &coded, spool, create()?),
            Self::Pictures => {
                fs::create_dir(path)?;
                for (sample, end) in coded.spans() {
                    let bytes = spool.get(sample)?;
                    for frame in sample.time..end {
                        proceed()?;
                        fs::write(path.join(format!("{frame}.png")), &bytes)?;
                    }
                }
                return Ok(());
            }
        };
        movie::write(film, Pictures { codec, samples: coded.samples }, quicktime, spool, &mut create()?, proceed)
    }
}
