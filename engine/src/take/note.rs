//! What a take holds beside its pictures.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Error, Limit};
use crate::time::Time;

/// The film's nominal picture. A take can be drawn at any other size and rate.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub width: u32,
    pub height: u32,
    pub fps: f64,
}

impl Default for Header {
    fn default() -> Self {
        Self { width: 1920, height: 1080, fps: 60.0 }
    }
}

/// A remark about the film. Readers skip the kinds that they do not know, so new ones go at the end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Note {
    /// One play or wait, and the line of the scene's file that asked for it.
    Play {
        start: Time,
        end: Time,
        label: String,
        line: Option<u32>,
    },
    Section {
        start: Time,
        name: String,
    },
    Caption {
        start: Time,
        end: Time,
        text: String,
    },
    /// This scene's name, and those of the others in its file.
    Scene {
        name: String,
        others: Vec<String>,
    },
    /// Anything else: `kind` says how to read `text`.
    Other {
        kind: String,
        text: String,
    },
}

/// What a take's notes add up to. Bytes alone would not do, since an empty name is one byte and fills 24.
#[derive(Clone, Default)]
pub(super) struct NoteTally {
    bytes: u64,
    items: u64,
}

impl NoteTally {
    /// `note` is `None` if it is of an unknown kind.
    pub fn add(&mut self, body: &[u8], note: Option<&Note>) -> Result<(), Error> {
        self.bytes += body.len() as u64;
        self.items += 1 + if let Some(Note::Scene { others, .. }) = note { others.len() as u64 } else { 0 };
        Limit::NOTES.check(self.bytes).and(Limit::NOTE_ITEMS.check(self.items))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    pub start: Time,
    /// A factor on the samples.
    pub gain: f64,
    /// The encoded file.
    pub file: Arc<[u8]>,
}

/// Why a scene stopped early, and where in the author's code.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub message: String,
    pub file: Option<String>,
    pub line: Option<u32>,
    pub source_line: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    pub duration: Time,
    pub failure: Option<Failure>,
}
