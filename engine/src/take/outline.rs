//! A shape's points, without those that follow from the others.
//!
//! Of a curve's four points, the first is mostly the last curve's end, and a straight curve's
//! handles say nothing. Flags record such ties, and only the *free* points are rounded and stored.
//! So ends that met still meet, whatever the rounding does.

use glam::DVec3;

use super::Error;
use super::column::{Column, Sink, Source};
use super::grid::Grid;
use super::track::bits;
use crate::geometry::cubic;

/// The curve starts where the last one ended.
const JOINED: u8 = 1;
/// It ends where its subpath began.
const CLOSES: u8 = 2;
const STRAIGHT: u8 = 4;
/// Its four points are one.
const POINT: u8 = 8;

/// Far below the distance at which two ends count as meeting.
const HARMLESS_STEP: f64 = 1e-9;

pub type Row = [i64; 3];

/// The ties of the curves from index `first` on, and the index of the point where the subpath then under way began.
/// Gives `None` if ends that count as meeting are too far apart to tie, and so rounding could part them.
fn ties(points: &[DVec3], first: usize, grid: Grid) -> Option<(Vec<u8>, usize)> {
    let slack = DVec3::splat(grid.step() / 64.0);
    let near = |a: DVec3, b: DVec3| (a - b).abs().cmple(slack).all();
    let curves = cubic::curves(points);
    let begins = |index: &usize| *index == 0 || !cubic::coincide(curves[index - 1][3], curves[*index][0]);
    let opening = 4 * (0..first).rfind(begins).unwrap_or(0);
    let mut ties = Vec::with_capacity(curves.len() - first);
    // Where ties put the subpath's start and the latest end. Measuring from these, slack never adds up.
    let mut start = points.get(opening).copied().unwrap_or_default();
    let mut end = first.checked_sub(1).map_or(DVec3::NAN, |last| curves[last][3]);
    // The curves before `first` keep the rounding that they had.
    let could_part = first > 0 || grid.step() > HARMLESS_STEP;
    for (index, &[mut a, b, c, mut d]) in curves.iter().enumerate().skip(first) {
        let mut tie = 0;
        if begins(&index) {
            start = a;
        } else if near(end, a) {
            (tie, a) = (JOINED, end);
        } else if could_part {
            return None;
        } else {
            // The reader will not know that the subpath goes on.
            start = a;
        }
        let closes = cubic::coincide(start, d);
        if near(a, d) && near(a, b) && near(a, c) && (!closes || a == start) {
            (tie, d) = (tie | POINT, a);
        } else if closes && near(start, d) {
            (tie, d) = (tie | CLOSES, start);
        } else if closes && could_part {
            return None;
        }
        let line = cubic::line(a, d);
        if near(line[1], b) && near(line[2], c) {
            tie |= STRAIGHT;
        }
        ties.push(tie);
        end = d;
    }
    Some((ties, opening))
}

/// Whether curves with the ties `found` can be stored with the ties `used`.
pub fn allows(found: &[u8], used: &[u8]) -> bool {
    found.len() == used.len()
        && found.iter().zip(used).all(|(found, used)| *found | STRAIGHT == used | STRAIGHT && used & !found == 0)
}

/// The free points, rounded. There is a tie for each of the first curves.
pub fn free_points(points: &[DVec3], ties: &[u8], grid: Grid) -> Vec<Row> {
    let mut rows = Vec::with_capacity(points.len());
    let mut push = |point: DVec3| rows.push([grid.round(point.x), grid.round(point.y), grid.round(point.z)]);
    for (curve, tie) in cubic::curves(points).iter().zip(ties) {
        for (index, unless) in [(0, JOINED), (1, POINT | STRAIGHT), (3, POINT | CLOSES), (2, POINT | STRAIGHT)] {
            if tie & unless == 0 {
                push(curve[index]);
            }
        }
    }
    points[4 * ties.len()..].iter().copied().for_each(push);
    rows
}

/// Undoes [`free_points`], going on from the points that are there. `opening` is as [`ties`] gives it.
pub fn extend(points: &mut Vec<DVec3>, opening: usize, ties: &[u8], rows: impl Iterator<Item = Row>, grid: Grid) {
    let mut free = rows.map(|[x, y, z]| DVec3::new(grid.value(x), grid.value(y), grid.value(z)));
    let mut start = points.get(opening).copied().unwrap_or_default();
    let mut end = points.last().copied().unwrap_or_default();
    for tie in ties {
        let mut next_unless = |flags: u8| if tie & flags == 0 { free.next() } else { None };
        let a = next_unless(JOINED).inspect(|&point| start = point).unwrap_or(end);
        let b = next_unless(POINT | STRAIGHT);
        end = next_unless(POINT | CLOSES).unwrap_or(if tie & POINT == 0 { start } else { a });
        points.extend(match (b, next_unless(POINT | STRAIGHT)) {
            (Some(b), Some(c)) => [a, b, c, end],
            _ => cubic::line(a, end),
        });
    }
    points.extend(free);
}

/// A weighted sum of rows, which wraps as the exact grid needs.
#[inline]
fn sum<const N: usize>(terms: [(i64, Row); N]) -> Row {
    let mut total: Row = [0; 3];
    for (factor, [x, y, z]) in terms {
        let add = |total: i64, value: i64| total.wrapping_add(value.wrapping_mul(factor));
        total = [add(total[0], x), add(total[1], y), add(total[2], z)];
    }
    total
}

/// Predicts each free point from those before it. `visit` is given the point's role (anchor, first
/// handle or second handle) and the prediction, and answers with the point. `loose` points follow the curves.
fn walk<E>(
    ties: &[u8],
    loose: usize,
    smooth: bool,
    mut visit: impl FnMut(usize, Row) -> Result<Row, E>,
) -> Result<(), E> {
    let carry = i64::from(smooth);
    let third = |from: Row, to: Row| sum([(1, to), (-1, from)]).map(|value| value / 3);
    let [mut start, mut end, mut chord, mut heading, mut bend] = [[0; 3]; 5];
    for tie in ties {
        if tie & JOINED == 0 {
            end = visit(0, end)?;
            [start, chord, heading, bend] = [end, [0; 3], [0; 3], [0; 3]];
        }
        let a = end;
        let mut finish = |visit: &mut dyn FnMut(usize, Row) -> Result<Row, E>, predicted| {
            end = if tie & CLOSES == 0 { visit(0, predicted)? } else { start };
            Ok(end)
        };
        if tie & POINT != 0 {
            continue;
        } else if tie & STRAIGHT != 0 {
            let d = finish(&mut visit, sum([(1, a), (carry, chord)]))?;
            [heading, bend] = [third(a, d), [0; 3]];
        } else {
            let b = visit(1, sum([(1, a), (carry, heading)]))?;
            let d = finish(&mut visit, sum([(3, b), (-2, a), (3 * carry, bend)]))?;
            // Exact for the quadratic curves that fonts are made of.
            let c = visit(2, sum([(1, b), (1, third(a, d))]))?;
            [heading, bend] = [sum([(1, d), (-1, c)]), sum([(1, b), (-2, c), (1, d)])];
        }
        chord = sum([(1, end), (-1, a)]);
    }
    for _ in 0..loose {
        let point = visit(0, sum([(1, end), (carry, chord)]))?;
        [chord, end] = [sum([(1, point), (-1, end)]), point];
    }
    Ok(())
}

/// Writes `count` points, as their ties and free points.
pub fn write(count: usize, ties: &[u8], rows: &[Row], sink: &mut Sink) {
    let misses = |smooth: bool, each: &mut dyn FnMut(usize, Row)| {
        let mut rows = rows.iter();
        let Ok(()) = walk::<std::convert::Infallible>(ties, count - 4 * ties.len(), smooth, |role, predicted| {
            let row = rows.next().copied().unwrap_or_default();
            each(role, sum([(1, row), (-1, predicted)]));
            Ok(row)
        });
    };
    let cost = |smooth| {
        let mut cost = 0;
        misses(smooth, &mut |_, [x, y, z]| cost += u64::from(bits(x) + bits(y) + bits(z)));
        cost
    };
    let smooth = cost(true) < cost(false);
    let flat = rows.iter().all(|row| row[2] == 0);
    sink.byte(Column::CURVES, u8::from(smooth) | u8::from(flat) << 1);
    sink.bytes(Column::CURVES).extend(ties);
    misses(smooth, &mut |role, miss| {
        miss[..3 - usize::from(flat)].iter().for_each(|&value| sink.signed(Column::OUTLINE.lane(role), value));
    });
}

/// The ties and the free points of `count` points, which the caller has weighed.
pub fn read(count: usize, is_path: bool, source: &mut Source) -> Result<(Vec<u8>, Vec<Row>), Error> {
    let manner = source.byte(Column::CURVES)?;
    let ties = source.bytes(Column::CURVES, if is_path { count / 4 } else { 0 })?.to_vec();
    let mut rows = Vec::with_capacity(count);
    walk(&ties, count - 4 * ties.len(), manner & 1 != 0, |role, mut row| {
        for value in &mut row[..if manner & 2 == 0 { 3 } else { 2 }] {
            *value = value.wrapping_add(source.signed(Column::OUTLINE.lane(role))?);
        }
        rows.push(row);
        Ok::<_, Error>(row)
    })?;
    Ok((ties, rows))
}

/// A shape's points from `first` on, made ready to store.
pub struct Rounding {
    pub grid: Grid,
    pub ties: Vec<u8>,
    pub opening: usize,
}

impl Rounding {
    /// Picks a grid no coarser than `needed`: `preferred` if that serves. Gives `None` if that would part ends that meet.
    pub fn of_tail(
        points: &[DVec3],
        first: usize,
        is_path: bool,
        needed: Grid,
        preferred: Option<Grid>,
    ) -> Option<Self> {
        let mut grid = if is_path { keeping_headings(&points[first..], needed) } else { needed };
        grid = preferred.filter(|preferred| preferred.serves(grid)).unwrap_or(grid);
        grid = grid.holding(bytemuck::cast_slice(&points[first..]));
        let (ties, opening) = if is_path { ties(points, first / 4, grid)? } else { (Vec::new(), 0) };
        Some(Self { grid, ties, opening })
    }

    /// The same for a whole shape, for which a fine enough grid always does.
    pub fn new(points: &[DVec3], is_path: bool, needed: Grid, preferred: Option<Grid>) -> Self {
        Self::of_tail(points, 0, is_path, needed, preferred)
            .or_else(|| Self::of_tail(points, 0, is_path, needed.min(Grid::within(HARMLESS_STEP)), preferred))
            .expect("no ends part on a harmless grid")
    }
}

/// A stroke's caps and joints magnify the turn that rounding gives to a very short curve.
fn keeping_headings(points: &[DVec3], needed: Grid) -> Grid {
    let sizes = cubic::curves(points).iter().map(|&[a, b, _, d]| (d - a).abs().max((b - a).abs()).max_element());
    let shortest = sizes.filter(|&size| size > needed.step() / 4096.0).fold(f64::INFINITY, f64::min);
    Grid::within(shortest / 64.0).clamp(needed.finer(8), needed)
}
