//! Writing and reading while the film goes on.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::films::{circle, medley, stepped, white};
use super::{assert_alike, record};
use crate::geometry::{Shape, Topology};
use crate::moment::{Moment, Pose};
use crate::paint::{Color, Image, Resampling, Texture};
use crate::take::chunk::{self, Outlet, kind};
use crate::take::{Error, Failure, Header, Note, Sound, Take, Writer, sample};
use crate::time::Time;

fn at(seconds: f64) -> Time {
    Time::from_seconds(seconds)
}

fn square(x: f64) -> crate::frame::Look {
    sample::rectangle(DVec2::X * x, DVec2::ONE, Color::WHITE)
}

fn still(seconds: f64, x: f64) -> Moment {
    sample::moment(seconds, [Pose::Still(square(x))])
}

#[test]
fn pieces_of_any_size_give_the_same_film() {
    let bytes = record(&medley(1, 60), 1.0);
    let mut whole = Take::read(&bytes).unwrap();
    for size in [1, 7, 1000] {
        let (mut take, mut follower) = (Take::default(), Take::default());
        for piece in bytes.chunks(size) {
            let before = take.duration();
            take.feed(piece).unwrap();
            follower.catch_up(&take);
            if take.duration() > before {
                assert_eq!(take.frame_at(before), whole.frame_at(before));
                assert_eq!(follower.frame_at(before), whole.frame_at(before));
            }
        }
        assert_eq!((take.finish(), follower.duration(), take.size()), (Ok(()), at(1.0), bytes.len() as u64));
    }
}

#[test]
fn the_first_frame_is_sent_at_once_and_later_ones_within_two_seconds() {
    let (mut writer, mut take) = (Writer::new(Header::default()), Take::default());
    assert_eq!(take.frame_at(Time::ZERO), Err(Error::Empty));
    for index in 0..600 {
        let next = Time::of_frame(u64::from(index) + 1, 60.0);
        writer.moment(stepped(index, [square(index.into())])).unwrap();
        writer.reach(next).unwrap();
        take.feed(&writer.drain()).unwrap();
        assert!(take.has_picture() && next - take.duration() <= at(2.0));
    }
}

#[test]
fn a_moment_replaces_one_at_its_time_and_an_unchanged_one_costs_nothing() {
    let plain = record(&[still(0.0, 1.0)], 1e-3);
    let mut writer = Writer::new(Header::default());
    for moment in [still(0.0, 5.0), still(0.0, 1.0), still(1e-4, 1.0), Moment { stepped: true, ..still(2e-4, 1.0) }] {
        writer.moment(moment).unwrap();
    }
    assert_eq!(writer.end(at(1e-3), None), Ok(()));
    assert_eq!(writer.drain(), plain);
}

#[test]
fn next_change_finds_holds_motion_and_the_closing_frame() {
    let glide = sample::glide(square(0.0), square(1.0), 2.0, 3.0);
    let frozen = Moment { stepped: true, ..sample::moment(4.0, [sample::glide(square(0.0), square(1.0), 4.0, 6.0)]) };
    let moments = [still(0.0, 0.0), sample::moment(1.0, [glide]), frozen, still(5.0, 7.0)];
    let mut take = Take::read(&record(&moments, 5.0)).unwrap();
    let found = [0.5, 1.0, 2.5, 3.0, 4.5, 5.0].map(|time| take.next_change(at(time)).map(Time::seconds));
    assert_eq!(found, [Some(1.0), Some(2.0), Some(2.5), Some(4.0), Some(5.0), None]);
    assert_alike(&take.frame_at(at(99.0)).unwrap(), &moments[3].frame_at(at(5.0)));
}

#[test]
fn notes_sounds_and_the_failure_come_back() {
    let note = Note::Caption { start: at(0.0), end: at(1.0), text: "größer".into() };
    let file: Arc<[u8]> = vec![7; 10_000].into();
    let sounds = [0.0, 0.5].map(|start| Sound { start: at(start), gain: 0.5, file: file.to_vec().into() });
    let failure = Failure { message: "division by zero".into(), line: Some(3), ..Failure::default() };
    let mut writer = Writer::new(Header::default());
    writer.note(note.clone());
    sounds.iter().for_each(|sound| writer.sound(sound.clone()).unwrap());
    writer.end(at(1.0), Some(failure.clone())).unwrap();
    let bytes = writer.drain();
    let take = Take::read(&bytes).unwrap();
    assert_eq!((take.notes(), take.sounds()), (&[note][..], &sounds[..]));
    assert_eq!((take.header(), &take.ending().unwrap().failure), (Some(Header::default()), &Some(failure)));
    assert!(bytes.len() < 11_000);
}

#[test]
fn unknown_notes_and_optional_chunks_are_skipped() {
    let mut outlet = Outlet::new();
    outlet.chunk(kind::HEADER, &chunk::to_bytes(&Header::default()));
    outlet.chunk(kind::NOTE, &[99, 1, 2, 3]);
    outlet.chunk(kind::OPTIONAL + 5, &[1, 2, 3]);
    outlet.chunk(kind::END, &[0, 0]);
    assert_eq!(Take::read(&outlet.bytes).unwrap().notes(), []);
}

#[test]
fn a_bad_moment_ends_the_film_and_keeps_what_came_before() {
    let uneven = sample::glide(square(0.0), white(circle(1.0)), 1.0, 2.0);
    let torn = Pose::Still(white(Shape::new(super::films::grid_mesh(3), [DVec3::ZERO; 8])));
    for pose in [uneven, torn] {
        let mut writer = Writer::new(Header::default());
        writer.moment(still(0.0, 1.0)).unwrap();
        writer.moment(still(0.5, 2.0)).unwrap();
        writer.moment(sample::moment(1.0, [pose])).unwrap();
        let error = writer.end(at(2.0), None).unwrap_err();
        let mut take = Take::read(&writer.drain()).unwrap();
        assert!(matches!(error, Error::Invalid(_)));
        assert_eq!(take.ending().unwrap().failure.as_ref().unwrap().message, error.to_string());
        assert_alike(&take.frame_at(at(1.0)).unwrap(), &still(0.5, 2.0).frame_at(at(1.0)));
    }
    let mut writer = Writer::new(Header::default());
    writer.moment(still(1.0, 0.0)).unwrap();
    assert_eq!(writer.moment(still(0.5, 0.0)), Err(Error::Invalid("its time runs backwards")));
}

#[test]
fn decoded_images_are_forgotten_as_the_film_goes_on() {
    let slide = |index: u32| {
        let mut look = white(Shape::new(Topology::Picture, [DVec3::ZERO; 4]));
        look.texture =
            Some(Texture::Image(Image::new(2048, 1024, vec![index as u8; 8 << 20]).unwrap(), Resampling::Linear));
        stepped(index, [look])
    };
    let mut take = Take::read(&sample::record(Header::default(), (0..36).map(slide), 1.0).unwrap()).unwrap();
    for index in 0..36 {
        let frame = take.frame_at(Time::of_frame(index, 60.0)).unwrap();
        assert!(
            matches!(&frame.objects[0].look.texture, Some(Texture::Image(image, _)) if image.rgba()[999] == index as u8)
        );
        assert!(take.cached_weight() < 240 << 20);
    }
}
