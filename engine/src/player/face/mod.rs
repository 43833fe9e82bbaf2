//! The player's face, drawn as a frame like any other, so that it is the same on every screen.
//!
//! [`layout`] says where each control is. Painting, pointers and a page's accessible controls all
//! read that one list. Lengths are in points, y downwards: a point is a CSS pixel, or more in a
//! very large player.

mod area;
mod bar;
mod cards;
mod control;
mod icon;
mod layout;
mod lettering;
mod menu;
mod sketch;
mod theme;

use glam::{DVec2, UVec2};
use serde::{Deserialize, Serialize};

pub use control::{Control, Role};
pub use menu::Panel;
pub use theme::Theme;

use super::{Player, Progress, Statistics};
use crate::draw::MAX_SIDE;
use crate::frame::Frame;
use lettering::Lettering;
use sketch::Sketch;

/// How long the controls stay after the viewer's last move, and how long they take to go.
const STAY_SECONDS: f64 = 2.5;
const FADE_SECONDS: f64 = 0.2;

pub struct Face {
    pub pixels: UVec2,
    /// Pixels in a point.
    pub scale: f64,
    pub theme: Theme,
    pub on_light: bool,
    pub lettering: Lettering,
    pub panel: Option<Panel>,
    /// Of a menu too long for the screen.
    pub page: usize,
    /// The menu item that the keyboard is on.
    pub item: Option<usize>,
    pub scenes: Vec<String>,
    pub scene: String,
    pub progress: Option<Progress>,
    pub statistics: Statistics,
    fades_at: f64,
}

/// What the viewer and the screen have made of a face.
#[derive(Serialize, Deserialize)]
pub struct Outlook(UVec2, f64, Theme, Option<Panel>, usize, Option<usize>, f64);

impl Default for Face {
    fn default() -> Self {
        Self {
            pixels: UVec2::new(640, 360),
            scale: 1.0,
            theme: Theme::default(),
            on_light: false,
            lettering: Lettering::default(),
            panel: None,
            page: 0,
            item: None,
            scenes: Vec::new(),
            scene: String::new(),
            progress: None,
            statistics: Statistics::default(),
            fades_at: f64::MIN,
        }
    }
}

impl Face {
    pub fn outlook(&self) -> Outlook {
        Outlook(self.pixels, self.scale, self.theme, self.panel, self.page, self.item, self.fades_at)
    }

    pub fn adopt(&mut self, outlook: Outlook) {
        Outlook(self.pixels, self.scale, self.theme, self.panel, self.page, self.item, self.fades_at) = outlook;
    }

    /// A screen too large to draw gets a smaller picture of the same proportions.
    pub fn resize(&mut self, pixels: UVec2, density: f64) {
        let pixels = pixels.max(UVec2::ONE).as_dvec2();
        let shrink = (f64::from(MAX_SIDE) / pixels.max_element()).min(1.0);
        let growth = (pixels / density / DVec2::new(1440.0, 810.0)).min_element().max(1.0);
        self.pixels = (pixels * shrink).round().as_uvec2().max(UVec2::ONE);
        self.scale = density * growth * shrink;
    }

    pub fn size(&self) -> DVec2 {
        self.pixels.as_dvec2() / self.scale
    }

    pub fn rouse(&mut self, now: f64) {
        self.fades_at = now + STAY_SECONDS;
    }

    pub fn lull(&mut self, now: f64) {
        self.fades_at = self.fades_at.min(now);
    }

    pub fn fades_at(&self) -> f64 {
        self.fades_at
    }
}

impl Player {
    /// The controls' opacity.
    pub(super) fn presence(&self, now: f64) -> f64 {
        match now - self.face.fades_at {
            _ if !self.settings.controls => 0.0,
            late if late < 0.0 || self.is_face_pinned() => 1.0,
            _ if self.settings.reduced_motion => 0.0,
            late => (0.999 - late / FADE_SECONDS).max(0.0),
        }
    }

    pub(super) fn can_dismiss_failure(&self) -> bool {
        self.reel.failure().is_some() && !self.reel.failure_dismissed && self.reel.header().is_some()
    }

    /// The playhead and the captions are drawn as they will be when `seen`.
    pub(super) fn paint_face(&self, now: f64, seen: f64) -> Frame {
        let (layout, presence) = (self.layout(seen), self.presence(now));
        let mut sketch = Sketch::new(&self.face);
        self.paint_captions(&mut sketch, seen, if presence > 0.0 { layout.bar.min.y } else { self.face.size().y });
        self.paint_notices(&mut sketch, layout.bar);
        if presence > 0.0 {
            sketch.opacity = presence;
            self.paint_bar(&mut sketch, &layout);
            self.paint_panel(&mut sketch, &layout);
        }
        sketch.into_frame()
    }
}
