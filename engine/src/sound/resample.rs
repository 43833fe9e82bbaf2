//! A sound's value between its samples, by a windowed sinc. Any place can be asked for, in any
//! order, so a mix is the same however it is cut into blocks.

use std::f64::consts::PI;
use std::sync::LazyLock;

use super::Stereo;

const LOBES: usize = 16;
const STEPS_IN_LOBE: usize = 512;

/// The right half of a sinc under a Blackman window, and a zero to end on.
static KERNEL: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let tap = |step: usize| {
        let x = PI * step as f64 / STEPS_IN_LOBE as f64;
        let window = 0.42 + 0.5 * libm::cos(x / LOBES as f64) + 0.08 * libm::cos(2.0 * x / LOBES as f64);
        (if step == 0 { 1.0 } else { window * libm::sin(x) / x }) as f32
    };
    (0..=LOBES * STEPS_IN_LOBE).map(tap).chain([0.0]).collect()
});

/// How far to either side [`sample_at`] reads, when places are `stride` samples apart.
pub fn reach(stride: f64) -> f64 {
    LOBES as f64 * stride.max(1.0)
}

/// The sound is silent outside `samples`. A wide `stride` also removes what it could not carry.
pub fn sample_at(samples: &[Stereo], place: f64, stride: f64) -> Stereo {
    if stride == 1.0 && place.fract() == 0.0 {
        return samples.get(place as usize).copied().unwrap_or_default();
    }
    let (kernel, squeeze, reach) = (&KERNEL[..], stride.max(1.0).recip(), reach(stride));
    let near = samples.iter().enumerate().take((place + reach) as usize + 1).skip((place - reach).ceil() as usize);
    near.fold([0.0; 2], |[left, right], (index, [l, r])| {
        let step = (index as f64 - place).abs() * squeeze * STEPS_IN_LOBE as f64;
        let below = (step as usize).min(kernel.len() - 2);
        let tap = kernel[below] + (kernel[below + 1] - kernel[below]) * (step - below as f64) as f32;
        let weight = tap * squeeze as f32;
        [left + l * weight, right + r * weight]
    })
}
