//! What renderers may rely on. A writer checks what it is given, and a reader what it has decoded.

use super::limit::weight;
use super::{Error, Header, Limit, cast};
use crate::frame::Look;
use crate::geometry::{Shape, Topology};
use crate::moment::{Actor, Moment, Pose};
use crate::paint::Texture;
use crate::time::Time;

/// Makes the error for a broken rule: [`Error::Invalid`] or [`Error::Damaged`].
pub type Blame = fn(&'static str) -> Error;

pub const MESH_TOO_LARGE: &str = "a mesh names a vertex that it does not have";

pub fn header(header: Header, blame: Blame) -> Result<(), Error> {
    if header.width == 0 || header.height == 0 || header.fps.is_nan() || header.fps <= 0.0 {
        return Err(blame("its width, height and frame rate must be above zero"));
    }
    picture(header.width, header.height)?;
    Limit::FPS.check(header.fps.ceil() as u64)
}

pub fn picture(width: u32, height: u32) -> Result<(), Error> {
    Limit::SIDE.check(width.max(height).into())?;
    Limit::PIXELS.check(u64::from(width) * u64::from(height))
}

pub fn time(time: Time) -> Result<(), Error> {
    Limit::SECONDS.check(time.0.div_ceil(Time::TICKS_PER_SECOND))
}

pub fn sound(start: Time, gain: f64, blame: Blame) -> Result<(), Error> {
    if gain.is_finite() { time(start) } else { Err(blame("a sound's gain is not a finite number")) }
}

pub fn ids(actors: &[Actor], blame: Blame) -> Result<(), Error> {
    let mut ids: Vec<u32> = actors.iter().map(|actor| actor.id).collect();
    ids.sort_unstable();
    if ids.is_sorted_by(|a, b| a < b) { Ok(()) } else { Err(blame("two objects have the same id")) }
}

/// Gives about the most bytes that a frame of the moment fills.
pub fn moment(moment: &Moment, blame: Blame) -> Result<u64, Error> {
    Limit::OBJECTS.check(moment.actors.len() as u64)?;
    Limit::INSETS.check(moment.insets.len() as u64)?;
    for lens in cast::rigs(moment).filter_map(|rig| rig.lens.as_ref()) {
        Limit::LIGHTS.check(lens.lights.len() as u64)?;
    }
    let mut tally = Tally { points: 0, colors: 0, displays: 0, insets: moment.insets.len(), blame };
    for pose in cast::poses(moment) {
        tally.pose(pose)?;
    }
    Limit::DISPLAYS.check(tally.displays)?;
    Limit::POINTS.check(tally.points)?;
    Limit::COLORS.check(tally.colors)?;
    Ok(moment.actors.len() as u64 * weight::NEW_ACTOR + tally.points * weight::POINT + tally.colors * weight::COLOR)
}

struct Tally {
    points: u64,
    colors: u64,
    displays: u64,
    insets: usize,
    blame: Blame,
}

const UNEVEN_BLEND: &str = "two shapes that blend have different numbers of points";

impl Tally {
    fn pose(&mut self, pose: &Pose) -> Result<(), Error> {
        let tween = match pose {
            Pose::Still(look) => return self.look(look).map(drop),
            Pose::Moving(tween) => tween,
        };
        Limit::STEPS.check(tween.timing.steps.len() as u64)?;
        let even = self.look(&tween.from)? == self.look(&tween.to)?;
        if tween.motion.blends() && !even { Err((self.blame)(UNEVEN_BLEND)) } else { Ok(()) }
    }

    /// Gives the look's number of points.
    #[inline]
    fn look(&mut self, Look { figure, style, texture }: &Look) -> Result<usize, Error> {
        let count = figure.base.shape.points().len();
        if let Some(morph) = &figure.morph {
            if morph.shape.points().len() != count {
                return Err((self.blame)(UNEVEN_BLEND));
            }
            self.points += mesh_size(&morph.shape);
        }
        if matches!(figure.topology(), Topology::Picture) && count != 4 {
            return Err((self.blame)("a picture does not have four corners"));
        }
        match texture {
            Some(Texture::Inset(index)) if *index as usize >= self.insets => {
                return Err((self.blame)("an object shows an inset camera that is not there"));
            }
            Some(Texture::Inset(_)) => self.displays += 1,
            Some(Texture::Image(image, _)) => picture(image.width(), image.height())?,
            None => {}
        }
        self.points += count as u64 + mesh_size(&figure.base.shape);
        let paints = [&style.fill, &style.stroke.paint, &style.back_stroke.paint];
        self.colors += paints.iter().map(|paint| paint.stops().len() as u64).sum::<u64>();
        Ok(count)
    }
}

/// A mesh's triangles, and whatever else it lists beyond the shape's own points.
#[inline]
fn mesh_size(shape: &Shape) -> u64 {
    let Topology::Mesh(mesh) = shape.topology() else { return 0 };
    (mesh.triangles.len() + mesh.uvs.len().max(mesh.twins.len()).saturating_sub(shape.points().len())) as u64
}
