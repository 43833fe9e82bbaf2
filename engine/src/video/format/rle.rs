//! QuickTime Animation: run-length coded ARGB, which skips what is as in the picture before.
//!
//! A sample gives its size and the rows that it changes. A row is a skip count, then codes: 0 for
//! another skip count, 1 to 127 for so many pixels, -2 to -128 for one pixel so many times, and -1
//! for the end. A skip count is one more than the pixels skipped.

use super::still::straight;
use crate::draw::{BLOCK, Damage};

const END_OF_ROW: u8 = 0xff;
const HAS_ROW_RANGE: u16 = 8;

pub fn encode(pixels: &[u8], damage: &Damage) -> Vec<u8> {
    let rows = damage.bounds().map_or(0..1, |bounds| bounds.min.y..bounds.max.y);
    let mut out = vec![0; 4];
    out.extend([HAS_ROW_RANGE, rows.start as u16, 0, rows.len() as u16, 0].map(u16::to_be_bytes).as_flattened());
    let width = damage.size().x as usize;
    for y in rows {
        let row: &[[u8; 4]] = &pixels.as_chunks().0[y as usize * width..][..width];
        let blocks = &damage.blocks()[(y / BLOCK) as usize * damage.columns()..][..damage.columns()];
        out.push(1);
        let (mut x, mut written) = (0, 0);
        for run in blocks.chunk_by(PartialEq::eq) {
            let end = (x + run.len() * BLOCK as usize).min(width);
            if run[0] {
                (written..x).step_by(254).for_each(|from| out.extend([0, (x - from).min(254) as u8 + 1]));
                write_pixels(&row[x..end], &mut out);
                written = end;
            }
            x = end;
        }
        out.push(END_OF_ROW);
    }
    out.push(0);
    let size = out.len() as u32;
    out[..4].copy_from_slice(&size.to_be_bytes());
    out
}

fn write_pixels(mut pixels: &[[u8; 4]], out: &mut Vec<u8>) {
    let argb = |&pixel: &[u8; 4]| u32::from_be_bytes(straight(pixel)).rotate_right(8).to_be_bytes();
    while let [first, ..] = pixels {
        let repeats = pixels.iter().take(128).take_while(|&pixel| pixel == first).count();
        let count = if repeats > 1 {
            out.push((repeats as u8).wrapping_neg());
            out.extend(argb(first));
            repeats
        } else {
            let most = pixels.len().min(127);
            let count = pixels[..most].windows(2).position(|pair| pair[0] == pair[1]).unwrap_or(most);
            out.push(count as u8);
            out.extend(pixels[..count].iter().flat_map(argb));
            count
        };
        pixels = &pixels[count..];
    }
}
