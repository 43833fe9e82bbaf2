//! GIF. A frame holds only the pixels that changed, in a palette of their own, so all 255 colours
//! go to what moves.

use std::fs::File;
use std::io::Write;

use gif::DisposalMethod;
use rustc_hash::FxHashMap;

use super::still::straight;
use super::{Coded, palette};
use crate::draw::{Damage, Rect};
use crate::video::{Error, Plan, Spool};

/// A GIF counts hundredths of a second, and browsers slow down any frame shorter than two.
pub const MOST_FPS: f64 = 50.0;
/// The palette's entry that shows what lies beneath.
const CLEAR: u8 = 0;

/// A frame in the spool: left, top, width and height; the palette; the compressed indices.
type Stored<'a> = ([u16; 4], &'a [u8], &'a [u8]);

pub struct Frames {
    /// Whether the film has no background, so that each frame must replace the last whole.
    transparent: bool,
    before: Vec<Option<[u8; 3]>>,
}

impl Frames {
    pub fn new(transparent: bool) -> Self {
        Self { transparent, before: Vec::new() }
    }

    pub fn encode(&mut self, pixels: &[u8], damage: &Damage, key: bool) -> Result<Option<Vec<u8>>, Error> {
        if key {
            self.before.clear();
        }
        let Some(changed) = damage.bounds() else { return Ok(None) };
        let area = if self.transparent { Rect::of_size(damage.size()) } else { changed };
        let pixels: &[[u8; 4]] = pixels.as_chunks().0;
        self.before.resize(pixels.len(), None);
        let mut shown = Vec::with_capacity(area.size().element_product() as usize);
        for y in area.min.y..area.max.y {
            let row = (y * damage.size().x + area.min.x) as usize..(y * damage.size().x + area.max.x) as usize;
            shown.extend(pixels[row.clone()].iter().zip(&mut self.before[row]).map(|(&pixel, before)| {
                let [color @ .., alpha] = if self.transparent { straight(pixel) } else { pixel };
                let needed = if self.transparent { alpha >= 128 } else { before.replace(color) != Some(color) };
                needed.then_some(color)
            }));
        }

        let mut table: FxHashMap<[u8; 3], u32> = FxHashMap::default();
        for run in shown.chunk_by(PartialEq::eq) {
            if let Some(color) = run[0] {
                *table.entry(color).or_default() += run.len() as u32;
            }
        }
        let mut counts: Vec<palette::Count> = table.iter().map(|(&color, &count)| (color, count)).collect();
        let mut colors = vec![[0; 3]];
        for (color, members) in palette::reduce(&mut counts, 255) {
            table.extend(members.iter().map(|&(member, _)| (member, colors.len() as u32)));
            colors.push(color);
        }
        let mut indices = Vec::with_capacity(shown.len());
        for run in shown.chunk_by(PartialEq::eq) {
            indices.resize(indices.len() + run.len(), run[0].map_or(CLEAR, |color| table[&color] as u8));
        }
        let mut frame = gif::Frame { buffer: indices.into(), ..Default::default() };
        frame.make_lzw_pre_encoded();
        let place = [area.min.x, area.min.y, area.size().x, area.size().y].map(|value| value as u16);
        let stored: Stored = (place, colors.as_flattened(), &frame.buffer);
        postcard::to_stdvec(&stored).map(Some).map_err(Error::encoder)
    }
}

pub fn write(plan: &Plan, coded: &Coded, spool: &mut Spool<File>, out: impl Write) -> Result<(), Error> {
    let failure = |error| match error {
        gif::EncodingError::Io(error) => Error::Io(error),
        other => Error::encoder(other),
    };
    let mut encoder = gif::Encoder::new(out, plan.size.x as u16, plan.size.y as u16, &[]).map_err(failure)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(failure)?;
    let hundredths = |frame: u64| (frame as f64 * 100.0 / plan.fps).round() as u64;
    for (sample, end) in coded.spans() {
        let bytes = spool.get(sample)?;
        let ([left, top, width, height], colors, buffer): Stored =
            postcard::from_bytes(&bytes).map_err(Error::encoder)?;
        let mut frame = gif::Frame {
            dispose: if plan.cut.transparent { DisposalMethod::Background } else { DisposalMethod::Keep },
            transparent: Some(CLEAR),
            left,
            top,
            width,
            height,
            palette: Some(colors.into()),
            buffer: buffer.into(),
            ..Default::default()
        };
        // A hold too long for one delay is the same frame again.
        for start in (hundredths(sample.time)..hundredths(end)).step_by(u16::MAX.into()) {
            frame.delay = (hundredths(end) - start).try_into().unwrap_or(u16::MAX);
            encoder.write_lzw_pre_encoded_frame(&frame).map_err(failure)?;
        }
    }
    Ok(encoder.into_inner().map_err(failure)?.flush()?)
}
