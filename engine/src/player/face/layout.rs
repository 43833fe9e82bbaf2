//! Where the controls are. What a narrow bar has no room for moves into its menu.

use glam::DVec2;

use super::area::Area;
use super::control::{Control, Role, Slider};
use super::icon::Icon;
use super::menu::Panel;
use crate::player::Player;
use crate::player::action::Action;

/// The least that other controls leave for the timeline.
const TIMELINE_ROOM: f64 = 96.0;
pub const CLOCK_EM: f64 = 12.5;

#[derive(Default)]
pub struct Layout {
    /// With no controls, an empty area at the bottom.
    pub bar: Area,
    /// The bar's controls, from left to right.
    pub controls: Vec<Control>,
    /// Where the time is written, and its two parts.
    pub clock: (Area, String, String),
    pub menu: Area,
    pub items: Vec<Control>,
}

impl Layout {
    pub fn control_at(&self, place: DVec2) -> Option<&Control> {
        self.items.iter().chain(&self.controls).find(|control| control.area.contains(place))
    }

    pub fn find(&self, id: &str) -> Option<&Control> {
        self.controls.iter().find(|control| control.id == id)
    }
}

/// Whole seconds, as m:ss or h:mm:ss.
pub fn clock_text(seconds: f64) -> String {
    let whole = (seconds + 1e-6) as u64;
    match (whole / 3600, whole / 60 % 60, whole % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// To two decimals at most. Formatting a float would add kilobytes to every page.
pub fn decimal_text(value: f64) -> String {
    let hundredths = (value * 100.0).round() as u64;
    format!("{}.{:02}", hundredths / 100, hundredths % 100).trim_end_matches('0').trim_end_matches('.').into()
}

impl Player {
    /// Every control, in the order of reading, with its area in shares of the screen.
    pub fn controls(&self, now: f64) -> Vec<Control> {
        let (Layout { controls, items, .. }, size) = (self.layout(now), self.face.size());
        let in_shares = |area: Area| Area { min: area.min / size, max: area.max / size };
        controls.into_iter().chain(items).map(|control| Control { area: in_shares(control.area), ..control }).collect()
    }

    pub(in crate::player) fn layout(&self, now: f64) -> Layout {
        let size = self.face.size();
        if !self.settings.controls || (self.reel.header().is_none() && self.face.scenes.len() < 2) {
            return Layout { bar: Area::new(0.0, size.y, 0.0, 0.0), ..Layout::default() };
        }
        let (height, margin, button) = if size.x < 480.0 { (36.0, 6.0, 30.0) } else { (44.0, 12.0, 36.0) };
        let width = (size.x - 2.0 * margin).min(1040.0);
        let bar = Area::new((size.x - width) / 2.0, size.y - margin - height, width, height);
        let mut room = bar.inset((height - button) / 2.0, (height - button) / 2.0);
        let play = Control { area: room.cut_left(button), ..self.play_button() };

        let (time, duration) = (self.transport.time(now).min(self.reel.duration()), self.reel.duration());
        let whole = clock_text(duration.round().max(duration.ceil().min(1.0)));
        let passed = if time >= duration { whole.clone() } else { clock_text(time) };
        let slider = Slider { value: time, most: duration, text: format!("{passed} of {whole}") };
        let rest = format!(" / {whole}{}", if self.reel.is_complete() { "" } else { "+" });
        let clock_width = CLOCK_EM * (self.face.lettering.width(&whole) + self.face.lettering.width(&rest)) + 10.0;
        let shows_clock = room.size().x > TIMELINE_ROOM + 2.0 * button + clock_width;
        let clock = if shows_clock { (room.cut_left(clock_width), passed, rest) } else { Default::default() };

        let mut spare = room.size().x - TIMELINE_ROOM.max(0.36 * width);
        let mut optional = self.optional_controls(button);
        optional.sort_unstable_by_key(|(rank, ..)| *rank);
        optional.retain(|(rank, _, width, _)| {
            spare -= width;
            spare >= 0.0 || *rank == 0
        });
        optional.sort_unstable_by_key(|(_, order, ..)| *order);
        let mut right = room.cut_right(optional.iter().map(|(_, _, width, _)| width).sum());
        let timeline = Control::new("timeline", Role::Slider, "Seek", Action::Seek(time));
        let mut controls = vec![play, Control { area: room, slider: Some(slider), ..timeline }];
        controls.extend(
            optional.into_iter().map(|(.., width, control)| Control { area: right.cut_left(width), ..control }),
        );

        let mut layout = Layout { bar, controls, clock, ..Layout::default() };
        self.lay_out_menu(&mut layout);
        layout
    }

    fn play_button(&self) -> Control {
        let (label, icon) = match self.transport.is_paused() {
            true if self.transport.has_ended(&self.reel) => ("Replay", Icon::Replay),
            true => ("Play", Icon::Play),
            false => ("Pause", Icon::Pause),
        };
        Control::button("play", label, icon, Action::PlayOrPause)
    }

    /// Each with its rank when room is short, its order in the bar, and its width.
    fn optional_controls(&self, button: f64) -> Vec<(u8, u8, f64, Control)> {
        let settings = &self.settings;
        let opener = |id, label: &str, icon, panel| Control {
            icon,
            expanded: Some(self.face.panel == Some(panel)),
            ..Control::new(id, Role::Button, label, Action::Toggle(panel))
        };
        let speed = opener("speed", &format!("Speed: {}×", decimal_text(settings.rate)), None, Panel::Speed);
        let mut controls = vec![(0, 6, button, opener("more", "More", Some(Icon::More), Panel::More))];
        controls.push((5, 4, button + 8.0, speed));
        if let Some(full) = settings.fullscreen {
            let (label, icon) = if full { ("Exit full screen", Icon::Shrink) } else { ("Full screen", Icon::Expand) };
            controls.push((1, 7, button, Control::button("fullscreen", label, icon, Action::Fullscreen)));
        }
        if !self.sounds().is_empty() {
            let (label, icon) = if settings.gain() == 0.0 { ("Unmute", Icon::Silent) } else { ("Mute", Icon::Sound) };
            controls.push((2, 0, button, Control::button("mute", label, icon, Action::Mute)));
            let value = settings.gain();
            let slider = Slider { value, most: 1.0, text: format!("{}%", (value * 100.0).round() as u8) };
            let volume = Control::new("volume", Role::Slider, "Volume", Action::Volume(value));
            controls.push((6, 1, 72.0, Control { slider: Some(slider), ..volume }));
        }
        if self.reel.outline().has_captions() {
            let captions = Control::button("captions", "Captions", Icon::Captions, Action::Captions);
            controls.push((3, 2, button, Control { checked: Some(settings.captions), ..captions }));
        }
        if self.face.scenes.len() > 1 {
            controls.push((4, 5, button, opener("scenes", "Scenes", Some(Icon::Scenes), Panel::Scenes)));
        }
        if self.viewpoint.is_moved() {
            controls.push((7, 3, button, Control::button("view", "Reset the view", Icon::Target, Action::ResetView)));
        }
        controls
    }
}
