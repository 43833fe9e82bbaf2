//! The face's colours. It is dark over a dark film and light over a light one.

use serde::{Deserialize, Serialize};

use crate::paint::Color;

/// Colours that a page chose in place of the face's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Theme {
    pub accent: Option<Color>,
    pub ink: Option<Color>,
    pub panel: Option<Color>,
}

#[derive(Clone, Copy, Debug)]
pub struct Colors {
    pub accent: Color,
    pub ink: Color,
    pub panel: Color,
    /// Text of less weight.
    pub faint: Color,
    pub track: Color,
    /// Under whatever is pointed at.
    pub wash: Color,
    pub edge: Color,
    pub alarm: Color,
}

impl Theme {
    pub(super) fn colors(self, on_light: bool) -> Colors {
        let light = self.panel.map_or(on_light, |panel| panel.to_oklab().lab.x > 0.7);
        let pick = |for_dark: u32, for_light: u32| {
            let [red, green, blue, alpha] = (if light { for_light } else { for_dark }).to_be_bytes().map(f64::from);
            Color::new(red / 255.0, green / 255.0, blue / 255.0, alpha / 255.0)
        };
        let ink = self.ink.unwrap_or(pick(0xf4f6f9ff, 0x1b1f27ff));
        Colors {
            accent: self.accent.unwrap_or(pick(0x58c4ddff, 0x0b7fa3ff)),
            panel: self.panel.unwrap_or(pick(0x191c23f7, 0xfcfcfdfc)),
            alarm: pick(0xff7b72ff, 0xcf3a30ff),
            ink,
            faint: ink.with_alpha(0.66),
            track: ink.with_alpha(0.2),
            wash: ink.with_alpha(0.1),
            edge: ink.with_alpha(0.13),
        }
    }
}
