//! The window's sound: each block is written for the instant at which it will be heard.
//!
//! On Linux the window is silent. cpal would link ALSA there, and the Python module could then not
//! be imported on a machine without it.
#![cfg_attr(not(any(target_os = "macos", target_os = "windows")), allow(dead_code))]

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Instant;

use crate::player::{Clock, Player};
use crate::sound::{Mix, RATE, Stereo};
use crate::take::Sound;

enum Order {
    Follow { clock: Clock, gain: f32 },
    Add(Sound),
    Clear,
}

/// The side of the speaker that runs on the sound device's thread.
struct Follower {
    orders: Receiver<Order>,
    mix: Mix,
    clock: Clock,
    gain: f32,
    /// The film's time at the next sample.
    place: Option<f64>,
}

impl Follower {
    /// Fills a block that will be heard at `heard_at`, at `rate` samples a second.
    fn write(&mut self, block: &mut [Stereo], heard_at: f64, rate: f64) {
        for order in self.orders.try_iter() {
            match order {
                Order::Follow { clock, gain } => (self.clock, self.gain) = (clock, gain),
                // A scene checks each sound as it adds it.
                Order::Add(sound) => _ = self.mix.add(sound),
                Order::Clear => self.mix = Mix::default(),
            }
        }
        let (clock, last) = (self.clock, self.place.take());
        if clock.rate() == 0.0 || clock.at(heard_at) >= clock.limit() {
            return block.fill([0.0; 2]);
        }
        let place = last.filter(|&place| !clock.has_lost(place, heard_at)).unwrap_or(clock.at(heard_at));
        self.mix.write_at_pace(place * f64::from(RATE), clock.rate() * f64::from(RATE) / rate, block);
        block.as_flattened_mut().iter_mut().for_each(|sample| *sample *= self.gain);
        self.place = Some(place + block.len() as f64 * clock.rate() / rate);
    }
}

pub struct Speaker {
    orders: Sender<Order>,
    /// Waits here until a film has a sound, so that a silent one opens no device.
    follower: Option<Follower>,
    stream: Option<device::Stream>,
    origin: Instant,
    /// Which take's sounds have been sent, and how many of them.
    sent: (u32, usize),
}

impl Speaker {
    pub fn new(origin: Instant) -> Self {
        let (orders, inbox) = channel();
        let follower = Follower { orders: inbox, mix: Mix::default(), clock: Clock::default(), gain: 1.0, place: None };
        Self { orders, follower: Some(follower), stream: None, origin, sent: (0, 0) }
    }

    pub fn follow(&mut self, player: &Player, take: u32) {
        if let Some(follower) = self.follower.take_if(|_| !player.sounds().is_empty()) {
            self.stream = device::open(follower, self.origin).inspect_err(|why| eprintln!("No sound: {why}")).ok();
        }
        if self.stream.is_some() {
            let first = if self.sent.0 == take { self.sent.1 } else { 0 };
            let clear = (self.sent.0 != take).then_some(Order::Clear);
            let added = player.sounds()[first..].iter().cloned().map(Order::Add);
            let follow = Order::Follow { clock: player.clock(), gain: player.settings().gain() as f32 };
            clear.into_iter().chain(added).chain([follow]).for_each(|order| _ = self.orders.send(order));
            self.sent = (take, player.sounds().len());
        }
    }
}

#[cfg(any(target_os = "macos", target_os = "windows"))]
mod device {
    pub use cpal::Stream;
    use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

    pub(super) fn open(
        mut follower: super::Follower,
        origin: super::Instant,
    ) -> Result<Stream, Box<dyn std::error::Error>> {
        let device = cpal::default_host().default_output_device().ok_or("there is no device to play it on.")?;
        let config: cpal::StreamConfig = device.default_output_config()?.into();
        let (channels, rate, mut block) = (usize::from(config.channels), f64::from(config.sample_rate), Vec::new());
        let write = move |output: &mut [f32], info: &cpal::OutputCallbackInfo| {
            let latency = info.timestamp().playback.duration_since(info.timestamp().callback);
            block.resize(output.len() / channels, [0.0; 2]);
            follower.write(&mut block, (origin.elapsed() + latency).as_secs_f64(), rate);
            output.fill(0.0);
            for (samples, &[left, right]) in output.chunks_exact_mut(channels).zip(&block) {
                match samples {
                    [first, second, ..] => (*first, *second) = (left, right),
                    _ => samples.fill(left.midpoint(right)),
                }
            }
        };
        let stream = device.build_output_stream(config, write, |error| eprintln!("Sound: {error}"), None)?;
        stream.play()?;
        Ok(stream)
    }
}

#[cfg(not(any(target_os = "macos", target_os = "windows")))]
mod device {
    pub struct Stream;

    pub(super) fn open(_: super::Follower, _: super::Instant) -> Result<Stream, &'static str> {
        Err("the window is silent on this system. `manimgx preview --web` is not.")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sound::tests::wav;
    use crate::take::{Header, sample};
    use crate::time::Time;

    /// When a beep is first heard, if the device asks for 10 ms at a time and its crystal runs at `speed`.
    fn beep_heard(beep: f64, seek: f64, speed: f64) -> f64 {
        let mut player = Player::default();
        player.feed(0.0, &sample::record(Header::default(), [sample::moment(0.0, [])], 60.0).unwrap()).unwrap();
        player.seek(0.0, seek);
        player.play(0.0);
        let mut speaker = Speaker::new(Instant::now());
        let sound = Sound { start: Time::from_seconds(beep), gain: 1.0, file: wav(RATE, 1, 0.2, |_| 0.5) };
        speaker.orders.send(Order::Add(sound)).unwrap();
        speaker.orders.send(Order::Follow { clock: player.clock(), gain: 1.0 }).unwrap();
        let (mut follower, mut block) = (speaker.follower.take().unwrap(), [[0.0; 2]; 441]);
        let heard = (0..6000).map(|index| f64::from(index) * 0.01 / speed).find_map(|now| {
            follower.write(&mut block, now, 44_100.0);
            block.iter().position(|sample| sample[0] > 0.25).map(|index| now + index as f64 / 44_100.0)
        });
        heard.unwrap()
    }

    #[test]
    fn sound_is_heard_when_the_clock_is_there() {
        assert!((beep_heard(3.0, 2.5, 1.0) - 0.5).abs() < 0.001);
        assert!((beep_heard(50.0, 0.0, 1.01) - 50.0).abs() < 0.031, "half a second of drift is corrected");
    }
}
