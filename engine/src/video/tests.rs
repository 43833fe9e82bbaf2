use glam::{DVec2, UVec2};

use super::h264::Pacer;
use super::{Cut, Plan, Shot};
use crate::draw::Damage;
use crate::moment::Pose;
use crate::paint::Color;
use crate::take::sample::{glide, moment, record, rectangle};
use crate::take::{Header, Take};
use crate::time::Time;

const HEADER: Header = Header { width: 64, height: 36, fps: 10.0 };

/// Three seconds, in which a square moves from 1 s to 1.3 s.
fn film() -> Vec<u8> {
    let square = |x| rectangle(DVec2::new(x, 0.0), DVec2::ONE, Color::WHITE);
    let poses = [(0.0, Pose::Still(square(0.0))), (1.0, glide(square(0.0), square(3.0), 1.0, 1.3))];
    let moments = poses.into_iter().chain([(1.3, Pose::Still(square(3.0)))]).map(|(at, pose)| moment(at, [pose]));
    record(HEADER, moments, 3.0).unwrap()
}

/// The frames drawn, when the take arrives in pieces of this size.
fn shots(cut: Cut, piece: usize) -> Vec<u64> {
    let (plan, mut take) = (Plan::new(cut, HEADER).unwrap(), Take::default());
    let (mut frames, mut next) = (Vec::new(), Some(0));
    for bytes in film().chunks(piece) {
        take.feed(bytes).unwrap();
        while let Some(shot) = next.and_then(|frame| plan.shot(&mut take, frame).unwrap()) {
            frames.push(shot.frame);
            next = shot.next;
        }
    }
    frames
}

#[test]
fn only_changes_and_the_last_frame_are_drawn_however_the_take_arrives() {
    for piece in [1, 7, usize::MAX] {
        assert_eq!(shots(Cut::default(), piece), [0, 10, 11, 12, 13, 30]);
    }
}

#[test]
fn a_part_leaves_out_its_end_unless_that_is_the_films() {
    let part =
        |start, end| Cut { start: Time::from_seconds(start), end: Some(Time::from_seconds(end)), ..Cut::default() };
    assert_eq!(shots(part(1.15, 2.0), 1), [0, 1, 7]);
    assert_eq!(shots(part(2.0, 3.0), 1), [0, 10]);
    assert_eq!(shots(Cut { constant_rate: true, ..part(0.0, 0.4) }, 1), [0, 1, 2, 3]);
}

#[test]
fn rates_are_exact_fractions() {
    let rate = |fps| Plan::new(Cut { fps: Some(fps), ..Cut::default() }, HEADER).unwrap().rate();
    assert_eq!(
        [60.0, 12.5, 29.97, 24_000.0 / 1001.0].map(rate),
        [(60_000, 1000), (12_500, 1000), (30_000, 1001), (24_000, 1001)]
    );
}

#[test]
fn what_is_held_is_an_anchor_and_repeats_are_left_out() {
    let plan = Plan::new(Cut::default(), HEADER).unwrap();
    let mut pacer = Pacer::default();
    let mut cue = |frame, next, changed| {
        pacer.expect(Shot { frame, next });
        pacer.cue(&plan, &Damage::new(UVec2::new(64, 36), changed)).map(|cue| cue.anchor)
    };
    assert_eq!(cue(0, Some(1), true), Some(false));
    assert_eq!(cue(1, Some(2), false), None);
    assert_eq!(cue(2, Some(9), true), Some(true));
    assert_eq!(cue(9, Some(10), true), Some(false));
    assert_eq!(cue(10, Some(11), false), Some(true));
    assert_eq!(cue(11, Some(12), false), None);
    assert_eq!(cue(12, None, false), Some(true));
}

#[test]
fn a_stretch_starts_with_a_key_frame_and_the_clock_runs_on() {
    let plan = Plan::new(Cut::default(), HEADER).unwrap();
    let mut pacer = Pacer::default();
    pacer.expect(Shot { frame: 250, next: Some(253) });
    pacer.restart();
    pacer.expect(Shot { frame: 900, next: Some(901) });
    let mut cue = || pacer.cue(&plan, &Damage::new(UVec2::new(64, 36), false)).map(|cue| (cue.key, cue.clock));
    assert_eq!([cue(), cue()], [Some((true, 0)), Some((true, 3))]);
}
