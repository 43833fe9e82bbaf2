//! Any set of channels as stereo. Each side's weights add up to 1, so nothing can clip.

use std::f32::consts::FRAC_1_SQRT_2 as HALF_POWER;

use symphonia::core::audio::{Channels, Position};

use super::Stereo;

/// A sample beyond this, or NaN, is a fault in a file of floats, and counts as silence.
const LOUDEST: f32 = 1e9;

/// How much of each channel goes to each side.
pub struct Downmix(Vec<Stereo>);

impl Downmix {
    pub fn of(channels: &Channels) -> Self {
        match channels {
            Channels::Positioned(positions) => Self::new(positions.iter()),
            other => Self::new((0..other.count()).map(|index| Position::from_bits_truncate(1 << (index % 2)))),
        }
    }

    /// Opus orders its channels as Vorbis does (RFC 7845, section 5.1.1.2).
    pub fn of_opus(count: usize) -> Self {
        let [left, right, center] = [Position::FRONT_LEFT, Position::FRONT_RIGHT, Position::FRONT_CENTER];
        let [back_left, back_right, bass] = [Position::REAR_LEFT, Position::REAR_RIGHT, Position::LFE1];
        let order: &[Position] = match count {
            2 | 4 => &[left, right, back_left, back_right],
            7 => &[left, center, right, back_left, back_right, center, bass],
            8 => &[left, center, right, back_left, back_right, back_left, back_right, bass],
            _ => &[left, center, right, back_left, back_right, bass],
        };
        Self::new(order.iter().copied().cycle().take(count))
    }

    fn new(positions: impl Iterator<Item = Position>) -> Self {
        let mut weights: Vec<Stereo> = positions.map(weight).collect();
        if let [only] = &mut weights[..] {
            *only = [1.0; 2];
        }
        for side in 0..2 {
            let sum = weights.iter().map(|weight| weight[side]).sum::<f32>().max(1.0);
            weights.iter_mut().for_each(|weight| weight[side] /= sum);
        }
        Self(weights)
    }

    pub fn apply(&self, interleaved: &[f32], stereo: &mut Vec<Stereo>) {
        stereo.extend(interleaved.chunks_exact(self.0.len().max(1)).map(|channels| {
            let sound = channels.iter().zip(&self.0).filter(|(sample, _)| sample.abs() < LOUDEST);
            sound.fold([0.0; 2], |[left, right], (sample, [l, r])| [left + sample * l, right + sample * r])
        }));
    }
}

fn weight(position: Position) -> Stereo {
    match position {
        Position::FRONT_LEFT => [1.0, 0.0],
        Position::FRONT_RIGHT => [0.0, 1.0],
        Position::LFE1 | Position::LFE2 => [0.0; 2],
        Position::REAR_LEFT | Position::SIDE_LEFT | Position::FRONT_LEFT_CENTER => [HALF_POWER, 0.0],
        Position::REAR_RIGHT | Position::SIDE_RIGHT | Position::FRONT_RIGHT_CENTER => [0.0, HALF_POWER],
        _ => [HALF_POWER; 2],
    }
}
