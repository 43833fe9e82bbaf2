//! An MP4 made in a page's worker. The engine plans, draws and writes the file as it does natively;
//! between the two stands an H.264 encoder that the worker supplies.

use std::io::Cursor;

use manimgx_engine::draw::Renderer;
use manimgx_engine::take::{self, Take};
use manimgx_engine::time::Time;
use manimgx_engine::video::movie::{self, Pictures};
use manimgx_engine::video::{Cut, Packet, Plan, Sample, Spool, h264};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "import('../encoder.ts').Encoder")]
    pub type Encoder;

    #[wasm_bindgen(method, catch)]
    fn encode(
        this: &Encoder,
        luma: &[u8],
        chroma: &[u8],
        stride: usize,
        changed: &[u8],
        frame: u32,
        anchor: bool,
    ) -> Result<(), JsValue>;
}

#[derive(Deserialize)]
struct Options {
    width: Option<u32>,
    height: Option<u32>,
    fps: Option<f64>,
    start: Option<f64>,
    end: Option<f64>,
    preset: Option<String>,
    crf: Option<f64>,
}

#[wasm_bindgen]
pub struct Video {
    take: Take,
    plan: Plan,
    settings: h264::Settings,
    renderer: Renderer,
    pacer: h264::Pacer,
    next: Option<u64>,
    spool: Spool<Cursor<Vec<u8>>>,
    samples: Vec<Sample>,
    #[wasm_bindgen(readonly)]
    pub width: u32,
    #[wasm_bindgen(readonly)]
    pub height: u32,
    #[wasm_bindgen(readonly)]
    pub fps: f64,
    #[wasm_bindgen(readonly)]
    pub frames: u32,
}

#[wasm_bindgen]
impl Video {
    #[wasm_bindgen(constructor)]
    pub fn new(take: &[u8], options: JsValue) -> Result<Self, JsError> {
        let Options { width, height, fps, start, end, preset, crf } = serde_wasm_bindgen::from_value(options)?;
        let take = Take::read(take)?;
        if let Some(failure) = take.ending().and_then(|ending| ending.failure.as_ref()) {
            return Err(JsError::new(&format!("The scene of this take failed: {}", failure.message)));
        }
        let header = take.header().ok_or(take::Error::Empty)?;
        let scaled = |side: u32, by: u32, over: u32| (f64::from(side) * f64::from(by) / f64::from(over)).round() as u32;
        let width = width.or(height.map(|height| scaled(height, header.width, header.height)));
        let size = width.map(|width| (width, height.unwrap_or(scaled(width, header.height, header.width))).into());
        let (start, end) = (Time::from_seconds(start.unwrap_or(0.0)), end.map(Time::from_seconds));
        let plan = h264::fit(Plan::new(Cut { size, fps, start, end, ..Cut::default() }, header)?);
        let options = format!("keyint={}", h264::KEY_INTERVAL);
        let settings = h264::Settings { preset, crf, options, analyse_all: false };
        settings.check()?;
        Ok(Self {
            frames: plan.length(&take)?.ok_or(take::Error::CutShort)?.try_into()?,
            width: plan.size.x,
            height: plan.size.y,
            fps: plan.fps,
            pacer: h264::Pacer::default(),
            take,
            plan,
            settings,
            renderer: Renderer::cpu(),
            next: Some(0),
            spool: Spool(Cursor::default()),
            samples: Vec::new(),
        })
    }

    /// The preset and the options, as x264's shim takes them.
    #[wasm_bindgen(js_name = x264Settings)]
    pub fn x264_settings(&self) -> Vec<String> {
        <[String; 2]>::from(self.settings.for_x264(&self.plan, 1)).into()
    }

    /// Draws the next frame that can differ, for the encoder. Gives the share done, or nothing at the end.
    pub fn step(&mut self, encoder: &Encoder) -> Result<Option<f64>, JsValue> {
        let Some(frame) = self.next else { return Ok(None) };
        let shot = self.plan.shot(&mut self.take, frame).map_err(JsError::from)?;
        let shot = shot.ok_or(JsError::from(take::Error::CutShort))?;
        self.next = shot.next;
        self.pacer.expect(shot);
        let drawn = self.plan.frame_at(&mut self.take, self.plan.time(frame)).map_err(JsError::from)?;
        // The CPU renderer owes no picture.
        if let Some(picture) = self.renderer.push_nv12(&drawn, self.plan.size).map_err(JsError::from)?
            && let Some(cue) = self.pacer.cue(&self.plan, &picture.damage)
        {
            let changed = bytemuck::cast_slice(picture.damage.blocks());
            encoder.encode(&picture.luma, &picture.chroma, picture.stride, changed, cue.frame as u32, cue.anchor)?;
        }
        Ok(Some((frame + shot.length()) as f64 / f64::from(self.frames)))
    }

    /// Takes the encoder's next sample.
    pub fn add(&mut self, bytes: Vec<u8>, frame: u32, key: bool) -> Result<(), JsError> {
        self.samples.push(self.spool.put(&Packet { time: frame.into(), key, bytes })?);
        Ok(())
    }

    /// The file. `headers` is an `avcC` record, or the parameter sets, each after its length.
    pub fn finish(mut self, headers: &[u8]) -> Result<Vec<u8>, JsError> {
        let pictures = Pictures { codec: movie::h264(&self.plan, headers)?, samples: self.samples };
        let mut file = Vec::new();
        movie::write((&self.plan, &self.take), pictures, false, &mut self.spool, &mut file, || Ok(()))?;
        Ok(file)
    }
}
