//! A picture's pixels, without loss, in whichever of two ways packs a sample of its rows better.
//!
//! A *drawing* is left to DEFLATE, which finds its flat stretches and repeated glyphs. A *photograph* has neither, so
//! each channel is predicted from its neighbours. A Huffman code spends a bit on even the surest symbol, so the
//! small misses of a pixel's three channels share one.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Error;
use super::column::{Column, Press, Sink, Source};
use super::track::bits;

/// Misses from -2 to 2 are digits from 0 to 4. This digit says that the miss is in its channel's column.
const LARGE: u8 = 5;
const DIGITS: Column = Column::POINT;
const BAND: usize = 16;

/// How a photograph is predicted.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Predictor {
    /// The plane through three neighbours is kept between two of them, which suits edges.
    clamps: bool,
    /// Red and blue are expected to miss as green does.
    follows_green: bool,
    is_opaque: bool,
}

pub fn write_drawing(rgba: &[u8], sink: &mut Sink) {
    let pixels = sink.bytes(Column::PIXELS);
    pixels.extend(&rgba[..4]);
    pixels.extend(rgba[4..].iter().zip(rgba).map(|(byte, left)| byte.wrapping_sub(*left)));
}

pub fn read_drawing(length: usize, source: &mut Source) -> Result<Vec<u8>, Error> {
    let mut rgba = source.bytes(Column::PIXELS, length)?.to_vec();
    (4..length).for_each(|index| rgba[index] = rgba[index].wrapping_add(rgba[index - 4]));
    Ok(rgba)
}

impl Predictor {
    /// `None` if the picture is better stored as a drawing. A row has `stride` bytes.
    pub fn choose(rgba: &[u8], stride: usize, press: &mut Press) -> Option<Self> {
        let bands = rgba.chunks(BAND * stride);
        let gap = bands.len().min(32);
        let sample = bands.skip((gap - 1) / 2).step_by(gap).collect::<Vec<_>>().concat();
        let is_opaque = rgba.as_chunks::<4>().0.iter().fold(u8::MAX, |all, pixel| all & pixel[3]) == u8::MAX;
        let mut misses = Vec::new();
        let cost = |predictor: &Self| -> u64 {
            let pairs = sample.chunks(stride).zip(sample.chunks(stride).skip(1)).step_by(2);
            let row_cost = |(above, row)| {
                predictor.find_misses(above, row, &mut misses);
                misses.iter().map(|miss| u64::from(bits(miss.cast_signed().into()))).sum::<u64>()
            };
            pairs.map(row_cost).sum()
        };
        let candidates = (0..4).map(|way| Self { clamps: way & 1 == 1, follows_green: way > 1, is_opaque });
        let best = candidates.min_by_key(cost)?;
        let mut packed_size = |write: &dyn Fn(&mut Sink)| {
            let (mut sink, mut body) = (Sink::default(), Vec::new());
            write(&mut sink);
            sink.pack(press, &mut body);
            body.len()
        };
        let as_drawing = packed_size(&|sink| write_drawing(&sample, sink));
        (packed_size(&|sink| best.write(&sample, stride, sink)) < as_drawing).then_some(best)
    }

    #[inline]
    fn predict(self, left: u8, above: u8, corner: u8) -> u8 {
        let corner = if self.clamps { corner.max(left.min(above)).min(left.max(above)) } else { corner };
        left.wrapping_add(above).wrapping_sub(corner)
    }

    fn find_misses(self, above: &[u8], row: &[u8], misses: &mut Vec<u8>) {
        misses.clear();
        misses.extend((0..4).map(|index| row[index].wrapping_sub(above[index])));
        let pairs = row[4..].iter().zip(row).zip(above[4..].iter().zip(above));
        misses
            .extend(pairs.map(|((own, &left), (&above, &corner))| own.wrapping_sub(self.predict(left, above, corner))));
        if self.follows_green {
            for [red, green, blue, _] in misses.as_chunks_mut().0 {
                (*red, *blue) = (red.wrapping_sub(*green), blue.wrapping_sub(*green));
            }
        }
    }

    pub fn write(self, rgba: &[u8], stride: usize, sink: &mut Sink) {
        sink.plain(&self);
        let (blank, mut misses, mut latest) = (vec![0; stride], Vec::new(), FxHashMap::default());
        let aboves = [&blank[..]].into_iter().chain(rgba.chunks(stride));
        for (index, (above, row)) in aboves.zip(rgba.chunks(stride)).enumerate() {
            // A row that has been seen before is mostly further back than DEFLATE looks.
            let twin = latest.insert(row, index);
            sink.count(twin.map_or(0, |twin| index - twin));
            if twin.is_some() {
                continue;
            }
            self.find_misses(above, row, &mut misses);
            let pixels = misses.as_chunks::<4>().0;
            let digit = |miss: u8| miss.wrapping_add(2).min(LARGE);
            sink.bytes(DIGITS).extend(pixels.iter().map(|&[r, g, b, _]| digit(r) + 6 * digit(g) + 36 * digit(b)));
            for lane in 0..3 {
                let large = pixels.iter().map(|pixel| pixel[lane]).filter(|&miss| digit(miss) == LARGE);
                sink.bytes(Column::COLOR.lane(lane)).extend(large);
            }
            if !self.is_opaque {
                sink.bytes(Column::COLOR.lane(3)).extend(pixels.iter().map(|pixel| pixel[3]));
            }
        }
    }

    fn read_row(self, above: &[u8], row: &mut [u8], source: &mut Source) -> Result<(), Error> {
        let (mut left, mut corner) = ([0; 4], [0; 4]);
        for (pixel, &above) in row.as_chunks_mut::<4>().0.iter_mut().zip(above.as_chunks::<4>().0) {
            let digits = source.byte(DIGITS)?;
            let mut miss = [0; 4];
            for (lane, digit) in [digits % 6, digits / 6 % 6, digits / 36].into_iter().enumerate() {
                miss[lane] =
                    if digit < LARGE { digit.wrapping_sub(2) } else { source.byte(Column::COLOR.lane(lane))? };
            }
            if self.follows_green {
                (miss[0], miss[2]) = (miss[0].wrapping_add(miss[1]), miss[2].wrapping_add(miss[1]));
            }
            let value = |lane: usize, miss: u8| self.predict(left[lane], above[lane], corner[lane]).wrapping_add(miss);
            let alpha = if self.is_opaque { u8::MAX } else { value(3, source.byte(Column::COLOR.lane(3))?) };
            *pixel = [value(0, miss[0]), value(1, miss[1]), value(2, miss[2]), alpha];
            (left, corner) = (*pixel, above);
        }
        Ok(())
    }
}

pub fn read_photograph(stride: usize, height: usize, source: &mut Source) -> Result<Vec<u8>, Error> {
    let predictor: Predictor = source.plain()?;
    let (blank, mut rgba) = (vec![0; stride], vec![0; stride * height]);
    for index in 0..height {
        let (done, rest) = rgba.split_at_mut(index * stride);
        let earlier = |distance: usize| Some(&done[index.checked_sub(distance)? * stride..][..stride]);
        let row = &mut rest[..stride];
        match source.count()? {
            0 => predictor.read_row(earlier(1).unwrap_or(&blank), row, source)?,
            back => row.copy_from_slice(earlier(back).ok_or(Error::Damaged("a row repeats one that is not there"))?),
        }
    }
    Ok(rgba)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn picture(width: usize, height: usize, mut pixel: impl FnMut(usize, usize) -> [u8; 4]) -> Vec<u8> {
        (0..width * height).flat_map(|index| pixel(index % width, index / width)).collect()
    }

    fn packed(predictor: Predictor, rgba: &[u8], stride: usize) -> Vec<u8> {
        let (mut sink, mut body) = (Sink::default(), Vec::new());
        predictor.write(rgba, stride, &mut sink);
        sink.pack(&mut Press::default(), &mut body);
        body
    }

    #[test]
    fn every_predictor_gives_back_every_byte() {
        let mut random = fastrand::Rng::with_seed(5);
        for way in 0..240 {
            let predictor = Predictor { clamps: way & 1 != 0, follows_green: way & 2 != 0, is_opaque: way & 4 != 0 };
            let (width, height, most) = (random.usize(1..9), random.usize(1..9), [1, 4, 255][way % 3]);
            let rgba = picture(width, height, |_, _| {
                std::array::from_fn(|lane| if lane == 3 && predictor.is_opaque { 255 } else { random.u8(..=most) })
            });
            let mut source = Source::unpack(&packed(predictor, &rgba, 4 * width), u64::MAX).unwrap();
            assert_eq!(read_photograph(4 * width, height, &mut source).unwrap(), rgba);
            source.expect_end().unwrap();
        }
    }

    #[test]
    fn smooth_shading_costs_little_more_than_its_rounding() {
        let wave =
            |x: usize, y: usize, phase| 127.5 + 127.0 * libm::sin(libm::hypot(x as f64, y as f64) / 30.0 + phase);
        let rgba = picture(256, 256, |x, y| [wave(x, y, 0.0) as u8, wave(x, y, 1.0) as u8, wave(x, y, 2.0) as u8, 255]);
        let predictor = Predictor::choose(&rgba, 1024, &mut Press::default()).unwrap();
        assert!(8 * packed(predictor, &rgba, 1024).len() < 256 * 256 * 9 / 2);
    }

    #[test]
    fn a_repeated_pattern_is_a_drawing() {
        let rgba = picture(512, 64, |x, y| fastrand::Rng::with_seed((x % 16 + 16 * y) as u64).u32(..).to_le_bytes());
        assert!(Predictor::choose(&rgba, 2048, &mut Press::default()).is_none());
    }
}
