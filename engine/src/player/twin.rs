//! A second player that draws for the first, so that the thread which takes input never waits for a frame.
//!
//! Both are given the same takes, notices and fonts. The leader has the viewer's input, and draws nothing. The twin
//! adopts its [`Stance`] before each of those calls and after any other, and runs on by the clock in between. What
//! only drawing finds out goes back as a [`Sighting`].

use serde::{Deserialize, Serialize};

use super::face::Outlook;
use super::picture::Drawn;
use super::pointer::Aim;
use super::{Player, Settings, Transport, Viewpoint};

/// All that a picture depends on, but for takes, notices and fonts.
#[derive(Serialize, Deserialize)]
pub struct Stance {
    transport: Transport,
    settings: Settings,
    viewpoint: Viewpoint,
    aim: Aim,
    face: Outlook,
    failure_dismissed: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Sighting {
    phi: Option<f64>,
    /// Why a frame could not be drawn.
    given_up: Option<String>,
    fonts: Vec<String>,
}

impl Player {
    pub fn stance(&self) -> Stance {
        Stance {
            transport: self.transport.clone(),
            settings: self.settings.clone(),
            viewpoint: self.viewpoint,
            aim: self.gesture.aim.clone(),
            face: self.face.outlook(),
            failure_dismissed: self.reel.failure_dismissed,
        }
    }

    /// Whether anything but time has changed since this was last asked. If so, the twin must [`Player::redraw`].
    pub fn take_change(&mut self) -> bool {
        self.drawn.replace(Drawn::default()).is_none()
    }

    pub fn adopt(&mut self, stance: Stance) {
        (self.transport, self.settings, self.viewpoint) = (stance.transport, stance.settings, stance.viewpoint);
        (self.gesture.aim, self.reel.failure_dismissed) = (stance.aim, stance.failure_dismissed);
        self.face.adopt(stance.face);
    }

    /// For the leader, after each picture.
    pub fn sighting(&mut self) -> Sighting {
        let fonts = self.face.lettering.drain_wanted_fonts();
        Sighting { phi: self.viewpoint.phi, given_up: self.given_up.take(), fonts }
    }

    pub fn hear(&mut self, now: f64, sighting: Sighting) {
        self.viewpoint.phi = sighting.phi;
        self.requests.extend(sighting.fonts.into_iter().map(super::Request::Font));
        if let Some(why) = sighting.given_up {
            self.halt(now, why);
        }
    }
}
