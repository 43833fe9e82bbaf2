use glam::DVec2;
use serde::Serialize;

use super::area::Area;
use super::icon::Icon;
use crate::player::action::Action;

/// As ARIA names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Button,
    Slider,
    MenuItem,
    MenuItemCheckbox,
    MenuItemRadio,
}

/// A value from 0 to `most`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Slider {
    pub value: f64,
    pub most: f64,
    /// The value in words.
    pub text: String,
}

/// Something on the face that the viewer can operate.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Control {
    /// The same for as long as the control stays.
    pub id: String,
    pub role: Role,
    pub label: String,
    pub area: Area,
    pub checked: Option<bool>,
    /// Whether the menu that it opens is open.
    pub expanded: Option<bool>,
    /// The keyboard is on this item of a menu.
    pub current: bool,
    pub slider: Option<Slider>,
    #[serde(skip)]
    pub(in crate::player) action: Action,
    #[serde(skip)]
    pub(super) icon: Option<Icon>,
}

impl Control {
    /// Room at each end of a slider, for its knob.
    const KNOB_ROOM: f64 = 8.0;

    pub(super) fn new(id: &str, role: Role, label: &str, action: Action) -> Self {
        let (id, label, area) = (id.into(), label.into(), Area::default());
        Self { id, role, label, area, checked: None, expanded: None, current: false, slider: None, action, icon: None }
    }

    pub(super) fn button(id: &str, label: &str, icon: Icon, action: Action) -> Self {
        Self { icon: Some(icon), ..Self::new(id, Role::Button, label, action) }
    }

    /// The stretch along which a slider's knob moves.
    pub(super) fn track(&self) -> Area {
        self.area.inset(Self::KNOB_ROOM, 0.0)
    }

    pub(in crate::player) fn value_at(&self, place: DVec2) -> Option<f64> {
        let share = (place.x - self.track().min.x) / self.track().size().x.max(1.0);
        self.slider.as_ref().map(|slider| share.clamp(0.0, 1.0) * slider.most)
    }

    pub(in crate::player) fn action_at(&self, value: f64) -> Action {
        match self.action {
            Action::Seek(_) if value.is_finite() => Action::Seek(value),
            Action::Volume(_) if value.is_finite() => Action::Volume(value),
            action => action,
        }
    }
}
