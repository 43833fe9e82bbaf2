//! Bytes that no writer gave.

use glam::DVec3;

use super::films::{medley, white};
use super::{record, stored};
use crate::frame::Look;
use crate::geometry::{Shape, Topology};
use crate::moment::Pose;
use crate::paint::{Color, Paint, Style, Texture};
use crate::take::chunk::{self, Outlet, Span, kind};
use crate::take::column::{Column, Press, Sink, Source};
use crate::take::{Error, Header, Limit, Take, fuzz, sample};
use crate::time::Time;
use crate::tween::{Motion, Step, Timing, Tween};

fn refusal(bytes: &[u8]) -> Error {
    Take::read(bytes).and_then(|mut take| take.frame_at(Time::ZERO)).unwrap_err()
}

#[test]
fn each_fault_has_its_own_error() {
    let bytes = record(&medley(2, 60), 1.0);
    assert_eq!(refusal(b""), Error::NotATake);
    assert_eq!(refusal(b"<!doctype html>"), Error::NotATake);
    assert_eq!(refusal(&[&bytes[..8], &[2, 0, 0, 0]].concat()), Error::Newer(2));
    assert!((1..bytes.len()).step_by(101).all(|length| refusal(&bytes[..length]) == Error::CutShort));
    let mut cut = Take::default();
    cut.feed(&bytes[..bytes.len() - 20]).unwrap();
    assert_eq!(cut.finish(), Err(Error::CutShort));
    assert_eq!(cut.frame_at(Time(99)), Take::read(&bytes).unwrap().frame_at(Time(99)));
    for place in (0..bytes.len()).step_by(37) {
        let mut flipped = bytes.clone();
        flipped[place] ^= 4;
        assert!(Take::read(&flipped).is_err());
    }
}

#[test]
fn mutated_takes_play_or_are_refused() {
    let mut random = fastrand::Rng::with_seed(3);
    let (mut whole, mut broken) = (0, 0);
    let is_light = |take: &Vec<u8>| take.len() < 10_000;
    for bytes in stored::takes().into_iter().filter(is_light) {
        assert_eq!(fuzz::play(&bytes), 5);
        for _ in 0..60 {
            let mutant = fuzz::mutate(&bytes, random.u32(..), |part| {
                let byte = [random.u8(..), random.u8(..8), 0xff][random.usize(..3)];
                let place = random.usize(..=part.len());
                part.splice(place..(place + 1).min(part.len()), [byte]);
            });
            *if fuzz::play(&mutant) == 5 { &mut whole } else { &mut broken } += 1;
        }
    }
    assert!(whole > 50 && broken > 50, "{whole} played and {broken} did not");
}

#[test]
fn what_the_fuzzer_found_plays_or_is_refused() {
    let takes = stored::takes_in("fuzz/found");
    assert!(takes.iter().map(|bytes| fuzz::play(bytes)).sum::<usize>() > 0);
}

/// A take of one chunk of `count` moments.
fn forged(count: u32, write: impl FnOnce(&mut Sink)) -> Vec<u8> {
    let (mut outlet, mut sink) = (Outlet::new(), Sink::default());
    let mut body = chunk::to_bytes(&Span { key: true, count, first: Time::ZERO, last: Time::ZERO });
    write(&mut sink);
    sink.pack(&mut Press::default(), &mut body);
    outlet.chunk(kind::HEADER, &chunk::to_bytes(&Header::default()));
    outlet.chunk(kind::MOMENTS, &body);
    outlet.chunk(kind::END, &[0, 0]);
    outlet.bytes
}

#[test]
fn small_files_that_claim_much_are_refused_by_name() {
    let moment = |modes: &[u8], counts: &[usize]| {
        forged(1, |sink| {
            sink.bytes(Column::MODES).extend(modes);
            sink.bytes(Column::CURVES).push(0);
            counts.iter().for_each(|&count| sink.count(count));
        })
    };
    assert_eq!(refusal(&moment(&[0], &[0, 17])), Error::OverLimit(Limit::INSETS));
    assert_eq!(refusal(&moment(&[2, 0], &[0, 0, 1 << 29])), Error::OverLimit(Limit::OBJECTS));
    assert_eq!(refusal(&moment(&[0, 1, 0, 0, 2 << 4], &[0, 0, 1 << 29])), Error::OverLimit(Limit::DECODED));
    let endless = forged(u32::MAX, |sink| {
        sink.bytes(Column::MODES).resize(1 << 20, 0);
        sink.bytes(Column::COUNTS).resize(1 << 20, 0);
    });
    assert_eq!(refusal(&endless), Error::OverLimit(Limit::DECODED));
    let bomb = Source::unpack(&chunk::to_bytes(&(0_u8, u32::MAX, 0_u32)), 0);
    assert_eq!(bomb.err(), Some(Error::OverLimit(Limit::CHUNK)));
}

#[test]
fn writers_refuse_what_readers_would() {
    let record =
        |header, poses: Vec<Pose>, seconds| sample::record(header, [sample::moment(0.0, poses)], seconds).unwrap_err();
    let header = Header::default();
    assert_eq!(record(Header { width: 20_000, ..header }, vec![], 1.0), Error::OverLimit(Limit::SIDE));
    assert_eq!(record(Header { width: 9000, height: 9000, ..header }, vec![], 1.0), Error::OverLimit(Limit::PIXELS));
    assert_eq!(record(Header { fps: 1000.5, ..header }, vec![], 1.0), Error::OverLimit(Limit::FPS));
    assert!(matches!(record(Header { fps: f64::NAN, ..header }, vec![], 1.0), Error::Invalid(_)));
    assert_eq!(record(header, vec![], 1e6).to_string(), "This film is over the limit of 86400 seconds.");
    let cloud = Pose::Still(white(Shape::new(Topology::Dots, vec![DVec3::ZERO; 10_000])));
    assert_eq!(record(header, vec![cloud; 10_000], 1.0), Error::OverLimit(Limit::POINTS));
    let dot = white(Shape::new(Topology::Dots, [DVec3::ZERO]));
    let rainbow = Style { fill: Paint::new(&[Color::WHITE, Color::BLACK].repeat(5000)), ..Style::default() };
    let rainbow = Pose::Still(Look::new(dot.figure.clone(), rainbow));
    assert_eq!(record(header, vec![rainbow; 1000], 1.0), Error::OverLimit(Limit::COLORS));
    let timing = Timing { start: Time::ZERO, duration: Time(1), steps: vec![Step::Smooth; 1025] };
    let nested = Tween { from: dot.clone(), to: dot, motion: Motion::Straight, timing };
    assert_eq!(record(header, vec![Pose::Moving(nested.into())], 1.0), Error::OverLimit(Limit::STEPS));
    let display = Look { texture: Some(Texture::Inset(0)), ..white(Shape::new(Topology::Picture, [DVec3::ZERO; 4])) };
    let mut mirrors = sample::moment(0.0, vec![Pose::Still(display); 65]);
    mirrors.insets.push(mirrors.camera.clone());
    assert_eq!(sample::record(header, [mirrors], 1.0), Err(Error::OverLimit(Limit::DISPLAYS)));
}
