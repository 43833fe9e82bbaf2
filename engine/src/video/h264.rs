//! What an H.264 encoder is told: its settings, and which pictures to code and how.

use std::collections::VecDeque;

use super::{Error, Plan, Shot};
use crate::draw::Damage;

pub const PRESETS: [&str; 10] =
    ["ultrafast", "superfast", "veryfast", "faster", "fast", "medium", "slow", "slower", "veryslow", "placebo"];

/// Shots from one key frame to the next, as many as x264 itself would allow.
pub const KEY_INTERVAL: usize = 250;

/// sRGB's primaries and curve, which is what the pixels are: a browser then shows the video in the
/// colours of the page around it. The matrix is BT.601's, since Chromium without a GPU converts
/// BT.709's with too little blue: by 12 levels in pure yellow.
const STREAM: &str = "colorprim=bt709 colormatrix=smpte170m transfer=iec61966-2-1 fullrange=off chromaloc=1 sar=1:1 \
    stitchable keyint=infinite scenecut=0";

/// The preset, changes to it and CRF that serve unless a preset is named: the quickest found whose
/// SSIM is no lower than `medium`'s at CRF 23, in a file at most 1.25 times the size. Smooth motion
/// suits a fixed run of B frames, repeated shapes suit more references, and flat colour has no grain
/// for psychovisual tuning or strong adaptive quantization to protect. Thin coloured lines lose most in
/// chroma. `thrifty` is ours: see `x264/patch.rs`.
const TUNED: (&str, &str, f64) = (
    "veryfast",
    "subme=5 ref=3 trellis=1 bframes=5 b-adapt=0 weightp=0 rc-lookahead=24 psy=0 aq-strength=0.8 chroma-qp-offset=-3 \
    pbratio=1.25 thrifty=1",
    22.2,
);

/// Makes the sides even, as they must be where each 2×2 pixels share a colour.
pub fn fit(mut plan: Plan) -> Plan {
    plan.size += plan.size % 2;
    plan
}

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub preset: Option<String>,
    pub crf: Option<f64>,
    /// More of x264's options, as its command line names them: `name=value:name=value`.
    pub options: String,
    /// Keeps from the encoder which blocks are unchanged. It is there to measure what that gains.
    pub analyse_all: bool,
}

impl Settings {
    pub fn check(&self) -> Result<(), Error> {
        match (self.preset.as_deref(), self.crf) {
            (Some(preset), _) if !PRESETS.contains(&preset) => {
                Err(Error::Refused(format!("There is no preset {preset:?}. Choose from {}.", PRESETS.join(", "))))
            }
            (_, Some(crf)) if !(0.0..=51.0).contains(&crf) => {
                Err(Error::Refused(format!("The CRF must be from 0 (lossless) to 51, not {crf}.")))
            }
            _ => Ok(()),
        }
    }

    /// The preset and the options, as the shim's `shim_open` takes them.
    pub fn for_x264(&self, plan: &Plan, threads: usize) -> (String, String) {
        let (ticks, per_frame) = plan.rate();
        let (preset, tuning, crf) = self.preset.as_deref().map_or(TUNED, |preset| (preset, "", 23.0));
        let tuning = format!("{tuning} crf={}", self.crf.unwrap_or(crf));
        let constant = u8::from(plan.cut.constant_rate);
        // x264's own share for its lookahead is too small where so little of the rest is left to do.
        let threads = format!("threads={threads} lookahead-threads={}", threads / 4);
        let ours = format!("{STREAM} fps={ticks}/{per_frame} force-cfr={constant} {threads} {tuning}");
        let options = ours.split(' ').chain(self.options.split(':')).filter(|option| !option.is_empty());
        (format!("{preset}\0"), options.flat_map(|option| [option, "\0"]).chain(["\0"]).collect())
    }
}

/// How to code a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cue {
    pub frame: u64,
    /// How many frames the pictures before it fill. Stretches that went to other encoders do not count.
    pub clock: u64,
    pub key: bool,
    /// It must not be a B frame.
    pub anchor: bool,
}

/// Decides which pictures the encoder sees.
///
/// A picture that repeats the last is left out, so that one lasts longer. What lasts is always an
/// anchor: B frames are coarse, and reordering across a long hold would put decoding far ahead of
/// showing. Where a hold comes unannounced, the first repeat is coded to be that anchor.
#[derive(Default)]
pub struct Pacer {
    /// Shots whose pictures the renderer still owes, and whether each is a key frame.
    drawing: VecDeque<(Shot, bool)>,
    started: bool,
    anchored: bool,
    clock: u64,
}

impl Pacer {
    /// Makes the next shot a key frame, as the first is.
    pub fn restart(&mut self) {
        self.started = false;
    }

    /// A shot has gone to the renderer.
    pub fn expect(&mut self, shot: Shot) {
        self.drawing.push_back((shot, !std::mem::replace(&mut self.started, true)));
    }

    /// The oldest shot's picture has come back.
    pub fn cue(&mut self, plan: &Plan, damage: &Damage) -> Option<Cue> {
        let (shot, key) = self.drawing.pop_front()?;
        let clock = self.clock;
        self.clock += shot.length();
        let repeat = !key && damage.is_empty();
        if repeat && self.anchored && shot.next.is_some() && !plan.cut.constant_rate {
            return None;
        }
        self.anchored = key || repeat || shot.length() > 1;
        Some(Cue { frame: shot.frame, clock, key, anchor: self.anchored && !key })
    }
}
