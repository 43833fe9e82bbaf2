//! A frame as SVG, with its curves kept as curves.
//!
//! Coordinates are the picture's pixels, so that a few decimals are enough at any zoom. Gradients
//! get extra stops, since SVG mixes in sRGB and a film in OKLab.

use std::fmt::{self, Write};

use base64::Engine;
use glam::{DAffine2, DVec2, DVec3, UVec2, Vec3Swizzles};

use super::Error;
use super::format::straight_png;
use crate::frame::{Camera, Frame, Look};
use crate::geometry::{Bounds, Topology, cubic};
use crate::paint::{Cap, Color, Joint, Paint, Resampling, Stroke, Texture};

const STEPS_BETWEEN_STOPS: usize = 16;
const MOST_BYTES: usize = 1 << 28;
/// Numbers are kept within this, which a viewer's single precision can still square.
const LARGEST: f64 = 1e18;

/// The SVG document of a 2D frame.
pub fn svg(frame: &Frame, size: UVec2) -> Result<String, Error> {
    svg_within(frame, size, MOST_BYTES)
}

fn svg_within(frame: &Frame, size: UVec2, most: usize) -> Result<String, Error> {
    let solid = |look: &Look| matches!(look.figure.topology(), Topology::Mesh(_));
    if frame.camera.lens.is_some() || frame.objects.iter().any(|object| solid(&object.look)) {
        return Err(Error::Refused("An SVG has no depth, and this picture is 3D. Render it to a .png.".into()));
    }
    let (width, height) = (size.x, size.y);
    let out = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"{width}\" \
         height=\"{height}\" viewBox=\"0 0 {width} {height}\" stroke-miterlimit=\"10\">\n"
    );
    let mut document = Document { frame, out: Bounded { text: out, most }, names: 0 };
    let too_large = |_| Error::Refused(format!("The SVG is over the limit of {most} bytes. Render a .png."));
    document.view(&frame.camera, size.as_dvec2(), true).map_err(too_large)?;
    writeln!(document.out, "</svg>").map_err(too_large)?;
    Ok(document.out.text)
}

struct Document<'a> {
    frame: &'a Frame,
    out: Bounded,
    names: usize,
}

/// Text that refuses to outgrow `most` bytes.
struct Bounded {
    text: String,
    most: usize,
}

impl Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if self.text.len() + text.len() > self.most { Err(fmt::Error) } else { self.text.write_str(text) }
    }
}

/// From the scene to the picture.
struct View {
    matrix: DAffine2,
    /// Pixels for each unit of a stroke's width.
    pen: f64,
}

impl View {
    fn place(&self, point: DVec3) -> DVec2 {
        self.matrix.transform_point2(point.xy())
    }
}

/// Shows to a thousandth.
struct Short(f64);

impl fmt::Display for Short {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let value = if self.0.is_nan() { 0.0 } else { self.0.clamp(-LARGEST, LARGEST) };
        write!(out, "{}", (value * 1000.0).round() / 1000.0 + 0.0)
    }
}

/// A colour's two attributes.
fn color_attributes(name: &str, opacity_name: &str, color: Color) -> String {
    let [red, green, blue] = color.rgb.to_array().map(|channel| (channel * 255.0).round() as u8);
    let opacity = if color.alpha < 1.0 { format!(" {opacity_name}=\"{}\"", Short(color.alpha)) } else { String::new() };
    format!(" {name}=\"#{red:02x}{green:02x}{blue:02x}\"{opacity}")
}

fn fill(color: Color) -> String {
    color_attributes("fill", "fill-opacity", color)
}

impl Document<'_> {
    fn view(&mut self, camera: &Camera, size: DVec2, with_insets: bool) -> fmt::Result {
        let scale = size / camera.size * DVec2::new(1.0, -1.0);
        let matrix = DAffine2::from_scale_angle_translation(scale, 0.0, size / 2.0 - camera.center.xy() * scale);
        let view = View { matrix, pen: Stroke::UNIT * scale.x };
        if camera.background.alpha > 0.0 {
            writeln!(self.out, "<rect width=\"{}\" height=\"{}\"{}/>", size.x, size.y, fill(camera.background))?;
        }
        for object in &self.frame.objects {
            let (look, points) = (&object.look, object.look.figure.points());
            match (look.figure.topology(), &look.texture) {
                _ if !points.iter().all(|&point| view.place(point).is_finite()) => {}
                (Topology::Path, _) => self.path(look, &points, &view)?,
                (Topology::Dots, _) => self.dots(look, &points, &view)?,
                (Topology::Picture, Some(Texture::Inset(_))) if !with_insets => {}
                (Topology::Picture, Some(texture)) => self.picture(look, texture, &points, &view)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn path(&mut self, look: &Look, points: &[DVec3], view: &View) -> fmt::Result {
        let style = &look.style;
        let outline = outline(points, view, self.out.most)?;
        if outline.is_empty() || !style.is_visible() {
            return Ok(());
        }
        let anchors = Bounds::around(cubic::curves(points).iter().flat_map(|curve| [curve[0], curve[3]]));
        let reach = anchors.size() / 2.0 * style.gradient_direction;
        let axis = [anchors.center() - reach, anchors.center() + reach].map(|end| view.place(end));
        let joint = match style.joint {
            Joint::Miter => "",
            Joint::Round => " stroke-linejoin=\"round\"",
            Joint::Bevel => " stroke-linejoin=\"bevel\"",
        };
        let cap = match style.cap {
            Cap::Butt => "",
            Cap::Round => " stroke-linecap=\"round\"",
            Cap::Square => " stroke-linecap=\"square\"",
        };
        for (fill, stroke) in [(None, &style.back_stroke), (Some(&style.fill), &style.stroke)] {
            let fill = fill.filter(|paint| paint.is_visible());
            if fill.is_none() && !stroke.is_visible() {
                continue;
            }
            let mut attributes = fill.map_or(Ok(" fill=\"none\"".into()), |paint| self.paint("fill", paint, axis))?;
            if stroke.is_visible() {
                attributes += &self.paint("stroke", &stroke.paint, axis)?;
                write!(attributes, " stroke-width=\"{}\"{joint}{cap}", Short(stroke.width * view.pen))?;
            }
            writeln!(self.out, "<path{attributes} d=\"{outline}\"/>")?;
        }
        Ok(())
    }

    /// The attributes that fill or stroke with a paint. A gradient is defined on the way.
    fn paint(&mut self, name: &str, paint: &Paint, [from, to]: [DVec2; 2]) -> Result<String, fmt::Error> {
        let stops = paint.stops();
        if stops.iter().all(|stop| *stop == stops[0]) {
            return Ok(color_attributes(name, &format!("{name}-opacity"), stops[0]));
        }
        self.names += 1;
        let [x1, y1, x2, y2] = [from.x, from.y, to.x, to.y].map(Short);
        let ends = format!("x1=\"{x1}\" y1=\"{y1}\" x2=\"{x2}\" y2=\"{y2}\"");
        write!(self.out, "<linearGradient id=\"g{}\" gradientUnits=\"userSpaceOnUse\" {ends}>", self.names)?;
        let steps = (stops.len() - 1) * STEPS_BETWEEN_STOPS;
        for step in 0..=steps {
            let (index, t) = cubic::locate(stops.len() - 1, step as f64 / steps as f64);
            let color = color_attributes("stop-color", "stop-opacity", stops[index].mix(stops[index + 1], t));
            write!(self.out, "<stop offset=\"{:.5}\"{color}/>", step as f64 / steps as f64)?;
        }
        writeln!(self.out, "</linearGradient>")?;
        Ok(format!(" {name}=\"url(#g{})\"", self.names))
    }

    fn dots(&mut self, look: &Look, points: &[DVec3], view: &View) -> fmt::Result {
        let count = look.figure.base.shape.points().len();
        let radius = Short(look.style.stroke.width * view.pen / 2.0);
        for (index, &point) in look.figure.shown.of(count).zip(points) {
            let (center, color) = (view.place(point), fill(look.style.fill.stretched(index, count)));
            writeln!(
                self.out,
                "<circle cx=\"{}\" cy=\"{}\" r=\"{radius}\"{color}/>",
                Short(center.x),
                Short(center.y)
            )?;
        }
        Ok(())
    }

    fn picture(&mut self, look: &Look, texture: &Texture, corners: &[DVec3], view: &View) -> fmt::Result {
        let &[origin, right, below, _] = corners else { return Ok(()) };
        let origin = view.place(origin);
        let (across, down) = (view.place(right) - origin, view.place(below) - origin);
        let size = match texture {
            Texture::Image(image, _) => UVec2::new(image.width(), image.height()).as_dvec2(),
            Texture::Inset(_) => DVec2::new(across.length(), down.length()).max(DVec2::ONE),
        };
        let tint = look.style.fill.stretched(0, 1);
        let matrix = DAffine2::from_cols(across / size.x, down / size.y, origin).to_cols_array();
        let matrix = matrix.map(|entry| entry.to_string()).join(" ");
        writeln!(self.out, "<g transform=\"matrix({matrix})\" opacity=\"{}\">", Short(tint.alpha))?;
        let sides = format!("width=\"{}\" height=\"{}\"", size.x, size.y);
        match texture {
            Texture::Image(image, resampling) => {
                let factors = tint.rgb.extend(1.0).to_array().into_iter().cycle();
                let tinted = image.rgba().iter().zip(factors).map(|(&value, by)| (f64::from(value) * by).round() as u8);
                let file = straight_png(&tinted.collect::<Vec<u8>>(), size.as_uvec2()).map_err(|_| fmt::Error)?;
                let data = base64::engine::general_purpose::STANDARD.encode(file);
                let crisp = " image-rendering=\"optimizeSpeed\" style=\"image-rendering:pixelated\"";
                let crisp = if *resampling == Resampling::Nearest { crisp } else { "" };
                writeln!(self.out, "<image {sides}{crisp} xlink:href=\"data:image/png;base64,{data}\"/>")?;
            }
            Texture::Inset(index) => {
                writeln!(self.out, "<svg {sides}>")?;
                if let Some(camera) = self.frame.insets.get(*index as usize) {
                    self.view(camera, size, false)?;
                }
                writeln!(self.out, "</svg>")?;
            }
        }
        writeln!(self.out, "</g>")
    }
}

/// A path's `d` attribute. Straight curves become lines, which editors handle better.
fn outline(points: &[DVec3], view: &View, most: usize) -> Result<String, fmt::Error> {
    let mut out = Bounded { text: String::new(), most };
    for subpath in cubic::subpaths(points) {
        let start = view.place(subpath[0][0]);
        write!(out, "M{} {}", Short(start.x), Short(start.y))?;
        for curve in subpath {
            let [from, first, second, to] = curve.map(|point| view.place(point));
            let near = |handle: DVec2, share| handle.distance(from.lerp(to, share)) < 1e-3;
            let straight = near(first, 1.0 / 3.0) && near(second, 2.0 / 3.0);
            let (command, places) = if straight { ('L', &[to][..]) } else { ('C', &[first, second, to][..]) };
            for (index, place) in places.iter().enumerate() {
                write!(out, "{}{} {}", if index == 0 { command } else { ' ' }, Short(place.x), Short(place.y))?;
            }
        }
        if cubic::coincide(subpath[0][0], subpath[subpath.len() - 1][3]) {
            out.write_char('Z')?;
        }
    }
    Ok(out.text)
}

#[test]
fn a_document_one_byte_over_the_limit_is_refused_whatever_fills_it() {
    use crate::draw::tests::harness::{SIZE, any_frame};

    for frame in (0..40).map(|seed| any_frame(seed, 1)) {
        let whole = svg(&frame, SIZE).unwrap();
        assert_eq!(svg_within(&frame, SIZE, whole.len()).unwrap(), whole);
        for most in [whole.len() - 1, whole.len() * 3 / 4, 10] {
            let refusal = svg_within(&frame, SIZE, most).unwrap_err().to_string();
            assert!(refusal.contains(&format!("over the limit of {most} bytes")), "{refusal}");
        }
    }
}
