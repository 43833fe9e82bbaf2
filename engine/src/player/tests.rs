use glam::{DVec2, UVec2};

use super::*;
use crate::paint::Color;
use crate::take::sample::{glide, moment, rectangle};
use crate::take::{Header, Note, Writer};
use crate::time::Time;

fn seconds(seconds: f64) -> Time {
    Time::from_seconds(seconds)
}

/// A square at x = 2t - 4, with a section each second: the take in one piece for each second, and its end.
fn pieces(length: u32, color: Color, failure: Option<&str>) -> Vec<Vec<u8>> {
    let square = |time: f64| rectangle(DVec2::new(2.0 * time - 4.0, 0.0), DVec2::ONE, color);
    let (mut writer, mut pieces) = (Writer::new(Header::default()), Vec::new());
    writer.note(Note::Caption { start: seconds(1.0), end: seconds(2.0), text: "The second second".into() });
    for start in (0..length).map(f64::from) {
        writer.note(Note::Section { start: seconds(start), name: format!("step {start}") });
        writer.moment(moment(start, [glide(square(start), square(start + 1.0), start, start + 1.0)])).unwrap();
        writer.reach(seconds(start + 1.0)).unwrap();
        pieces.push(writer.drain());
    }
    let failure = failure.map(|message| Failure { message: message.into(), ..Failure::default() });
    writer.end(seconds(length.into()), failure).unwrap();
    pieces.push(writer.drain());
    pieces
}

fn player_with(change: impl FnOnce(&mut Settings)) -> Player {
    let (mut player, mut settings) = (Player::default(), Settings { controls: true, ..Settings::default() });
    change(&mut settings);
    player.configure(0.0, settings);
    player.feed(0.0, &pieces(4, Color::WHITE, None).concat()).unwrap();
    player
}

fn player() -> Player {
    player_with(|_| {})
}

fn film(player: &mut Player, now: f64) -> crate::frame::Frame {
    player.picture(now, 0.0).film.unwrap()
}

/// The time that the picture shows, read off the square's place.
fn shown(player: &mut Player, now: f64) -> f64 {
    let x = film(player, now).objects[0].look.figure.loose_bounds().center().x;
    ((x + 4.0) * 500.0).round() / 1000.0
}

fn point(player: &mut Player, now: f64, phase: PointerPhase, id: i32, place: DVec2) -> bool {
    player.pointer(now, Pointer { phase, id, place, touch: id > 0 })
}

fn click(player: &mut Player, now: f64, id: i32, place: DVec2) {
    assert!(point(player, now, PointerPhase::Down, id, place) && point(player, now, PointerPhase::Up, id, place));
}

fn middle_of(player: &Player, id: &str) -> DVec2 {
    player.layout(0.0).controls.iter().find(|control| control.id == id).unwrap().area.center()
}

#[test]
fn the_picture_is_the_clocks_however_it_got_there() {
    let mut player = player();
    player.play(10.0);
    assert_eq!(shown(&mut player, 10.75), 0.75);
    player.seek(11.0, 3.5);
    assert_eq!(shown(&mut player, 11.0), 3.5);
    player.seek(11.0, 0.5);
    player.configure(11.5, Settings { rate: 2.0, ..player.settings().clone() });
    assert_eq!(shown(&mut player, 12.0), 2.0);
    player.pause(12.25);
    assert_eq!(shown(&mut player, 99.0), 2.5);
}

#[test]
fn it_stops_at_the_end_and_plays_again_from_the_start() {
    let mut player = player();
    player.play(0.0);
    let status = player.status(9.0);
    assert!(status.ended && status.paused && status.time == 4.0);
    player.play(10.0);
    assert_eq!(shown(&mut player, 10.5), 0.5);
}

#[test]
fn an_hour_of_looping_keeps_its_period() {
    let mut player = player_with(|settings| settings.looping = true);
    player.play(0.0);
    for step in 0..12_000 {
        player.picture(f64::from(step) * 0.3, 0.0);
    }
    assert_eq!(shown(&mut player, 3601.25), 1.25);
    assert!(!player.status(3601.25).paused);
}

#[test]
fn the_clock_waits_for_a_take_that_is_arriving() {
    let (mut player, pieces) = (Player::default(), pieces(4, Color::WHITE, None));
    player.play(0.0);
    player.feed(5.0, &pieces[0]).unwrap();
    assert_eq!(shown(&mut player, 5.5), 0.5);
    assert!(player.status(20.0).waiting);
    assert_eq!((shown(&mut player, 20.0), player.wake(20.0)), (1.0, None));
    player.feed(30.0, &pieces[1..].concat()).unwrap();
    assert_eq!(shown(&mut player, 30.5), 1.5);
}

#[test]
fn a_newer_take_replaces_the_shown_one_at_the_moment_shown() {
    let (mut player, red) = (player(), Color::new(1.0, 0.0, 0.0, 1.0));
    player.seek(0.0, 2.5);
    for (index, piece) in pieces(5, red, None).iter().enumerate() {
        player.feed(0.0, piece).unwrap();
        let is_red = film(&mut player, 0.0).objects[0].look.style.fill.stops() == [red];
        assert_eq!((is_red, shown(&mut player, 0.0)), (index >= 2, 2.5));
    }
    player.feed(0.0, &pieces(1, red, None).concat()).unwrap();
    assert_eq!(player.status(0.0).time, 1.0);
}

#[test]
fn a_take_that_fails_early_leaves_the_shown_one_under_its_error() {
    let mut player = player();
    player.seek(0.0, 2.5);
    player.feed(0.0, &pieces(1, Color::WHITE, Some("NameError")).concat()).unwrap();
    let status = player.status(0.0);
    assert_eq!((status.duration, status.time, status.failure.unwrap().message.as_str()), (4.0, 2.5, "NameError"));
    player.feed(0.0, &pieces(3, Color::WHITE, None).concat()).unwrap();
    assert_eq!(player.status(0.0).failure, None);
}

#[test]
fn a_download_that_breaks_off_plays_as_far_as_it_came() {
    let mut player = Player::default();
    player.feed(0.0, &pieces(4, Color::WHITE, None)[0]).unwrap();
    assert_eq!(player.finish_take(0.0), Err(take::Error::CutShort));
    player.play(0.0);
    let status = player.status(9.0);
    assert!(status.ended && status.time == 1.0 && status.failure.is_some());
}

#[test]
fn a_frame_that_cannot_be_drawn_pauses_the_film_and_is_not_tried_again() {
    let (mut player, mut renderer) = (player(), crate::draw::Renderer::cpu());
    player.play(0.0);
    let error = renderer.draw_layers(&[], UVec2::splat(u32::MAX)).map(drop).unwrap_err();
    player.give_up_frame(1.0, &error);
    assert!(player.picture(1.0, 0.1).film.is_none() && player.wake(1.0).is_none());
    let status = player.status(2.0);
    assert!(status.paused && status.failure.unwrap().message == error.to_string());
    player.seek(2.0, 3.0);
    assert_eq!(shown(&mut player, 2.0), 3.0);
}

#[test]
fn slides_stop_at_each_section() {
    let mut player = player_with(|settings| settings.slides = true);
    assert!(player.key(0.0, "ArrowRight"));
    let status = player.status(3.0);
    assert_eq!((status.time, status.paused, status.section), (1.0, true, 0));
    assert_eq!(status.caption, "", "the next slide's caption waits for it");
    player.key(5.0, " ");
    player.key(5.2, "PageDown");
    assert_eq!(player.status(9.0).time, 2.0);
    player.key(9.0, "ArrowLeft");
    assert_eq!(player.status(9.0).time, 1.0);
}

#[test]
fn keys_act_as_on_video_sites_and_others_go_by() {
    let mut player = player();
    for (key, time) in [("5", 2.0), ("]", 3.0), ("[", 2.0), (".", 2.0 + 1.0 / 60.0), ("j", 0.0), ("End", 4.0)] {
        assert!(player.key(0.0, key));
        assert!((player.status(0.0).time - time).abs() < 1e-9, "{key}");
    }
    assert!(player.key(0.0, ">") && player.settings().rate == 1.25);
    assert!(["Tab", "ArrowDown", "PageDown", "x", "Escape"].iter().all(|key| !player.key(0.0, key)));
    assert!(!player_with(|settings| settings.controls = false).key(0.0, " "));
}

#[test]
fn a_click_a_tap_and_a_screen_reader_do_the_same() {
    let mut player = player();
    let play = middle_of(&player, "play");
    click(&mut player, 0.0, 0, play);
    assert!(!player.status(0.0).paused);
    click(&mut player, 1.0, 1, play);
    assert!(player.status(1.0).paused);
    player.operate(2.0, "play", 0.0);
    assert!(!player.status(2.0).paused);
}

#[test]
fn the_clock_stands_while_the_playhead_is_held() {
    let mut player = player();
    let middle = middle_of(&player, "timeline");
    player.play(0.0);
    point(&mut player, 0.0, PointerPhase::Down, 0, middle);
    assert_eq!(shown(&mut player, 1.0), 2.0);
    point(&mut player, 1.0, PointerPhase::Up, 0, middle);
    assert_eq!(shown(&mut player, 1.5), 2.5);
}

#[test]
fn nothing_is_due_while_paused_and_the_controls_fade_while_playing() {
    let mut player = player();
    assert_eq!(player.wake(0.0), Some(0.0));
    player.picture(0.0, 0.0);
    assert_eq!(player.wake(50.0), None);
    player.play(50.0);
    assert!(!player.picture(50.5, 0.0).face.objects.is_empty());
    assert!(player.picture(53.0, 0.0).face.objects.is_empty());
    click(&mut player, 53.0, 1, DVec2::splat(100.0));
    assert!(!player.status(53.0).paused && !player.picture(53.0, 0.0).face.objects.is_empty());
}

#[test]
fn only_sideways_and_zooming_wheels_are_taken() {
    let (mut player, place) = (player_with(|settings| settings.orbit = true), DVec2::new(320.0, 180.0));
    assert!(!player.wheel(0.0, place, DVec2::new(3.0, 40.0), false));
    assert!(player.wheel(0.0, place, DVec2::new(160.0, 0.0), false));
    assert_eq!(player.status(0.0).time, 1.0);
    assert!(player.wheel(0.0, place, DVec2::new(0.0, -20.0), true));
    assert!(film(&mut player, 0.0).camera.size.y < 7.0);
}

#[test]
fn a_pinch_zooms_about_the_fingers_and_a_double_click_gives_the_camera_back() {
    let mut player = player_with(|settings| settings.orbit = true);
    let own = film(&mut player, 0.0).camera;
    point(&mut player, 0.0, PointerPhase::Down, 1, DVec2::new(320.0, 180.0));
    point(&mut player, 0.0, PointerPhase::Down, 2, DVec2::new(360.0, 180.0));
    point(&mut player, 0.0, PointerPhase::Move, 2, DVec2::new(400.0, 180.0));
    (1..=2).for_each(|id| _ = point(&mut player, 0.0, PointerPhase::Up, id, DVec2::ZERO));
    let taken = film(&mut player, 0.0).camera;
    assert!(taken.size.abs_diff_eq(own.size / 2.0, 1e-9) && taken.center.length() < 1e-9, "{taken:?}");
    click(&mut player, 1.0, 0, DVec2::splat(100.0));
    click(&mut player, 1.1, 0, DVec2::splat(100.0));
    assert!(film(&mut player, 1.1).camera == own && player.status(1.1).paused);
}

#[test]
fn a_drag_that_becomes_a_scroll_leaves_the_camera_alone() {
    let mut player = player_with(|settings| settings.orbit = true);
    let own = film(&mut player, 0.0).camera;
    for (phase, y) in [(PointerPhase::Down, 100.0), (PointerPhase::Move, 130.0), (PointerPhase::Cancel, 130.0)] {
        point(&mut player, 0.0, phase, 1, DVec2::new(100.0, y));
    }
    assert_eq!(film(&mut player, 0.0).camera, own);
}

#[test]
fn controls_fit_and_never_overlap_at_any_size() {
    let mut player = player();
    player.tell(0.0, Notice::Scenes { names: (0..60).map(|n| format!("Scene{n}")).collect(), chosen: "Scene0".into() });
    for (size, density) in [((240, 135), 1.0), ((320, 180), 1.0), ((1080, 1920), 3.0), ((3840, 2160), 1.0)] {
        player.resize(UVec2::from(size), density);
        for panel in [face::Panel::More, face::Panel::Speed, face::Panel::Scenes] {
            player.face.panel = Some(panel);
            let areas: Vec<_> = player.controls(0.0).iter().map(|control| control.area.inset(1e-9, 1e-9)).collect();
            for (index, area) in areas.iter().enumerate() {
                assert!(area.min.min_element() >= 0.0 && area.max.max_element() <= 1.0, "{size:?} {panel:?}");
                assert!(
                    areas[..index].iter().all(|other| !other.max.min(area.max).cmpgt(other.min.max(area.min)).all())
                );
            }
        }
    }
}

#[test]
fn the_scene_menu_asks_for_a_scene() {
    let mut player = player();
    player.tell(0.0, Notice::Scenes { names: vec!["First".into(), "Second".into()], chosen: "First".into() });
    player.operate(0.0, "scenes", 0.0);
    assert!(["ArrowUp", "Enter"].iter().all(|key| player.key(0.0, key)));
    assert_eq!(player.drain_requests(), [Request::Scene("Second".into())]);
}

#[test]
fn long_text_is_wrapped_and_other_scripts_ask_for_their_font() {
    let mut player = player();
    let lettering = &player.face.lettering;
    assert_eq!(lettering.wrap("one two three\nfour", 4.0, 9), ["one two", "three", "four"]);
    assert_eq!(lettering.wrap(&"x".repeat(1_000_000), 10.0, 3).len(), 3);
    lettering.width("שלום");
    assert!(matches!(&player.drain_requests()[..], [Request::Font(name)] if name.contains("Hebrew")));
}

#[test]
fn sound_restarts_after_thirty_milliseconds_of_drift() {
    let mut player = player();
    player.play(0.0);
    assert!(!player.clock().has_lost(1.02, 1.0) && player.clock().has_lost(1.04, 1.0));
}

#[test]
fn a_twin_draws_what_its_leader_would_and_tells_it_of_a_failure() {
    let (mut leader, mut twin) = (player_with(|settings| settings.orbit = true), player_with(|_| {}));
    let (mut random, mut now) = (fastrand::Rng::with_seed(3), 0.0);
    for _ in 0..400 {
        let place = DVec2::new(640.0 * random.f64(), 360.0 * random.f64().sqrt());
        match random.u8(..5) {
            0 => _ = leader.key(now, random.choice([" ", "?", "i", "s", "3", ">", "Escape", "ArrowDown"]).unwrap()),
            1 => _ = point(&mut leader, now, PointerPhase::Down, 0, place),
            2 => _ = point(&mut leader, now, PointerPhase::Move, 0, place),
            3 => _ = point(&mut leader, now, PointerPhase::Up, 0, place),
            _ => leader.resize(UVec2::new(random.u32(600..700), 360), 1.0),
        }
        twin.adopt(postcard::from_bytes(&postcard::to_stdvec(&leader.stance()).unwrap()).unwrap());
        now += 3.0 * random.f64();
        let (expected, found) = (leader.picture(now, 0.0), twin.picture(now, 0.0));
        assert!((found.size, found.film, found.face) == (expected.size, expected.film, expected.face), "at {now}");
    }
    leader.play(now);
    twin.give_up_frame(now, &"Too much");
    leader.hear(now, twin.sighting());
    let status = leader.status(now);
    assert!(status.paused && status.failure.unwrap().message == "Too much");
}
