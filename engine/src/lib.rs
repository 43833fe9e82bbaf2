//! The manimgx engine. A film travels one road:
//!
//! ```text
//! stage ─▶ moment ─▶ take ─▶ moment ─▶ frame ─▶ draw ─▶ player · window · video
//! ```
//!
//! [`geometry`], [`paint`] and [`tween`] are the vocabulary that every step shares.

pub mod draw;
pub mod frame;
pub mod geometry;
#[cfg(feature = "director")]
pub mod import;
pub mod moment;
pub mod paint;
pub mod player;
#[cfg(feature = "director")]
pub mod plot;
pub mod sound;
pub mod space;
#[cfg(feature = "director")]
pub mod stage;
pub mod take;
pub mod text;
pub mod time;
pub mod tween;
#[cfg(feature = "latex")]
pub mod typeset;
#[cfg(feature = "video")]
pub mod video;
#[cfg(feature = "window")]
pub mod window;

pub use glam;
