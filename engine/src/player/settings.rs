use serde::{Deserialize, Serialize};

/// How the player behaves. The viewer changes some of these through the face.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    pub controls: bool,
    pub looping: bool,
    /// Stop at each section.
    pub slides: bool,
    /// The viewer may take the camera.
    pub orbit: bool,
    /// Leave out the film's background.
    pub transparent: bool,
    pub captions: bool,
    pub statistics: bool,
    pub muted: bool,
    pub volume: f64,
    pub rate: f64,
    /// The screen has a picture beneath the player, which shows until the film is played or moved.
    pub poster: bool,
    /// The controls fade even while paused.
    pub unobtrusive: bool,
    /// The keyboard is on one of the controls, so they must stay in sight.
    pub focused: bool,
    pub reduced_motion: bool,
    /// Whether the screen is full, if it can be.
    pub fullscreen: Option<bool>,
    /// Whether a video is being saved, if the screen can save one.
    pub exporting: Option<bool>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            controls: false,
            looping: false,
            slides: false,
            orbit: false,
            transparent: false,
            captions: true,
            statistics: false,
            muted: false,
            volume: 1.0,
            rate: 1.0,
            poster: false,
            unobtrusive: false,
            focused: false,
            reduced_motion: false,
            fullscreen: None,
            exporting: None,
        }
    }
}

impl Settings {
    /// The factor on the sound's samples.
    pub fn gain(&self) -> f64 {
        if self.muted { 0.0 } else { self.volume }
    }

    pub(super) fn within_range(self) -> Self {
        let within = |value: f64, most: f64| if value.is_nan() { 1.0 } else { value.clamp(0.0, most) };
        Self { volume: within(self.volume, 1.0), rate: within(self.rate, 16.0), ..self }
    }
}
