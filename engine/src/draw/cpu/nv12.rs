//! Converts blocks of the picture for a video.

use fearless_simd::{i32x16, prelude::*, u8x32, u32x16};

use crate::draw::nv12::{BLUE_DIFFERENCE, Band, LUMA, RED_DIFFERENCE};

#[inline(always)]
pub fn convert<S: Simd>(simd: S, pixels: &[u32], width: usize, band: &mut Band) {
    let (last_row, zero) = (pixels.len() / width - 1, u32x16::splat(simd, 0));
    for index in 0..band.blocks.len() {
        if !band.blocks[index] {
            continue;
        }
        let mut block = [[0; 16]; 24];
        for quarter in 0..4 {
            let (mut lumas, mut outer, mut green) = ([zero; 4], [zero; 2], [zero; 2]);
            for (y, luma) in lumas.iter_mut().enumerate() {
                let row = &pixels[(quarter * 4 + y).min(last_row) * width..][index * 16..width];
                let colors = load(simd, row);
                let channels = [colors & 0x00ff_00ff, (colors >> 8) & 255];
                *luma = weigh(channels, LUMA, 16, 16);
                outer[y / 2] += channels[0];
                green[y / 2] += channels[1];
            }
            let lumas = lumas[0].narrow(lumas[1]).narrow(lumas[2].narrow(lumas[3]));
            lumas.store_slice(block[quarter * 4..][..4].as_flattened_mut());
            let (outer, green) = (outer[0].deinterleave(outer[1]), green[0].deinterleave(green[1]));
            let sums = [outer.0 + outer.1, green.0 + green.1];
            let (upper, lower) =
                (weigh(sums, BLUE_DIFFERENCE, 128, 18) | (weigh(sums, RED_DIFFERENCE, 128, 18) << 8)).split();
            upper.narrow(lower).bitcast::<u8x32<S>>().store_slice(block[16 + quarter * 2..][..2].as_flattened_mut());
        }
        band.store(index, &block);
    }
}

/// A weighted sum of red and blue, which share `outer`, and green.
#[inline(always)]
fn weigh<S: Simd>([outer, green]: [u32x16<S>; 2], weights: [i32; 3], offset: i32, shift: u32) -> u32x16<S> {
    let (outer, green): (i32x16<S>, i32x16<S>) = (outer.bitcast(), green.bitcast());
    let sum = (outer & 0xffff) * weights[0] + green * weights[1] + (outer >> 16) * weights[2];
    ((sum + ((2 * offset + 1) << (shift - 1))) >> shift).bitcast()
}

/// The first sixteen pixels of a row. A shorter one repeats its last, which costs an encoder nothing.
#[inline(always)]
pub fn load<S: Simd>(simd: S, row: &[u32]) -> u32x16<S> {
    match row.first_chunk() {
        Some(colors) => u32x16::load_array(simd, *colors),
        None => u32x16::load_array(simd, padded(row)),
    }
}

#[inline(never)]
fn padded(row: &[u32]) -> [u32; 16] {
    std::array::from_fn(|x| row[x.min(row.len() - 1)])
}
