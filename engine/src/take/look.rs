//! A look, as the parts in which it differs from the actor's last one.
//!
//! A part that changes in a stepped moment is *lively*: it is likely to change in the next frame
//! too, so it is rounded as coarsely as allowed and followed by a track. Any other part may stay
//! for long, and gets bits to spare.

use std::sync::{Arc, LazyLock};

use glam::{DMat3, DVec3};

use super::Error;
use super::asset::{Library, Store};
use super::column::{Column, Sink, Source};
use super::grid::Grid;
use super::limit::weight;
use super::precision::{self, Need};
use super::shape::ShapeMemory;
use super::style::StyleMemory;
use super::track::Track;
use crate::frame::Look;
use crate::geometry::{Figure, Placed, Portion, Shape, Topology};
use crate::paint::{Resampling, Style, Texture};

/// How a part is coded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Kept,
    /// By itself, or as an asset.
    Set,
    /// By itself, as the start of a track.
    Start,
    /// Against its track.
    Follow,
    /// As a stretch of the last shape, and more points.
    Grow,
}

impl Mode {
    #[inline]
    fn from_bits(bits: u8) -> Self {
        [Self::Kept, Self::Set, Self::Start, Self::Follow].get(usize::from(bits)).copied().unwrap_or(Self::Grow)
    }
}

const HAS_MORPH: u8 = 4;
const NEW_PORTION: u8 = 8;
const NEW_TEXTURE: u8 = 16;
/// The two bits from this one are the mode of a lively portion.
const PORTION_MODE: u8 = 5;

/// What a new actor's look is a change of.
pub static BLANK: LazyLock<Look> =
    LazyLock::new(|| Look::new(Figure::new(Shape::new(Topology::Path, [])), Style::default()));

/// What a value was in the last moment.
pub struct Before<'a, T> {
    pub value: Option<&'a T>,
    /// The reader has it too, as it has not in a key moment.
    pub known: bool,
    pub stepped: bool,
}

impl<'a, T> Before<'a, T> {
    #[inline]
    pub fn part<U>(&self, part: impl FnOnce(&'a T) -> Option<&'a U>) -> Before<'a, U> {
        Before { value: self.value.and_then(part), known: self.known, stepped: self.stepped }
    }

    #[inline]
    fn known(&self) -> Option<&'a T> {
        self.value.filter(|_| self.known)
    }
}

#[inline]
fn same_style(a: &Arc<Style>, b: &Arc<Style>) -> bool {
    Arc::ptr_eq(a, b) || a == b
}

#[inline]
pub fn same_look(a: &Look, b: &Look) -> bool {
    a.figure.base.matrix.translation == b.figure.base.matrix.translation
        && a.figure == b.figure
        && same_style(&a.style, &b.style)
        && a.texture == b.texture
}

/// The shift or the linear part of a matrix, or the ends of a portion.
#[derive(Default)]
struct Numbers<const N: usize> {
    grid: Grid,
    track: Track<N>,
}

impl<const N: usize> Numbers<N> {
    /// Enough that edges which met still show no seam.
    const SPARE_BITS: u16 = 8;

    fn shared(&self) -> Self {
        Self { grid: self.grid, track: Track::default() }
    }

    #[inline]
    fn write(
        &mut self,
        values: &[f64; N],
        before: Before<[f64; N]>,
        needed: Grid,
        column: Column,
        sink: &mut Sink,
    ) -> Mode {
        let same = before.value == Some(values);
        if same && before.known && self.grid <= needed {
            return Mode::Kept;
        }
        let lively = before.stepped && before.value.is_some() && !same;
        let follows =
            lively && self.track.len() > 0 && self.grid.serves(needed) && self.grid.holding(values) == self.grid;
        if !follows {
            self.grid = needed.finer(if lively { 0 } else { Self::SPARE_BITS }).holding(values);
        }
        let row = [std::array::from_fn(|lane| self.grid.round(values[lane]))];
        if follows {
            self.track.write(&row, column, sink);
            return Mode::Follow;
        }
        self.grid.write(sink);
        row[0].iter().for_each(|&value| sink.signed(Column::FRESH, value));
        self.track = if lively { Track::start(&row) } else { Track::default() };
        if lively { Mode::Start } else { Mode::Set }
    }

    #[inline]
    fn read(&mut self, mode: Mode, column: Column, source: &mut Source) -> Result<[f64; N], Error> {
        let mut row = [0; N];
        if mode == Mode::Follow {
            if self.track.len() == 0 {
                return Err(Error::Damaged("a matrix follows nothing"));
            }
            self.track.read(column, source)?;
            row = self.track.row(0);
        } else {
            self.grid = Grid::read(source)?;
            for value in &mut row {
                *value = source.signed(Column::FRESH)?;
            }
            self.track = if mode == Mode::Start { Track::start(&[row]) } else { Track::default() };
        }
        Ok(std::array::from_fn(|lane| self.grid.value(row[lane])))
    }
}

#[derive(Default)]
struct PlacedMemory {
    shift: Numbers<3>,
    linear: Numbers<9>,
    shape: ShapeMemory,
}

impl PlacedMemory {
    #[inline]
    fn write(&mut self, placed: &Placed, before: Before<Placed>, need: Need, store: &mut Store, sink: &mut Sink) {
        let Placed { shape, matrix } = placed;
        let shifts = before.part(|old| Some(old.matrix.translation.as_ref()));
        let shift = self.shift.write(matrix.translation.as_ref(), shifts, Grid::within(need.step), Column::SHIFT, sink);
        let place = sink.reserve_mode();
        let mut modes = shift as u8;
        let only_shifted = |old: &Placed| Arc::ptr_eq(&old.shape, shape) && old.matrix.matrix3 == matrix.matrix3;
        if !(need.as_before && before.known().is_some_and(only_shifted)) {
            let (linears, needed) = (before.part(|old| Some(old.matrix.matrix3.as_ref())), need.for_linear(shape));
            modes |= (self.linear.write(matrix.matrix3.as_ref(), linears, needed, Column::LINEAR, sink) as u8) << 2;
            let (shapes, needed) = (before.part(|old| Some(&*old.shape)), need.for_shape(precision::stretch(placed)));
            modes |= (self.shape.write(shape, shapes, needed, store, sink) as u8) << 4;
        }
        sink.set_mode(place, modes);
    }

    #[inline]
    fn read(&mut self, placed: &mut Placed, library: &mut Library, source: &mut Source) -> Result<(), Error> {
        let modes = source.byte(Column::MODES)?;
        if modes & 3 != 0 {
            let shift = self.shift.read(Mode::from_bits(modes & 3), Column::SHIFT, source)?;
            placed.matrix.translation = DVec3::from_array(shift);
        }
        if modes >> 2 & 3 != 0 {
            let linear = self.linear.read(Mode::from_bits(modes >> 2 & 3), Column::LINEAR, source)?;
            placed.matrix.matrix3 = DMat3::from_cols_array(&linear);
        }
        if modes >> 4 != 0 {
            placed.shape = self.shape.read(Mode::from_bits(modes >> 4), &placed.shape, library, source)?;
        }
        Ok(())
    }

    fn shared(&self) -> Self {
        Self { shift: self.shift.shared(), linear: self.linear.shared(), shape: self.shape.shared() }
    }
}

/// What both sides remember of a look, beside the look itself.
#[derive(Default)]
pub struct LookMemory {
    base: PlacedMemory,
    morph: Option<Box<PlacedMemory>>,
    portion: Option<Box<Numbers<2>>>,
    style: StyleMemory,
}

impl LookMemory {
    /// The memory for a copy of the look.
    pub fn shared(&self) -> Self {
        let morph = self.morph.as_ref().map(|morph| Box::new(morph.shared()));
        let portion = self.portion.as_ref().map(|portion| Box::new(portion.shared()));
        Self { base: self.base.shared(), morph, portion, style: StyleMemory::default() }
    }

    #[inline]
    pub fn write(&mut self, look: &Look, before: Before<Look>, mut need: Need, store: &mut Store, sink: &mut Sink) {
        let Look { figure, style, texture } = look;
        let (place, mut modes) = (sink.reserve_mode(), 0);
        sink.weight += weight::LOOK;
        if let Some(morph) = &figure.morph {
            modes |= HAS_MORPH;
            sink.weight += weight::MORPH;
            need = Need { step: need.step / 2.0, as_before: false, ..need };
            self.morph.get_or_insert_default().write(
                morph,
                before.part(|old| old.figure.morph.as_ref()),
                need,
                store,
                sink,
            );
        } else {
            self.morph = None;
        }
        self.base.write(&figure.base, before.part(|old| Some(&old.figure.base)), need, store, sink);
        let changed = before.value.map(|old| !same_style(&old.style, style));
        if changed != Some(false) || !before.known {
            modes |= self.style.write(style, before.stepped && changed == Some(true), store, sink) as u8;
        }
        modes |= self.write_portion(figure, before.part(|old| Some(&old.figure)), need, sink);
        if texture.as_ref() != before.known().and_then(|old| old.texture.as_ref()) {
            modes |= NEW_TEXTURE;
            write_texture(texture.as_ref(), store, sink);
        }
        sink.set_mode(place, modes);
    }

    /// Gives its bits of the look's modes.
    #[inline]
    fn write_portion(&mut self, figure: &Figure, before: Before<Figure>, need: Need, sink: &mut Sink) -> u8 {
        if let Some(old) = before.value.filter(|old| before.stepped && old.shown != figure.shown)
            && let (Topology::Path, None, curves @ 1.0..) = (figure.topology(), &figure.morph, curve_count(figure))
        {
            // Counted in curves, an end that lies on an anchor stays there.
            let [old, new] = [old.shown, figure.shown].map(|shown| [shown.start * curves, shown.end * curves]);
            let (before, needed) =
                (Before { value: Some(&old), known: false, stepped: true }, need.for_portion(&figure.base));
            let mode = self.portion.get_or_insert_default().write(&new, before, needed, Column::POINT, sink);
            return (mode as u8) << PORTION_MODE;
        }
        // A rounded portion that comes to rest is made exact, which serves any later zoom.
        if self.portion.take().is_none() && figure.shown == before.known().map_or(Portion::WHOLE, |old| old.shown) {
            return 0;
        }
        sink.plain(&figure.shown);
        NEW_PORTION
    }

    #[inline]
    pub fn read(&mut self, look: &mut Look, library: &mut Library, source: &mut Source) -> Result<(), Error> {
        let modes = source.byte(Column::MODES)?;
        source.weigh(1, weight::LOOK)?;
        if modes & HAS_MORPH != 0 {
            source.weigh(1, weight::MORPH)?;
            let morph = look.figure.morph.get_or_insert_with(|| BLANK.figure.base.clone());
            self.morph.get_or_insert_default().read(morph, library, source)?;
        } else if look.figure.morph.is_some() {
            (self.morph, look.figure.morph) = (None, None);
        }
        self.base.read(&mut look.figure.base, library, source)?;
        if modes & 3 != 0 {
            look.style = self.style.read(Mode::from_bits(modes & 3), library, source)?;
        }
        if modes & NEW_PORTION != 0 {
            (self.portion, look.figure.shown) = (None, source.plain()?);
        } else if modes >> PORTION_MODE & 3 != 0 {
            let mode = Mode::from_bits(modes >> PORTION_MODE & 3);
            let ends = self.portion.get_or_insert_default().read(mode, Column::POINT, source)?;
            let [start, end] = ends.map(|end| end / curve_count(&look.figure).max(1.0));
            look.figure.shown = Portion { start, end };
        }
        if modes & NEW_TEXTURE != 0 {
            look.texture = match source.plain()? {
                Shows::Nothing => None,
                Shows::Inset(index) => Some(Texture::Inset(index)),
                Shows::Image(resampling) => Some(Texture::Image(library.image(source)?, resampling)),
            };
        }
        Ok(())
    }
}

fn curve_count(figure: &Figure) -> f64 {
    (figure.base.shape.points().len() / 4) as f64
}

/// A texture without its image.
#[derive(serde::Serialize, serde::Deserialize)]
enum Shows {
    Nothing,
    Inset(u32),
    Image(Resampling),
}

fn write_texture(texture: Option<&Texture>, store: &mut Store, sink: &mut Sink) {
    match texture {
        None => sink.plain(&Shows::Nothing),
        Some(Texture::Inset(index)) => sink.plain(&Shows::Inset(*index)),
        Some(Texture::Image(image, resampling)) => {
            sink.plain(&Shows::Image(*resampling));
            store.image(image, sink);
        }
    }
}
