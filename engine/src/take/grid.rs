//! Rounding to whole multiples of a power of two, which leaves 0, 1 and their like exact.

use super::Error;
use super::column::{Column, Sink, Source};

/// The biased exponent of the step, as an `f64` holds it. Zero keeps every bit of a number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grid(u16);

impl Grid {
    pub const EXACT: Self = Self(0);
    const FINEST: u16 = 200;
    const COARSEST: u16 = 1800;
    /// Adding this rounds a number to a whole one, and leaves it in the sum's low bits.
    const ROUNDER: f64 = (3_u64 << 51) as f64;

    /// The coarsest grid whose step is at most `step`.
    #[inline]
    pub fn within(step: f64) -> Self {
        let exponent = if step > 0.0 { (step.to_bits() >> 52) as u16 } else { 0 };
        if exponent < Self::FINEST { Self::EXACT } else { Self(exponent.min(Self::COARSEST)) }
    }

    #[inline]
    pub fn step(self) -> f64 {
        f64::from_bits(u64::from(self.0) << 52)
    }

    pub fn finer(self, bits: u16) -> Self {
        if self.0 < Self::FINEST + bits { Self::EXACT } else { Self(self.0 - bits) }
    }

    /// Whether to stay on this grid, and keep what was learnt on it, when `needed` would do.
    #[inline]
    pub fn serves(self, needed: Self) -> bool {
        self <= needed && needed.0 - self.0 <= 3
    }

    /// This grid, or the exact one if a value is NaN, infinite or too large for it.
    #[inline]
    pub fn holding(self, values: &[f64]) -> Self {
        let bound = self.step() * (1_u64 << 48) as f64;
        if values.iter().all(|value| value.abs() < bound) { self } else { Self::EXACT }
    }

    #[inline]
    pub fn round(self, value: f64) -> i64 {
        if self == Self::EXACT {
            return value.to_bits() as i64;
        }
        let per_step = f64::from_bits(u64::from(2046 - self.0) << 52);
        (value * per_step + Self::ROUNDER).to_bits().wrapping_sub(Self::ROUNDER.to_bits()) as i64
    }

    #[inline]
    pub fn value(self, rounded: i64) -> f64 {
        if self == Self::EXACT { f64::from_bits(rounded as u64) } else { rounded as f64 * self.step() }
    }

    pub fn write(self, sink: &mut Sink) {
        sink.count(self.0.into());
    }

    pub fn read(source: &mut Source) -> Result<Self, Error> {
        let exponent = source.unsigned(Column::COUNTS)?;
        (exponent <= Self::COARSEST.into()).then_some(Self(exponent as u16)).ok_or(Error::Damaged("a grid is unknown"))
    }
}
