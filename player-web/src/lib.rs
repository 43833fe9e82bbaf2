//! The engine's player for a page. `element/` hands one takes, events and the time in seconds, and
//! `worker/` has its twin draw.
#![cfg(target_arch = "wasm32")]

mod canvas;
mod gpu;

use manimgx_engine::glam::{DVec2, UVec2};
use manimgx_engine::paint::Color;
use manimgx_engine::player::{Player, Statistics, Theme};
use manimgx_engine::take::{self, Note};
use serde::Serialize;
use serde_wasm_bindgen::{Error, Serializer, from_value};
use wasm_bindgen::prelude::*;
use web_sys::OffscreenCanvas;

use canvas::Canvas;

/// `MediaError`'s codes.
const DECODE: u8 = 3;
const NOT_SUPPORTED: u8 = 4;

fn to_value(value: &impl Serialize) -> Result<JsValue, Error> {
    value.serialize(&Serializer::json_compatible())
}

fn error_code(result: Result<(), take::Error>) -> Option<u8> {
    result.err().map(|error| match error {
        take::Error::NotATake | take::Error::Newer(_) => NOT_SUPPORTED,
        _ => DECODE,
    })
}

/// For a worker, which then need not fetch and compile it again.
#[wasm_bindgen(js_name = compiledModule, unchecked_return_type = "WebAssembly.Module")]
pub fn compiled_module() -> JsValue {
    wasm_bindgen::module()
}

/// The bytes of the module's memory, which all players share.
#[wasm_bindgen(js_name = memoryBytes)]
pub fn memory_bytes() -> f64 {
    core::arch::wasm32::memory_size::<0>() as f64 * 65_536.0
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    player: Player,
    canvas: Option<Canvas>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws on this canvas from now on. It must be new, since a canvas keeps its first kind of context.
    pub fn attach(&mut self, canvas: OffscreenCanvas, on_gpu: bool) -> Result<(), JsValue> {
        self.canvas = Some(if on_gpu { Canvas::on_gpu(canvas) } else { Canvas::on_cpu(canvas) }?);
        self.player.redraw();
        Ok(())
    }

    pub fn resize(&mut self, width: u32, height: u32, density: f64) {
        self.player.resize(UVec2::new(width, height), density);
    }

    /// The picture's width and height.
    pub fn pixels(&self) -> Vec<u32> {
        self.player.pixels().to_array().into()
    }

    pub fn stance(&self) -> Result<Vec<u8>, JsError> {
        Ok(postcard::to_stdvec(&self.player.stance())?)
    }

    #[wasm_bindgen(js_name = takeChange)]
    pub fn take_change(&mut self) -> bool {
        self.player.take_change()
    }

    pub fn adopt(&mut self, stance: &[u8]) -> Result<(), JsError> {
        self.player.adopt(postcard::from_bytes(stance)?);
        Ok(())
    }

    pub fn redraw(&mut self) {
        self.player.redraw();
    }

    pub fn sighting(&mut self) -> Result<Vec<u8>, JsError> {
        Ok(postcard::to_stdvec(&self.player.sighting())?)
    }

    pub fn hear(&mut self, now: f64, sighting: &[u8]) -> Result<(), JsError> {
        self.player.hear(now, postcard::from_bytes(sighting)?);
        Ok(())
    }

    pub fn draw(&mut self, now: f64, lead: f64) -> Result<(), JsValue> {
        self.canvas.as_mut().map_or(Ok(()), |canvas| canvas.show(&mut self.player, now, lead))
    }

    #[wasm_bindgen(js_name = recordFrameTime)]
    pub fn record_frame_time(&mut self, frame_seconds: f64) {
        let renderer = self.canvas.as_ref().map_or("", Canvas::renderer_name);
        self.player.record_statistics(Statistics {
            renderer,
            frame_seconds,
            memory_bytes: Some(memory_bytes() as u64),
        });
    }

    pub fn wake(&mut self, now: f64) -> Option<f64> {
        self.player.wake(now)
    }

    #[wasm_bindgen(js_name = beginTake)]
    pub fn begin_take(&mut self) {
        self.player.begin_take();
    }

    /// A `MediaError` code if the take cannot be read.
    pub fn feed(&mut self, now: f64, bytes: &[u8]) -> Option<u8> {
        error_code(self.player.feed(now, bytes))
    }

    #[wasm_bindgen(js_name = finishTake)]
    pub fn finish_take(&mut self, now: f64) -> Option<u8> {
        error_code(self.player.finish_take(now))
    }

    pub fn tell(&mut self, now: f64, notice: JsValue) -> Result<(), Error> {
        from_value(notice).map(|notice| self.player.tell(now, notice))
    }

    pub fn play(&mut self, now: f64) {
        self.player.play(now);
    }

    pub fn pause(&mut self, now: f64) {
        self.player.pause(now);
    }

    pub fn seek(&mut self, now: f64, seconds: f64) {
        self.player.seek(now, seconds);
    }

    pub fn configure(&mut self, now: f64, settings: JsValue) -> Result<(), Error> {
        from_value(settings).map(|settings| self.player.configure(now, settings))
    }

    /// Each colour is four bytes, or none for the face's own.
    #[wasm_bindgen(js_name = setTheme)]
    pub fn set_theme(&mut self, accent: &[u8], ink: &[u8], panel: &[u8]) {
        let [accent, ink, panel] = [accent, ink, panel].map(|bytes| {
            let [red, green, blue, alpha] = bytes.first_chunk()?.map(|byte| f64::from(byte) / 255.0);
            Some(Color::new(red, green, blue, alpha))
        });
        self.player.set_theme(Theme { accent, ink, panel });
    }

    #[wasm_bindgen(js_name = addFont)]
    pub fn add_font(&mut self, name: &str, file: Vec<u8>) {
        self.player.add_font(name, file);
    }

    pub fn key(&mut self, now: f64, key: &str) -> bool {
        self.player.key(now, key)
    }

    pub fn pointer(&mut self, now: f64, pointer: JsValue) -> Result<bool, Error> {
        from_value(pointer).map(|pointer| self.player.pointer(now, pointer))
    }

    pub fn wheel(&mut self, now: f64, x: f64, y: f64, across: f64, down: f64, zoom: bool) -> bool {
        self.player.wheel(now, DVec2::new(x, y), DVec2::new(across, down), zoom)
    }

    pub fn operate(&mut self, now: f64, id: &str, value: f64) {
        self.player.operate(now, id, value);
    }

    pub fn status(&mut self, now: f64) -> Result<JsValue, Error> {
        to_value(&self.player.status(now))
    }

    pub fn controls(&self, now: f64) -> Result<JsValue, Error> {
        to_value(&self.player.controls(now))
    }

    #[wasm_bindgen(js_name = drainRequests)]
    pub fn drain_requests(&mut self) -> Result<JsValue, Error> {
        to_value(&self.player.drain_requests())
    }

    /// The text of the take's last note of this kind.
    pub fn note(&self, wanted: &str) -> Option<String> {
        self.player.notes().iter().rev().find_map(|note| match note {
            Note::Other { kind, text } if kind == wanted => Some(text.clone()),
            _ => None,
        })
    }

    /// A sound's start, its gain, and a number that sounds of the same file share.
    pub fn sound(&self, index: usize) -> Vec<f64> {
        let sound = &self.player.sounds()[index];
        vec![sound.start.seconds(), sound.gain, sound.file.as_ptr() as usize as f64]
    }

    #[wasm_bindgen(js_name = soundFile)]
    pub fn sound_file(&self, index: usize) -> js_sys::Uint8Array {
        self.player.sounds()[index].file[..].into()
    }

    pub fn time(&self, now: f64) -> f64 {
        self.player.clock().at(now)
    }

    /// Film seconds in a second: zero while the clock stands.
    pub fn pace(&self) -> f64 {
        self.player.clock().rate()
    }

    #[wasm_bindgen(js_name = hasLostClock)]
    pub fn has_lost_clock(&self, heard: f64, now: f64) -> bool {
        self.player.clock().has_lost(heard, now)
    }
}
