//! Whole 1920×1080 frames on one thread: ours beside vello_cpu's fastest mode, on the same paths.
//!
//!     cargo run --release --manifest-path tests/bench/vello/Cargo.toml -- FILM.take…
//!
//! Thirty frames are spread over each film, and each counts with the best of five runs. vello_cpu
//! is handed its paths ready in pixels, and only the first stop of a gradient. We start from the
//! frame, with a camera nudged each time so that nothing can be kept from the frame before.

use std::error::Error;
use std::time::{Duration, Instant};

use manimgx_engine::draw::Renderer;
use manimgx_engine::frame::{Frame, Object};
use manimgx_engine::geometry::{Topology, cubic};
use manimgx_engine::glam::{DVec3, UVec2};
use manimgx_engine::paint::{Cap, Color, Joint, Stroke};
use manimgx_engine::take::Take;
use manimgx_engine::time::Time;
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::kurbo::{self, BezPath, Point};
use vello_cpu::{Pixmap, RasterizerSettings, RenderContext, RenderMode, Resources, TargetInit};

const SIZE: UVec2 = UVec2::new(1920, 1080);
const FRAMES: usize = 30;
const RUNS: usize = 5;

fn main() -> Result<(), Box<dyn Error>> {
    for path in std::env::args().skip(1) {
        let mut take = Take::read(&std::fs::read(&path)?)?;
        let (mut renderer, mut vello) = (Renderer::cpu(), Vello::new());
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for index in 0..FRAMES {
            let share = (index as f64 + 0.5) / FRAMES as f64;
            let mut frame = take.frame_at(Time::from_seconds(share * take.duration().seconds()))?;
            ours.push(best(|| {
                frame.camera.center.x += frame.camera.size.x * 1e-4;
                frame.camera.background.rgb.z = 0.01 - frame.camera.background.rgb.z;
                renderer.draw(&frame, SIZE).expect("the size is valid");
            }));
            let paths: Vec<_> = frame.objects.iter().map(|object| outline(&frame, object)).collect();
            theirs.push(best(|| vello.draw(&frame, &paths)));
        }
        let [ours, theirs] = [ours, theirs].map(|mut times| {
            times.sort();
            format!("median {:.2?}, slowest {:.2?}", times[FRAMES / 2], times[FRAMES - 1])
        });
        println!("{path}: manimgx {ours}; vello_cpu {theirs}");
    }
    Ok(())
}

fn best(mut work: impl FnMut()) -> Duration {
    (0..RUNS).fold(Duration::MAX, |best, _| {
        let began = Instant::now();
        work();
        best.min(began.elapsed())
    })
}

fn scale(frame: &Frame) -> f64 {
    f64::from(SIZE.x) / frame.camera.size.x
}

fn outline(frame: &Frame, object: &Object) -> BezPath {
    assert_eq!(object.look.figure.topology(), &Topology::Path, "only films of paths can be compared");
    let pixel = |point: DVec3| {
        let offset = (point - frame.camera.center) * scale(frame);
        Point::new(f64::from(SIZE.x) / 2.0 + offset.x, f64::from(SIZE.y) / 2.0 - offset.y)
    };
    let mut path = BezPath::new();
    for curves in cubic::subpaths(&object.look.figure.points()) {
        path.move_to(pixel(curves[0][0]));
        curves.iter().for_each(|&[_, b, c, d]| path.curve_to(pixel(b), pixel(c), pixel(d)));
        if cubic::coincide(curves[0][0], curves[curves.len() - 1][3]) {
            path.close_path();
        }
    }
    path
}

fn color(color: Color) -> AlphaColor<Srgb> {
    AlphaColor::new(color.rgb.extend(color.alpha).as_vec4().to_array())
}

struct Vello {
    context: RenderContext,
    resources: Resources,
    pixmap: Pixmap,
}

impl Vello {
    fn new() -> Self {
        let (width, height) = (SIZE.x as u16, SIZE.y as u16);
        Self {
            context: RenderContext::new(width, height),
            resources: Resources::new(),
            pixmap: Pixmap::new(width, height),
        }
    }

    fn draw(&mut self, frame: &Frame, paths: &[BezPath]) {
        self.context.reset();
        for (object, path) in frame.objects.iter().zip(paths) {
            let style = &object.look.style;
            let join = match style.joint {
                Joint::Miter => kurbo::Join::Miter,
                Joint::Round => kurbo::Join::Round,
                Joint::Bevel => kurbo::Join::Bevel,
            };
            let cap = match style.cap {
                Cap::Butt => kurbo::Cap::Butt,
                Cap::Round => kurbo::Cap::Round,
                Cap::Square => kurbo::Cap::Square,
            };
            let stroke = |context: &mut RenderContext, stroke: &Stroke| {
                if stroke.is_visible() {
                    let pen = kurbo::Stroke::new(stroke.width * Stroke::UNIT * scale(frame));
                    context.set_stroke(pen.with_join(join).with_caps(cap).with_miter_limit(10.0));
                    context.set_paint(color(stroke.paint.stops()[0]));
                    context.stroke_path(path);
                }
            };
            stroke(&mut self.context, &style.back_stroke);
            if style.fill.is_visible() {
                self.context.set_paint(color(style.fill.stops()[0]));
                self.context.fill_path(path);
            }
            stroke(&mut self.context, &style.stroke);
        }
        self.context.flush();
        let target_init = TargetInit::Clear(color(frame.camera.background));
        let settings = RasterizerSettings { render_mode: RenderMode::OptimizeSpeed, target_init, ..Default::default() };
        self.context.render_with(&mut self.pixmap, &mut self.resources, settings);
    }
}
