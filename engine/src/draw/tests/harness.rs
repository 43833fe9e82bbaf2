//! Draws a test's frame on every back end, and holds the GPU to the CPU.
//!
//! With `MANIMGX_PICTURES` naming a folder, each picture is also written there as a PNG.

use glam::{DVec2, DVec3, UVec2};

use crate::draw::{Choice, Renderer};
use crate::frame::{Camera, Frame, Look, Object};
use crate::geometry::{Figure, Shape, Topology, cubic};
use crate::paint::{Color, Image, Paint, Resampling, Stroke, Style, Texture};

/// Not whole blocks, nor whole cells, so that every test meets the picture's ragged sides.
pub const SIZE: UVec2 = UVec2::new(101, 75);
pub const RED: Color = Color::new(1.0, 0.0, 0.0, 1.0);
pub const BLUE: Color = Color::new(0.0, 0.0, 1.0, 1.0);

pub struct Shot {
    pub back_end: &'static str,
    pub size: UVec2,
    pub pixels: Vec<[u8; 4]>,
}

impl Shot {
    pub fn of(renderer: &mut Renderer, frame: &Frame, size: UVec2) -> Self {
        renderer.draw(frame, size).unwrap();
        Self { back_end: renderer.name(), size, pixels: renderer.pixels().unwrap().as_chunks().0.to_vec() }
    }

    pub fn at(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[(y * self.size.x + x) as usize]
    }

    /// How many pixels' worth of red there is.
    pub fn area(&self) -> f64 {
        self.pixels.iter().map(|pixel| f64::from(pixel[0]) / 255.0).sum()
    }

    #[track_caller]
    pub fn assert_area(&self, expected: f64, within: f64) {
        assert!((self.area() - expected).abs() <= within, "{}: area {}, not {expected}", self.back_end, self.area());
    }

    #[track_caller]
    pub fn assert_at(&self, x: u32, y: u32, expected: [u8; 4], within: u8) {
        let found = self.at(x, y);
        assert!(distance(found, expected) <= within, "{}: ({x}, {y}) is {found:?}, not {expected:?}", self.back_end);
    }

    fn save(&self) {
        let Some(folder) = std::env::var_os("MANIMGX_PICTURES") else { return };
        let test = std::thread::current().name().unwrap_or_default().replace("::", ".");
        let file = std::fs::File::create(std::path::Path::new(&folder).join(format!("{test}.{}.png", self.back_end)));
        let mut encoder = png::Encoder::new(file.unwrap(), self.size.x, self.size.y);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(self.pixels.as_flattened()).unwrap();
    }
}

pub fn distance(a: [u8; 4], b: [u8; 4]) -> u8 {
    (0..4).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap()
}

/// One renderer for each back end. It fails where there is no adapter, not even a software one.
pub fn renderers() -> [Renderer; 2] {
    [Choice::Cpu, Choice::Gpu].map(|choice| Renderer::new(choice).unwrap())
}

#[track_caller]
pub fn shots(frame: &Frame) -> [Shot; 2] {
    shots_within(frame, SIZE, 0.001)
}

/// `strays` is the share of pixels in which the back ends may differ by more than a level.
#[track_caller]
pub fn shots_within(frame: &Frame, size: UVec2, strays: f64) -> [Shot; 2] {
    let [cpu, gpu] = renderers().map(|mut renderer| Shot::of(&mut renderer, frame, size));
    cpu.save();
    gpu.save();
    let found = cpu.pixels.iter().zip(&gpu.pixels).filter(|(a, b)| distance(**a, **b) > 1).count();
    assert!(found as f64 <= strays * cpu.pixels.len() as f64, "the back ends differ in {found} pixels");
    [cpu, gpu]
}

/// A frame on black, in which a scene unit is a pixel of [`SIZE`] and [`point`] places things.
pub fn frame(looks: impl IntoIterator<Item = Look>) -> Frame {
    let size = SIZE.as_dvec2();
    Frame {
        camera: Camera { center: point((size / 2.0).into()), size, background: Color::BLACK, lens: None },
        insets: Vec::new(),
        objects: (0..).zip(looks).map(|(id, look)| Object { id, look }).collect(),
    }
}

/// The scene's point at a place in the picture, y downwards.
pub fn point([x, y]: [f64; 2]) -> DVec3 {
    DVec3::new(x, -y, 0.0)
}

pub fn polyline(corners: &[[f64; 2]]) -> Vec<DVec3> {
    corners.windows(2).flat_map(|pair| cubic::line(point(pair[0]), point(pair[1]))).collect()
}

pub fn rectangle([left, top]: [f64; 2], [right, bottom]: [f64; 2]) -> Vec<DVec3> {
    polyline(&[[left, top], [right, top], [right, bottom], [left, bottom], [left, top]])
}

/// An arc of `turns` of a circle in sixteen curves, which stray by a ten-millionth of its radius.
pub fn arc(center: [f64; 2], radius: f64, turns: f64) -> Vec<DVec3> {
    let step = turns * std::f64::consts::TAU / 16.0;
    let handle = 4.0 / 3.0 * libm::tan(step / 4.0);
    let curve = |index: i32| {
        let [from, to] = [index, index + 1].map(|index| DVec2::from_angle(step * f64::from(index)) * radius);
        [from, from + from.perp() * handle, to - to.perp() * handle, to].map(|at| point(center) + at.extend(0.0))
    };
    (0..16).flat_map(curve).collect()
}

pub fn path(points: Vec<DVec3>, style: Style) -> Look {
    Look::new(Figure::new(Shape::new(Topology::Path, points)), style)
}

pub fn filled(points: Vec<DVec3>, color: Color) -> Look {
    path(points, Style::filled(color))
}

/// A style with only a stroke, `width` scene units wide.
pub fn pen(width: f64, color: Color) -> Style {
    Style { stroke: Stroke { paint: Paint::Solid(color), width: width / Stroke::UNIT }, ..Style::default() }
}

pub fn picture(corners: [[f64; 2]; 4], texture: Texture) -> Look {
    let figure = Figure::new(Shape::new(Topology::Picture, corners.map(point)));
    Look { texture: Some(texture), ..Look::new(figure, Style::filled(Color::WHITE)) }
}

/// Any kind of object, in and about the picture.
pub fn any_look(random: &mut fastrand::Rng) -> Look {
    let color = |random: &mut fastrand::Rng| {
        Color::new(random.f64(), random.f64(), random.f64(), (0.2 + 1.5 * random.f64()).min(1.0))
    };
    let paint =
        |random: &mut fastrand::Rng| Paint::new(&[color(random), color(random), color(random)][..random.usize(1..4)]);
    let (center, spread) = (DVec2::new(random.f64(), random.f64()) * SIZE.as_dvec2(), 4.0 + 60.0 * random.f64());
    let places = [(); 7].map(|()| (center + (DVec2::new(random.f64(), random.f64()) - 0.5) * spread).to_array());
    let style = Style {
        fill: paint(random),
        stroke: Stroke { paint: paint(random), width: (random.f64() * 400.0 - 100.0).max(0.0) },
        ..Style::default()
    };
    match random.u8(..8) {
        0 => {
            let image = Image::new(9, 40, (0..1440).map(|_| random.u8(..)).collect::<Vec<_>>()).unwrap();
            let [a, b, c] = [0, 1, 2].map(|index| DVec2::from(places[index]));
            let resampling = [Resampling::Nearest, Resampling::Linear, Resampling::Cubic][random.usize(..3)];
            picture([a, b, c, b + c - a].map(Into::into), Texture::Image(image, resampling))
        }
        1 => Look::new(Figure::new(Shape::new(Topology::Dots, places.map(point))), style),
        2 => path(rectangle(places[0].map(f64::round), places[1]), style),
        3 => path(arc(center.into(), spread / 3.0, 1.0), style),
        _ => path([0, 1, 2, 3, 3, 4, 5, 6].map(|index| point(places[index])).into(), style),
    }
}

pub fn any_frame(seed: u64, objects: usize) -> Frame {
    let mut random = fastrand::Rng::with_seed(seed);
    frame((0..objects).map(|_| any_look(&mut random)))
}
