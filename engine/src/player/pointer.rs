//! Mouse, pen, touch and wheel. Places are in the screen's pixels, from the top left.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::action::Action;
use super::{Control, Player, Viewpoint};

/// A press that moves further than this, in points, is a drag and no click.
const SLOP: f64 = 6.0;
const DOUBLE_CLICK_SECONDS: f64 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum PointerPhase {
    Down,
    Move,
    Up,
    /// The screen took the gesture for itself, as when a page scrolls.
    Cancel,
    Leave,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Pointer {
    pub phase: PointerPhase,
    pub id: i32,
    pub place: DVec2,
    pub touch: bool,
}

enum Grip {
    Control(Control),
    /// `click` is what letting go does, if the press has not become a drag.
    Film {
        from: DVec2,
        click: Option<Action>,
        dragged: bool,
    },
}

/// As much of a gesture as the face shows.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Aim {
    /// Where a mouse or a dragging finger is, in points.
    pub hover: Option<DVec2>,
    over_bar: bool,
    /// The id of the control that is held.
    pub gripped: Option<String>,
}

impl Aim {
    pub fn is_on_controls(&self) -> bool {
        self.over_bar || self.gripped.is_some()
    }
}

#[derive(Default)]
pub struct Gesture {
    pub aim: Aim,
    grip: Option<Grip>,
    /// The pointers that are down, two at most.
    contacts: Vec<(i32, DVec2)>,
    /// As it was at the press, for a drag that turns out to be a scroll of the page.
    viewpoint: Viewpoint,
    last_click: Option<f64>,
}

impl Player {
    /// Whether the player took the event.
    pub fn pointer(&mut self, now: f64, pointer: Pointer) -> bool {
        let settings = &self.settings;
        let listens = settings.controls || settings.orbit || settings.slides || self.can_dismiss_failure();
        if !(listens || self.gesture.grip.is_some()) || !pointer.place.is_finite() {
            return false;
        }
        let place = pointer.place / self.face.scale;
        self.change(now, |player| {
            let taken = match pointer.phase {
                PointerPhase::Down => player.press(now, pointer, place),
                PointerPhase::Move => player.drag(now, pointer.id, place),
                PointerPhase::Up => player.release(now, pointer, Some(place)),
                PointerPhase::Cancel => player.release(now, pointer, None),
                PointerPhase::Leave => false,
            };
            let mouse = !pointer.touch && pointer.phase != PointerPhase::Leave;
            let gripped = match &player.gesture.grip {
                Some(Grip::Control(control)) => Some(control.id.clone()),
                _ => None,
            };
            let hover = (mouse || gripped.is_some()).then_some(place);
            let over_bar = hover.is_some_and(|place| player.layout(now).bar.contains(place));
            player.gesture.aim = Aim { hover, over_bar, gripped };
            if mouse {
                player.face.rouse(now);
            } else if !pointer.touch {
                player.face.lull(now);
            }
            taken
        })
    }

    fn press(&mut self, now: f64, pointer: Pointer, place: DVec2) -> bool {
        if let Some(grip) = &mut self.gesture.grip {
            let Grip::Film { dragged, .. } = grip else { return false };
            *dragged = true;
            let pinch = self.settings.orbit && self.gesture.contacts.len() == 1;
            self.gesture.contacts.extend(pinch.then_some((pointer.id, place)));
            return pinch;
        }
        // A finger cannot hover, so its first tap only brings the controls back.
        let blind = pointer.touch && self.settings.controls && self.presence(now) == 0.0;
        let layout = self.layout(now);
        let control = layout.control_at(place).filter(|_| !blind).cloned();
        let click = match self.face.panel {
            Some(panel) => Some(Action::Toggle(panel)),
            None if self.can_dismiss_failure() => Some(Action::DismissFailure),
            None if self.settings.slides && (blind || !layout.bar.contains(place)) => Some(Action::NextSlide),
            None if blind || layout.bar.contains(place) => None,
            None => self.settings.controls.then_some(Action::PlayOrPause),
        };
        (self.gesture.contacts, self.gesture.viewpoint) = (vec![(pointer.id, place)], self.viewpoint);
        self.gesture.grip = Some(control.map_or(Grip::Film { from: place, click, dragged: false }, Grip::Control));
        self.drag(now, pointer.id, place)
    }

    fn drag(&mut self, now: f64, id: i32, place: DVec2) -> bool {
        let Gesture { contacts, grip: Some(grip), .. } = &mut self.gesture else { return false };
        let Some(index) = contacts.iter().position(|contact| contact.0 == id) else { return false };
        match grip {
            Grip::Control(control) => {
                if let Some(value) = control.value_at(place) {
                    let action = control.action_at(value);
                    self.transport.held = matches!(action, Action::Seek(_));
                    self.act(now, action);
                }
            }
            Grip::Film { from, dragged, .. } => {
                *dragged |= from.distance(place) > SLOP;
                if *dragged && self.settings.orbit {
                    let before = std::mem::replace(&mut contacts[index].1, place);
                    let other = contacts.get(1 - index).map(|contact| contact.1);
                    self.take_camera(before, place, other);
                }
            }
        }
        true
    }

    /// One pointer moved, while perhaps another stood still.
    fn take_camera(&mut self, before: DVec2, after: DVec2, other: Option<DVec2>) {
        let moved = self.share_of_film(after) - self.share_of_film(before);
        match other {
            None => self.viewpoint.drag(moved),
            Some(other) => {
                self.viewpoint.drag(moved / 2.0);
                let spread = after.distance(other).max(1.0) / before.distance(other).max(1.0);
                self.viewpoint.magnify(spread, self.share_of_film(after.midpoint(other)));
            }
        }
    }

    /// `place` is `None` if the gesture was cancelled.
    fn release(&mut self, now: f64, pointer: Pointer, place: Option<DVec2>) -> bool {
        let held = self.gesture.contacts.len();
        self.gesture.contacts.retain(|contact| contact.0 != pointer.id);
        if held == 0 || !self.gesture.contacts.is_empty() {
            return self.gesture.contacts.len() < held;
        }
        self.transport.held = false;
        match (self.gesture.grip.take(), place) {
            (Some(Grip::Control(control)), Some(place)) if control.slider.is_none() && control.area.contains(place) => {
                self.act(now, control.action);
            }
            (Some(Grip::Film { click, dragged: false, .. }), Some(_)) => self.click_film(now, click, pointer.touch),
            (_, None) => self.viewpoint = self.gesture.viewpoint,
            _ => {}
        }
        true
    }

    fn click_film(&mut self, now: f64, click: Option<Action>, touch: bool) {
        if click != Some(Action::NextSlide) {
            self.face.rouse(now);
        }
        let double = self.gesture.last_click.take().is_some_and(|last| now - last < DOUBLE_CLICK_SECONDS);
        self.gesture.last_click = (!double).then_some(now);
        // The second click of a pair undoes the first one's pause or play.
        if let Some(action) = click {
            self.act(now, action);
        }
        if double && self.settings.orbit {
            self.act(now, Action::ResetView);
        } else if double && !touch && click == Some(Action::PlayOrPause) {
            self.act(now, Action::Fullscreen);
        }
    }

    /// `turn` is in CSS pixels, positive to the right and down. `zoom` is set by a trackpad's pinch
    /// or the Control key. A plain vertical turn is never taken, so a page scrolls.
    pub fn wheel(&mut self, now: f64, place: DVec2, turn: DVec2, zoom: bool) -> bool {
        if !(place.is_finite() && turn.is_finite()) {
            return false;
        }
        if zoom && self.settings.orbit {
            let factor = libm::exp(-turn.y.clamp(-25.0, 25.0) / 100.0);
            self.viewpoint.magnify(factor, self.share_of_film(place / self.face.scale));
            self.drawn = None;
            return true;
        }
        let sideways = !zoom && self.settings.controls && turn.x.abs() > 2.0 * turn.y.abs();
        if sideways {
            self.face.rouse(now);
            self.act(now, Action::Skip(turn.x / self.face.size().x * self.reel.duration().min(60.0)));
        }
        sideways
    }

    /// A CSS cursor's name.
    pub(super) fn cursor(&self, now: f64) -> &'static str {
        let Some(hover) = self.gesture.aim.hover else { return "default" };
        match self.gesture.grip {
            Some(Grip::Film { dragged: true, .. }) if self.settings.orbit => "grabbing",
            Some(Grip::Control(_)) => "pointer",
            _ if self.settings.controls && self.presence(now) == 0.0 => "none",
            _ if self.layout(now).control_at(hover).is_some() => "pointer",
            _ if self.settings.orbit && !self.gesture.aim.over_bar => "grab",
            _ => "default",
        }
    }
}
