//! Whole numbers that change from frame to frame, stored as what a prediction misses.
//!
//! The prediction holds the value, the speed or the acceleration: whichever missed least of late.
//! Both sides keep that score, so the choice is never stored. Smooth motion then costs the noise
//! of rounding, two or three bits a number.

use super::Error;
use super::column::{Column, Sink, Source};
use super::limit::weight;

/// A number's value, speed and acceleration.
type Cell = [i64; 3];

/// Rows of `LANES` numbers, such as points of three coordinates.
#[derive(Default)]
pub struct Track<const LANES: usize> {
    /// Lane after lane.
    cells: Vec<Cell>,
    /// The bits that each of the three predictions missed by, fading with age.
    scores: [u32; 3],
    has_speed: bool,
}

impl<const LANES: usize> Track<LANES> {
    pub const ROW_WEIGHT: u64 = LANES as u64 * weight::TRACKED_NUMBER;

    pub fn start(rows: &[[i64; LANES]]) -> Self {
        let mut cells = Vec::with_capacity(rows.len() * LANES);
        (0..LANES).for_each(|lane| cells.extend(rows.iter().map(|row| [row[lane], 0, 0])));
        Self { cells, scores: [0; 3], has_speed: false }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.cells.len() / LANES
    }

    #[inline]
    pub fn row(&self, index: usize) -> [i64; LANES] {
        std::array::from_fn(|lane| self.cells[lane * self.len() + index][0])
    }

    /// There must be as many rows as the track has.
    #[inline]
    pub fn write(&mut self, rows: &[[i64; LANES]], column: Column, sink: &mut Sink) {
        let (mut update, mut moving) = (self.begin(), 0);
        for lane in 0..LANES {
            let cells = &mut self.cells[lane * rows.len()..][..rows.len()];
            if cells.iter().zip(rows).all(|(cell, row)| cell[0] == row[lane] && cell[1] | cell[2] == 0) {
                continue;
            }
            moving |= 1 << lane;
            for (cell, row) in cells.iter_mut().zip(rows) {
                sink.signed(column.lane(lane), row[lane].wrapping_sub(update.predict(cell)));
                update.advance(cell, row[lane]);
            }
        }
        sink.unsigned(Column::LANES, moving);
        self.end(&update);
    }

    #[inline]
    pub fn read(&mut self, column: Column, source: &mut Source) -> Result<(), Error> {
        let (mut update, count) = (self.begin(), self.len());
        let moving = source.unsigned(Column::LANES)?;
        for lane in (0..LANES).filter(|lane| moving >> lane & 1 == 1) {
            for cell in &mut self.cells[lane * count..][..count] {
                let value = source.signed(column.lane(lane))?.wrapping_add(update.predict(cell));
                update.advance(cell, value);
            }
        }
        self.end(&update);
        Ok(())
    }

    #[inline]
    fn begin(&self) -> Update {
        let [held, steady, curved] = self.scores;
        let uses_acceleration = curved <= steady.min(held);
        let mask = |on: bool| -i64::from(on);
        Update {
            speed: mask(uses_acceleration || steady <= held),
            acceleration: mask(uses_acceleration),
            has_speed: mask(self.has_speed),
            misses: [0; 3],
        }
    }

    #[inline]
    fn end(&mut self, update: &Update) {
        for (score, bits) in self.scores.iter_mut().zip(update.misses) {
            *score = (*score - *score / 8).saturating_add(bits.saturating_mul(8));
        }
        self.has_speed = true;
    }
}

/// One frame's step along a track. The first three fields are masks.
struct Update {
    speed: i64,
    acceleration: i64,
    has_speed: i64,
    misses: [u32; 3],
}

impl Update {
    #[inline]
    fn predict(&self, &[value, speed, acceleration]: &Cell) -> i64 {
        value.wrapping_add(speed & self.speed).wrapping_add(acceleration & self.acceleration)
    }

    #[inline]
    fn advance(&mut self, cell: &mut Cell, value: i64) {
        let speed = value.wrapping_sub(cell[0]);
        let acceleration = speed.wrapping_sub(cell[1]);
        let [held, steady, curved] = &mut self.misses;
        *held = held.wrapping_add(bits(speed));
        *steady = steady.wrapping_add(bits(acceleration));
        *curved = curved.wrapping_add(bits(acceleration.wrapping_sub(cell[2])));
        *cell = [value, speed, acceleration & self.has_speed];
    }
}

/// About what a number costs to store.
#[inline]
pub fn bits(value: i64) -> u32 {
    (value.unsigned_abs() << 1 | 1).ilog2()
}
