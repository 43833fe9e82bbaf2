//! The window's event loop: hands the player what arrives, and draws it when it is due.

use std::io::Write;
use std::time::{Duration, Instant};

use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{CursorIcon, Fullscreen, Window, WindowId};

use super::canvas::Canvas;
use super::events::Hands;
use super::speaker::Speaker;
use super::{Error, Message, Options, screen_error};
use crate::draw::Renderer;
use crate::player::{Notice, Player, Request, Settings, Statistics};

pub struct Viewer {
    pub outcome: Result<(), Error>,
    options: Options,
    asks: Box<dyn Write>,
    player: Player,
    renderer: Renderer,
    canvas: Option<Canvas>,
    speaker: Speaker,
    hands: Hands,
    origin: Instant,
    /// Seconds from one refresh of the screen to the next.
    refresh: f64,
    /// No picture is drawn before this, since a plain buffer does not wait for the screen.
    next_frame: f64,
    hidden: bool,
    cursor: &'static str,
}

impl Viewer {
    pub fn new(renderer: Renderer, options: Options, asks: Box<dyn Write>) -> Self {
        let (mut player, origin) = (Player::default(), Instant::now());
        let defaults = Settings::default();
        player.configure(
            0.0,
            Settings { controls: true, orbit: true, unobtrusive: true, fullscreen: Some(false), ..defaults },
        );
        player.play(0.0);
        Self {
            outcome: Ok(()),
            options,
            asks,
            player,
            renderer,
            canvas: None,
            speaker: Speaker::new(origin),
            hands: Hands::default(),
            origin,
            refresh: 1.0 / 60.0,
            next_frame: 0.0,
            hidden: false,
            cursor: "default",
        }
    }

    fn now(&self) -> f64 {
        self.origin.elapsed().as_secs_f64()
    }

    fn stop_on_error(&mut self, events: &ActiveEventLoop, outcome: Result<(), Error>) {
        if outcome.is_err() {
            self.outcome = outcome;
            events.exit();
        }
    }

    fn open(&mut self, events: &ActiveEventLoop) -> Result<(), Error> {
        let attributes = Window::default_attributes()
            .with_title(&self.options.title)
            .with_inner_size(LogicalSize::new(self.options.size.x, self.options.size.y))
            .with_min_inner_size(LogicalSize::new(160, 90));
        self.canvas = Some(Canvas::new(events.create_window(attributes).map_err(screen_error)?)?);
        self.measure();
        // The director waits to hear this.
        _ = writeln!(self.asks, "{{\"opened\":true}}").and_then(|()| self.asks.flush());
        Ok(())
    }

    fn measure(&mut self) {
        let Some(Canvas { window, .. }) = &self.canvas else { return };
        let (size, fullscreen) = (window.inner_size(), Some(window.fullscreen().is_some()));
        let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        self.refresh = 1000.0 / f64::from(millihertz.filter(|&rate| rate >= 24_000).unwrap_or(60_000));
        self.player.resize(UVec2::new(size.width, size.height), window.scale_factor());
        self.player.configure(self.now(), Settings { fullscreen, ..self.player.settings().clone() });
    }

    fn draw(&mut self) -> Result<(), Error> {
        let now = self.now();
        let Some(canvas) = &mut self.canvas else { return Ok(()) };
        loop {
            let picture = self.player.picture(now, self.refresh);
            match canvas.show(&picture, &mut self.renderer) {
                Err(Error::Draw(_)) if self.renderer.name() == "gpu" => self.renderer = Renderer::cpu(),
                Err(Error::Draw(error)) if picture.film.is_some() => self.player.give_up_frame(now, &error),
                shown => break shown?,
            }
        }
        let in_step = now - self.next_frame < self.refresh && now >= self.next_frame;
        self.next_frame = self.refresh + if in_step { self.next_frame } else { now };
        let memory_bytes = self.player.settings().statistics.then(resident_bytes).flatten();
        let frame_seconds = self.now() - now;
        self.player.record_statistics(Statistics { renderer: self.renderer.name(), frame_seconds, memory_bytes });
        Ok(())
    }

    fn serve(&mut self, request: Request) {
        match (&request, &self.canvas) {
            (Request::Fullscreen(full), Some(canvas)) => {
                canvas.window.set_fullscreen(full.then_some(Fullscreen::Borderless(None)));
            }
            (Request::Font(name), _) => {
                self.player.add_font(name, std::fs::read(self.options.fonts.join(name)).unwrap_or_default());
            }
            // If the director has gone, the end of its stream is about to close the window.
            _ => _ = writeln!(self.asks, "{}", serde_json::json!(request)).and_then(|()| self.asks.flush()),
        }
    }
}

impl ApplicationHandler<Message> for Viewer {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let opened = self.open(events);
        self.stop_on_error(events, opened);
    }

    fn user_event(&mut self, events: &ActiveEventLoop, message: Message) {
        let now = self.now();
        // The player shows a take's errors itself.
        match message {
            Message::Begin => self.player.begin_take(),
            Message::Take(bytes) => _ = self.player.feed(now, &bytes),
            Message::Finish => _ = self.player.finish_take(now),
            Message::Notice(notice) => {
                if let (Notice::Scenes { chosen, .. }, Some(canvas)) = (&notice, &self.canvas) {
                    canvas.window.set_title(&format!("{chosen} – {}", self.options.title));
                }
                self.player.tell(now, notice);
            }
            Message::Close => events.exit(),
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => self.measure(),
            WindowEvent::Occluded(hidden) => self.hidden = hidden,
            WindowEvent::RedrawRequested => {
                let drawn = self.draw();
                self.stop_on_error(events, drawn);
            }
            input => {
                let (now, density) = (self.now(), self.canvas.as_ref().map_or(1.0, |c| c.window.scale_factor()));
                self.hands.hand_on(input, &mut self.player, now, density);
            }
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.player.drain_requests().into_iter().for_each(|request| self.serve(request));
        let now = self.now();
        let Some(Canvas { window, .. }) = &self.canvas else { return };
        let status = self.player.status(now);
        let (cursor, takes) = (status.cursor, status.takes);
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            window.set_cursor_visible(cursor != "none");
            window.set_cursor(cursor.parse::<CursorIcon>().unwrap_or_default());
        }
        self.speaker.follow(&self.player, takes);
        let due = match self.player.wake(now).map(|due| (due - self.refresh).max(self.next_frame)) {
            // Unseen, the clock still loops and ends.
            _ if self.hidden => (self.player.clock().rate() > 0.0).then_some(now + 0.1),
            Some(due) if due <= now => {
                window.request_redraw();
                None
            }
            due => due,
        };
        let wait_until = |due: f64| ControlFlow::WaitUntil(self.origin + Duration::from_secs_f64(due.min(now + 60.0)));
        events.set_control_flow(due.map_or(ControlFlow::Wait, wait_until));
    }
}

/// Only Linux tells this without a library.
fn resident_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.split_whitespace().next()?;
    Some(1024 * kilobytes.parse::<u64>().ok()?)
}
