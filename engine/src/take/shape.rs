//! An actor's shape: an asset if it may last, and else coded against the shape that it replaces.

use std::sync::Arc;

use glam::DVec3;

use super::Error;
use super::asset::{Library, Store};
use super::column::{Column, Sink, Source};
use super::grid::Grid;
use super::limit::weight;
use super::look::{Before, Mode};
use super::outline::{self, Rounding};
use super::track::Track;
use crate::geometry::{Shape, Topology};

/// Lasting shapes are stored this many bits finer than they need be. It spares storing them again
/// at each small zoom, and keeps shared edges together.
pub const SPARE_BITS: u16 = 3;
/// How far along a trail to look for where its successor begins.
const MOST_DROPPED: usize = 256;

fn is_path(topology: &Topology) -> bool {
    matches!(topology, Topology::Path)
}

fn weight_of(count: usize) -> u64 {
    weight::SHAPE + count as u64 * weight::POINT
}

/// Writes the points from `first` on, by themselves. Gives the free points.
pub fn write_points(points: &[DVec3], first: usize, rounding: &Rounding, sink: &mut Sink) -> Vec<outline::Row> {
    let rows = outline::free_points(&points[first..], &rounding.ties, rounding.grid);
    sink.weight += weight_of(points.len());
    sink.count(points.len() - first);
    rounding.grid.write(sink);
    outline::write(points.len() - first, &rounding.ties, &rows, sink);
    rows
}

pub struct Decoded {
    pub points: Vec<DVec3>,
    grid: Grid,
    ties: Vec<u8>,
    rows: Vec<outline::Row>,
}

/// Reads the points that follow `kept`.
pub fn read_points(topology: &Topology, kept: &[DVec3], opening: usize, source: &mut Source) -> Result<Decoded, Error> {
    let count = source.count()?;
    source.weigh(1, weight_of(kept.len() + count))?;
    let grid = Grid::read(source)?;
    let (ties, rows) = outline::read(count, is_path(topology), source)?;
    let mut points = Vec::with_capacity(kept.len() + count);
    points.extend(kept);
    outline::extend(&mut points, opening, &ties, rows.iter().copied(), grid);
    Ok(Decoded { points, grid, ties, rows })
}

/// If `new` is mostly a stretch of `old` with more at its end: where that stretch starts, and its length.
fn growth(old: &Shape, new: &Shape) -> Option<(usize, usize)> {
    let unit = match (old.topology(), new.topology()) {
        (Topology::Path, Topology::Path) => 4,
        (Topology::Dots, Topology::Dots) => 1,
        _ => return None,
    };
    let (old, new) = (old.points(), new.points());
    let least = (new.len() / 2).max(16);
    let first = if old.len() == new.len() { unit } else { 0 };
    (first..=MOST_DROPPED.min(old.len().checked_sub(least)?)).step_by(unit).find_map(|dropped| {
        let same = old[dropped..].iter().zip(new).take_while(|(old, new)| old == new).count();
        (same >= least).then_some((dropped, same - same % unit))
    })
}

/// What both sides remember of an actor's shape.
#[derive(Default)]
pub struct ShapeMemory {
    /// No point was rounded more coarsely.
    grid: Grid,
    changing: Option<Box<(Vec<u8>, Track<3>)>>,
}

impl ShapeMemory {
    /// The memory for another use of the same stored shape.
    pub fn shared(&self) -> Self {
        Self { grid: self.grid, changing: None }
    }

    pub fn write(
        &mut self,
        shape: &Shape,
        before: Before<Shape>,
        needed: Grid,
        store: &mut Store,
        sink: &mut Sink,
    ) -> Mode {
        let same = before.value == Some(shape);
        let known = before.value.filter(|_| before.known && self.grid <= needed);
        if same && known.is_some() {
            return Mode::Kept;
        }
        let lively = before.stepped && before.value.is_some() && !same;
        if lively
            && !store.has_shape(shape, needed)
            && let Some(mode) = self.write_change(shape, known, needed, store, sink)
        {
            return mode;
        }
        *self = Self { grid: store.shape(shape, needed, sink), changing: None };
        Mode::Set
    }

    /// Writes nothing if the shape is better made an asset, since it has been seen before.
    fn write_change(
        &mut self,
        shape: &Shape,
        known: Option<&Shape>,
        needed: Grid,
        store: &mut Store,
        sink: &mut Sink,
    ) -> Option<Mode> {
        let (points, is_path) = (shape.points(), is_path(shape.topology()));
        let age = store.sight(shape);
        if age == Some(0) {
            return None;
        }
        if let Some((dropped, kept)) = known.and_then(|old| growth(old, shape))
            && let Some(rounding) = Rounding::of_tail(points, kept, is_path, self.grid, None)
        {
            [dropped, kept, rounding.opening].into_iter().for_each(|count| sink.count(count));
            write_points(points, kept, &rounding, sink);
            self.changing = None;
            return Some(Mode::Grow);
        }
        let rounding = Rounding::new(points, is_path, needed, self.changing.as_ref().map(|_| self.grid));
        if let Some((ties, track)) = self.changing.as_deref_mut()
            && known.is_some_and(|old| old.points().len() == points.len() && old.topology() == shape.topology())
            && rounding.grid == self.grid
            && outline::allows(&rounding.ties, ties)
        {
            sink.weight += weight_of(points.len());
            track.write(&outline::free_points(points, ties, self.grid), Column::POINT, sink);
            return Some(Mode::Follow);
        }
        if age.is_some() {
            return None;
        }
        store.topology(shape, sink);
        let rows = write_points(points, 0, &rounding, sink);
        sink.weight += rows.len() as u64 * Track::<3>::ROW_WEIGHT;
        *self = Self { grid: rounding.grid, changing: Some(Box::new((rounding.ties, Track::start(&rows)))) };
        Some(Mode::Start)
    }

    pub fn read(
        &mut self,
        mode: Mode,
        old: &Shape,
        library: &mut Library,
        source: &mut Source,
    ) -> Result<Arc<Shape>, Error> {
        const UNFOUNDED: Error = Error::Damaged("a shape follows one that is not there");
        let changing = self.changing.take();
        match mode {
            Mode::Kept | Mode::Set => library.shape(source),
            Mode::Start => {
                let (shape, Decoded { grid, ties, rows, .. }) = library.read_shape(source)?;
                source.weigh(rows.len(), Track::<3>::ROW_WEIGHT)?;
                *self = Self { grid, changing: Some(Box::new((ties, Track::start(&rows)))) };
                Ok(shape)
            }
            Mode::Follow => {
                let (ties, track) = &mut **self.changing.insert(changing.ok_or(UNFOUNDED)?);
                source.weigh(1, weight_of(old.points().len()))?;
                track.read(Column::POINT, source)?;
                let mut points = Vec::with_capacity(old.points().len());
                outline::extend(&mut points, 0, ties, (0..track.len()).map(|index| track.row(index)), self.grid);
                Ok(Shape::new(old.topology().clone(), points))
            }
            Mode::Grow => {
                let [dropped, kept, opening] = [source.count()?, source.count()?, source.count()?];
                let grows = matches!(old.topology(), Topology::Path | Topology::Dots);
                let kept = old.points().get(dropped..dropped + kept).filter(|_| grows).ok_or(UNFOUNDED)?;
                Ok(Shape::new(old.topology().clone(), read_points(old.topology(), kept, opening, source)?.points))
            }
        }
    }
}
