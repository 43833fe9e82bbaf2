use std::f64::consts::TAU;

use super::*;
use crate::take::Sound;
use crate::time::Time;

pub fn wav(rate: u32, channels: u16, seconds: f64, wave: impl Fn(f64) -> f64) -> Arc<[u8]> {
    let sample = |index: u32| ((32767.0 * wave(f64::from(index) / f64::from(rate))) as i16).to_le_bytes();
    let count = (seconds * f64::from(rate)) as u32;
    let data: Vec<u8> = (0..count).flat_map(|index| sample(index).repeat(channels.into())).collect();
    let size = data.len() as u32;
    let format = [
        16,
        1 | (u32::from(channels) << 16),
        rate,
        rate * u32::from(channels) * 2,
        (u32::from(channels) * 2) | (16 << 16),
    ];
    let format = format.map(u32::to_le_bytes).concat();
    [b"RIFF", &(size + 36).to_le_bytes()[..], b"WAVEfmt ", &format, b"data", &size.to_le_bytes(), &data].concat().into()
}

fn tone(seconds: f64) -> f64 {
    0.5 * libm::sin(TAU * 660.0 * seconds)
}

fn mix_of(file: &Arc<[u8]>, starts: &[f64]) -> Mix {
    let sound = |&start: &f64| Sound { start: Time::from_seconds(start), gain: 1.0, file: file.clone() };
    Mix::of(&starts.iter().map(sound).collect::<Vec<_>>()).unwrap()
}

fn heard(mix: &mut Mix, first: u64, count: usize) -> Vec<Stereo> {
    let mut block = vec![[0.0; 2]; count];
    mix.write(first, &mut block);
    block
}

#[test]
fn beeps_start_on_their_sample_and_last_as_long_as_their_file() {
    let mut mix = mix_of(&wav(RATE, 1, 0.2, |_| 0.5), &[1.0, 3.0]);
    for (index, [left, right]) in heard(&mut mix, 0, 170_000).into_iter().enumerate() {
        let beeping = (48_000..57_600).contains(&index) || (144_000..153_600).contains(&index);
        assert_eq!((left > 0.49, right == 0.0), (beeping, !beeping), "sample {index}");
    }
}

#[test]
fn other_rates_give_the_same_tone() {
    for rate in [8_000, 44_100, 96_000] {
        let block = heard(&mut mix_of(&wav(rate, 2, 0.2, tone), &[0.0]), 1_000, 4_000);
        for (index, [left, _]) in (1_000..).zip(block) {
            assert!((f64::from(left) - tone(f64::from(index) / f64::from(RATE))).abs() < 1e-3, "at {rate}");
        }
    }
}

#[test]
fn blocks_in_any_order_equal_one_block() {
    let mut mix = mix_of(&wav(44_100, 1, 0.3, tone), &[0.05, 0.2]);
    let whole = heard(&mut mix, 0, 30_000);
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..40 {
        let (first, count) = (random.usize(..29_000), random.usize(..1_000));
        assert_eq!(heard(&mut mix, first as u64, count), whole[first..first + count]);
    }
}

#[test]
fn a_player_hears_the_same_from_any_place_without_measuring() {
    let file = wav(44_100, 1, 8.0, tone);
    let (mut whole, mut live) = (mix_of(&file, &[1.0]), Mix::default());
    live.add(Sound { start: Time::from_seconds(1.0), gain: 1.0, file }).unwrap();
    for first in [300_000, 47_000, 431_000, 200_000, 500_000] {
        assert_eq!(heard(&mut live, first, 2_000), heard(&mut whole, first, 2_000), "from {first}");
    }
}

#[test]
fn six_loud_channels_do_not_clip() {
    let block = heard(&mut mix_of(&wav(RATE, 6, 0.1, |_| 0.9), &[0.0]), 0, 100);
    assert!(block.as_flattened().iter().all(|sample| (sample - 0.9).abs() < 1e-3));
}

#[test]
fn sounds_may_be_many_but_not_all_at_once() {
    let file = wav(RATE, 1, 0.01, |_| 0.25);
    let starts: Vec<f64> = (0..2000).map(|index| f64::from(index) / 200.0).collect();
    let block = heard(&mut mix_of(&file, &starts), 240, 400_000);
    assert!(block.iter().all(|[left, _]| (left - 0.5).abs() < 1e-3));
    let crowd = vec![Sound { start: Time::ZERO, gain: 1.0, file }; 1025];
    assert_eq!(Mix::of(&crowd).err(), Some(SoundError::TooMany));
}

#[test]
fn a_damaged_file_is_refused_or_read_but_never_panics() {
    assert_eq!(seconds(Arc::from(*b"not a sound at all")), Err(SoundError::Unknown));
    assert_eq!(seconds(wav(10, 1, 1.0, tone)), Err(SoundError::Rate(10)));
    let mut random = fastrand::Rng::with_seed(9);
    let good = wav(8_000, 2, 0.05, tone);
    for _ in 0..300 {
        let mut file = good[..random.usize(44..good.len())].to_vec();
        file[random.usize(..44)] = random.u8(..);
        assert!(seconds(file.into()).unwrap_or(0.0) < 2.0);
    }
}
