//! The player in a window of its own. A director sends it [`message`]s on one stream, and reads the
//! viewer's asks, as lines of JSON, from another. It closes when the first stream ends.

mod canvas;
mod events;
mod message;
mod speaker;
mod viewer;

use std::io::{Read, Write};
use std::path::PathBuf;

use glam::UVec2;
use winit::event_loop::EventLoop;

use crate::draw::{self, Choice, Renderer};
use message::Message;
use viewer::Viewer;

pub struct Options {
    pub title: String,
    /// In logical pixels.
    pub size: UVec2,
    pub renderer: Choice,
    /// Where to find faces for captions in other scripts.
    pub fonts: PathBuf,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot open a window: {0}")]
    Screen(String),
    #[error(transparent)]
    Draw(#[from] draw::Error),
}

fn screen_error(error: impl ToString) -> Error {
    // winit puts the place in its own source before the cause.
    let text = error.to_string();
    Error::Screen(
        text.rsplit_once(".rs:").and_then(|(_, rest)| rest.split_once(": ")).map_or(&*text, |cut| cut.1).into(),
    )
}

/// Runs until the window is closed. Only a process's main thread may call it, and only once.
pub fn run(
    options: Options,
    mut messages: impl Read + Send + 'static,
    asks: impl Write + 'static,
) -> Result<(), Error> {
    let events = EventLoop::with_user_event().build().map_err(screen_error)?;
    let inbox = events.create_proxy();
    std::thread::spawn(move || {
        while let Ok(message) = Message::read(&mut messages) {
            _ = inbox.send_event(message);
        }
        _ = inbox.send_event(Message::Close);
    });
    let mut viewer = Viewer::new(Renderer::new(options.renderer)?, options, Box::new(asks));
    events.run_app(&mut viewer).map_err(screen_error)?;
    viewer.outcome
}
