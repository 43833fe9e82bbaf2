//! Whole 1920×1080 frames on one thread: ours beside vello_cpu's fastest mode, on the same paths.
//!
//!     cargo run --release --manifest-path tests/bench/vello/Cargo.toml -- FILM.take…
//!
//! Thirty frames are spread over each film, and each counts with the best of five runs. vello_cpu
//! is handed its paths ready in pixels, and the same paints: gradients have the same stops and ends,
//! and are mixed in OKLab. We start from the frame, with a camera nudged each time so that nothing
//! can be kept from the frame before.

use std::cell::RefCell;
use std::error::Error;
use std::time::{Duration, Instant};

use manimgx_engine::draw::Renderer;
use manimgx_engine::frame::{Frame, Object};
use manimgx_engine::geometry::{Bounds, Topology, cubic};
use manimgx_engine::glam::{DVec3, UVec2};
use manimgx_engine::paint::{Cap, Color, Joint, Paint, Stroke};
use manimgx_engine::take::Take;
use manimgx_engine::time::Time;
use vello_cpu::color::{AlphaColor, ColorSpaceTag, Srgb};
use vello_cpu::kurbo::{self, BezPath, Point};
use vello_cpu::peniko::Gradient;
use vello_cpu::{PaintType, Pixmap, RasterizerSettings, RenderContext, RenderMode, Resources, TargetInit};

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
            let paints: Vec<_> = frame.objects.iter().flat_map(|object| gradients(&frame, object)).collect();
            theirs.push(best(|| vello.draw(&frame, &paths, &paints)));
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

fn pixel(frame: &Frame, point: DVec3) -> Point {
    let offset = (point - frame.camera.center) * scale(frame);
    Point::new(f64::from(SIZE.x) / 2.0 + offset.x, f64::from(SIZE.y) / 2.0 - offset.y)
}

fn outline(frame: &Frame, object: &Object) -> BezPath {
    assert_eq!(object.look.figure.topology(), &Topology::Path, "only films of paths can be compared");
    let pixel = |point| pixel(frame, point);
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

fn is_gradient(paint: &Paint) -> bool {
    paint.stops().windows(2).any(|pair| pair[0] != pair[1])
}

/// Those that an object shows, in the order in which they are painted.
fn gradients(frame: &Frame, object: &Object) -> Vec<Gradient> {
    let (style, points) = (&object.look.style, object.look.figure.points());
    let anchors = Bounds::around(cubic::curves(&points).iter().flat_map(|curve| [curve[0], curve[3]]));
    let reach = anchors.size() / 2.0 * style.gradient_direction;
    let [from, to] = [anchors.center() - reach, anchors.center() + reach].map(|end| pixel(frame, end));
    let paints = [
        (&style.back_stroke.paint, style.back_stroke.is_visible()),
        (&style.fill, style.fill.is_visible()),
        (&style.stroke.paint, style.stroke.is_visible()),
    ];
    let gradient = |paint: &Paint| {
        let stops: Vec<_> = paint.stops().iter().copied().map(color).collect();
        Gradient::new_linear(from, to).with_stops(&stops[..]).with_interpolation_cs(ColorSpaceTag::Oklab)
    };
    paints.into_iter().filter(|&(paint, shows)| shows && is_gradient(paint)).map(|(paint, _)| gradient(paint)).collect()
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

    fn draw(&mut self, frame: &Frame, paths: &[BezPath], gradients: &[Gradient]) {
        self.context.reset();
        let gradients = RefCell::new(gradients.iter().cloned());
        let paint = |paint: &Paint| -> PaintType {
            if is_gradient(paint) {
                gradients.borrow_mut().next().expect("each was made").into()
            } else {
                color(paint.stops()[0]).into()
            }
        };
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
                    context.set_paint(paint(&stroke.paint));
                    context.stroke_path(path);
                }
            };
            stroke(&mut self.context, &style.back_stroke);
            if style.fill.is_visible() {
                self.context.set_paint(paint(&style.fill));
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
