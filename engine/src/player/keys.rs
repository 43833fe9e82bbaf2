//! Keys, by the names of the web's `KeyboardEvent.key`, as video sites bind them.

use super::Player;
use super::action::{Action, RATES};
use super::face::Panel;

/// What the key help shows.
pub const HELP: [(&str, &str); 14] = [
    ("Space  K", "Play or pause"),
    ("Left  Right", "5 seconds"),
    ("J  L", "10 seconds"),
    (",  .", "One frame"),
    ("[  ]", "Chapter"),
    ("0 – 9", "Jump"),
    ("<  >", "Speed"),
    ("Up  Down", "Volume"),
    ("M", "Mute"),
    ("C", "Captions"),
    ("F", "Full screen"),
    ("S", "Slides"),
    ("I", "Statistics"),
    ("P  N", "Scene"),
];

impl Player {
    /// Whether the player took the key. Screens keep Control, Alt and Meta chords to themselves.
    pub fn key(&mut self, now: f64, key: &str) -> bool {
        self.tick(now);
        if self.move_in_menu(now, key) {
            self.drawn = None;
            return true;
        }
        let Some(action) = self.menu_key(now, key).or_else(|| self.slide_key(key)).or_else(|| self.control_key(key))
        else {
            return false;
        };
        if !matches!(action, Action::NextSlide | Action::PreviousSlide) {
            self.face.rouse(now);
        }
        self.act(now, action);
        true
    }

    fn move_in_menu(&mut self, now: f64, key: &str) -> bool {
        let count = self.layout(now).items.len();
        self.face.item = match (key, self.face.item) {
            _ if count == 0 => return false,
            ("ArrowDown", Some(item)) => Some((item + 1) % count),
            ("ArrowUp", Some(item)) => Some((item + count - 1) % count),
            ("ArrowDown" | "Home", _) => Some(0),
            ("ArrowUp" | "End", _) => Some(count - 1),
            _ => return false,
        };
        true
    }

    fn menu_key(&self, now: f64, key: &str) -> Option<Action> {
        match (key, self.face.panel) {
            ("Escape", Some(panel)) => Some(Action::Toggle(panel)),
            ("Escape", None) if self.can_dismiss_failure() => Some(Action::DismissFailure),
            ("Escape", None) if self.settings.fullscreen == Some(true) => Some(Action::Fullscreen),
            ("Enter" | " ", Some(_)) => Some(self.layout(now).items.get(self.face.item?)?.action),
            _ => None,
        }
    }

    fn slide_key(&self, key: &str) -> Option<Action> {
        match key {
            _ if !self.settings.slides => None,
            " " | "Enter" | "ArrowRight" | "PageDown" => Some(Action::NextSlide),
            "Backspace" | "ArrowLeft" | "PageUp" => Some(Action::PreviousSlide),
            "f" | "F" => self.settings.fullscreen.map(|_| Action::Fullscreen),
            _ => None,
        }
    }

    fn control_key(&self, key: &str) -> Option<Action> {
        let (settings, duration, scenes) = (&self.settings, self.reel.duration(), &self.face.scenes);
        let has_sound = !self.sounds().is_empty();
        let scene = |step: usize| {
            let shown = scenes.iter().position(|name| *name == self.face.scene).unwrap_or(0);
            Action::Scene((shown + step) % scenes.len())
        };
        Some(match key.to_ascii_lowercase().as_str() {
            _ if !settings.controls => return None,
            " " | "k" | "mediaplaypause" => Action::PlayOrPause,
            "arrowleft" => Action::Skip(-5.0),
            "arrowright" => Action::Skip(5.0),
            "j" => Action::Skip(-10.0),
            "l" => Action::Skip(10.0),
            "," => Action::Step(-1),
            "." => Action::Step(1),
            "[" => Action::PreviousChapter,
            "]" => Action::NextChapter,
            "home" => Action::Seek(0.0),
            "end" => Action::Seek(duration),
            "<" => Action::Rate(RATES.into_iter().rfind(|&rate| rate < settings.rate).unwrap_or(settings.rate)),
            ">" => Action::Rate(RATES.into_iter().find(|&rate| rate > settings.rate).unwrap_or(settings.rate)),
            "arrowup" if has_sound => Action::Volume(((settings.volume * 20.0).round() + 1.0) / 20.0),
            "arrowdown" if has_sound => Action::Volume(((settings.volume * 20.0).round() - 1.0) / 20.0),
            "m" => Action::Mute,
            "c" => Action::Captions,
            "f" if settings.fullscreen.is_some() => Action::Fullscreen,
            "s" => Action::Slides,
            "i" => Action::Statistics,
            "n" if scenes.len() > 1 => scene(1),
            "p" if scenes.len() > 1 => scene(scenes.len() - 1),
            "?" => Action::Toggle(Panel::Keys),
            digit if digit.len() == 1 => Action::Seek(duration * f64::from(digit.parse::<u8>().ok()?) / 10.0),
            _ => return None,
        })
    }
}
