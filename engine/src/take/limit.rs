//! The most that a take may hold. Writers and readers refuse the same things.

use super::Error;
use crate::space::Lens;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    pub most: u64,
    pub what: &'static str,
}

impl Limit {
    pub const SIDE: Self = Self { most: 16_384, what: "pixels along a side of a picture" };
    pub const PIXELS: Self = Self { most: 1 << 26, what: "pixels in a picture" };
    pub const FPS: Self = Self { most: 1000, what: "frames a second" };
    pub const SECONDS: Self = Self { most: 86_400, what: "seconds" };
    pub const OBJECTS: Self = Self { most: 250_000, what: "objects at once" };
    pub const POINTS: Self = Self { most: 1 << 25, what: "points and triangles at once" };
    pub const COLORS: Self = Self { most: 1 << 23, what: "colours at once" };
    pub const INSETS: Self = Self { most: 16, what: "inset cameras" };
    pub const DISPLAYS: Self = Self { most: 64, what: "objects that show an inset camera" };
    pub const LIGHTS: Self = Self { most: Lens::MOST_LIGHTS as u64, what: "lights" };
    pub const STEPS: Self = Self { most: 1024, what: "nested timings of one animation" };
    pub const SOUNDS: Self = Self { most: 100_000, what: "sounds" };
    pub const NOTES: Self = Self { most: 1 << 24, what: "bytes of notes" };
    pub const NOTE_ITEMS: Self = Self { most: 1_000_000, what: "notes, and names listed in them" };
    pub const CHUNK: Self = Self { most: 320 << 20, what: "bytes in one chunk, packed or unpacked" };
    /// Bounds the time and the memory that any one frame can ask of a reader.
    pub const DECODED: Self = Self { most: 512 << 20, what: "decoded bytes to reach one frame" };
    /// A page keeps the whole take three times: to play, to draw and to export. Other machines have no such limit.
    pub const IN_A_PAGE: Self = Self { most: 512 << 20, what: "bytes that a page can play" };

    #[inline]
    pub fn check(self, amount: u64) -> Result<(), Error> {
        if amount <= self.most { Ok(()) } else { Err(Error::OverLimit(self)) }
    }
}

/// What decoding each thing counts towards [`Limit::DECODED`]: about the bytes that it fills.
pub(super) mod weight {
    pub const MOMENT: u64 = 4096;
    pub const BLOCK: u64 = 4096;
    pub const NEW_ACTOR: u64 = 640;
    pub const KEPT_ACTOR: u64 = 64;
    pub const LOOK: u64 = 256;
    pub const MORPH: u64 = 256;
    pub const TWEEN: u64 = 768;
    pub const STEP: u64 = 32;
    pub const SHAPE: u64 = 128;
    pub const POINT: u64 = 24;
    pub const STYLE: u64 = 256;
    pub const COLOR: u64 = 32;
    pub const TRACKED_NUMBER: u64 = 24;
    /// For each byte of a postcard value.
    pub const PLAIN_BYTE: u64 = 4;
}
