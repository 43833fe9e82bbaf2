//! A pose: one look, or a tween's two, each a change of a look that the reader has.

use std::sync::Arc;

use super::asset::{Library, Store};
use super::column::{Column, Sink, Source};
use super::limit::weight;
use super::look::{Before, LookMemory, same_look};
use super::precision::Need;
use super::{Error, Limit};
use crate::frame::Look;
use crate::moment::Pose;
use crate::tween::{Step, Timing, Tween};

const MOVING: u8 = 1;
/// The first look is a change of the last tween's second, not of its first.
const ARRIVED: u8 = 2;
/// The second look is a change of the last tween's second, not of the new first.
const SAME_GOAL: u8 = 4;

#[inline]
pub fn same_pose(a: &Pose, b: &Pose) -> bool {
    match (a, b) {
        (Pose::Still(a), Pose::Still(b)) => same_look(a, b),
        (Pose::Moving(a), Pose::Moving(b)) => Arc::ptr_eq(a, b) || a == b,
        _ => false,
    }
}

#[inline]
fn ends(pose: &Pose) -> (&Look, Option<&Look>) {
    match pose {
        Pose::Still(look) => (look, None),
        Pose::Moving(tween) => (&tween.from, Some(&tween.to)),
    }
}

/// What both sides remember of a pose, beside the pose itself.
#[derive(Default)]
pub struct PoseMemory {
    first: LookMemory,
    second: Option<Box<LookMemory>>,
}

impl PoseMemory {
    pub fn write(&mut self, pose: &Pose, before: Before<Pose>, mut need: Need, store: &mut Store, sink: &mut Sink) {
        let (first, mut goal) = (ends(pose).0, self.second.take());
        let (mut old_first, old_goal) = (before.part(|old| Some(ends(old).0)), before.part(|old| ends(old).1));
        let mut modes = 0;
        if let (Some(start), Some(end)) = (old_first.value, old_goal.value)
            && first.figure.base == end.figure.base
            && !same_look(first, start)
            && let Some(memory) = goal.take()
        {
            (modes, self.first, old_first.value) = (ARRIVED, *memory, Some(end));
        }
        let Pose::Moving(tween) = pose else {
            sink.byte(Column::MODES, modes);
            need.as_before &= old_goal.value.is_none();
            return self.first.write(first, old_first, need, store, sink);
        };
        let goal = goal.filter(|_| before.stepped);
        sink.byte(Column::MODES, modes | MOVING | if goal.is_some() { SAME_GOAL } else { 0 });
        sink.weight += weight::TWEEN;
        need = need.for_tween(tween);
        self.first.write(first, old_first, need, store, sink);
        let old_goal =
            if goal.is_some() { old_goal } else { Before { value: Some(first), known: true, stepped: false } };
        let second = self.second.insert(goal.unwrap_or_else(|| Box::new(self.first.shared())));
        second.write(&tween.to, old_goal, need, store, sink);
        write_course(tween, store, sink);
    }

    pub fn read(&mut self, pose: &mut Pose, library: &mut Library, source: &mut Source) -> Result<(), Error> {
        const UNFOUNDED: Error = Error::Damaged("a pose follows a tween that is not there");
        let modes = source.byte(Column::MODES)?;
        if let (0, Pose::Still(look)) = (modes, &mut *pose) {
            return self.first.read(look, library, source);
        }
        let (first, goal) = ends(pose);
        let (mut from, mut goal) = (first.clone(), goal.cloned().zip(self.second.take()));
        if modes & ARRIVED != 0 {
            let (look, memory) = goal.take().ok_or(UNFOUNDED)?;
            (from, self.first) = (look, *memory);
        }
        self.first.read(&mut from, library, source)?;
        if modes & MOVING == 0 {
            *pose = Pose::Still(from);
            return Ok(());
        }
        source.weigh(1, weight::TWEEN)?;
        let (mut to, memory) = match modes & SAME_GOAL {
            0 => (from.clone(), Box::new(self.first.shared())),
            _ => goal.ok_or(UNFOUNDED)?,
        };
        self.second.insert(memory).read(&mut to, library, source)?;
        let (motion, mut timing): (_, Timing) = source.plain()?;
        timing.steps = read_steps(library, source)?;
        *pose = Pose::Moving(Arc::new(Tween { from, to, motion, timing }));
        Ok(())
    }
}

/// Writes the motion and the timing, whose tables are assets.
fn write_course(Tween { motion, timing, .. }: &Tween, store: &mut Store, sink: &mut Sink) {
    sink.plain(&(motion, Timing { steps: Vec::new(), ..*timing }));
    sink.count(timing.steps.len());
    sink.weight += timing.steps.len() as u64 * weight::STEP;
    for step in &timing.steps {
        sink.byte(Column::MODES, matches!(step, Step::Table(_)).into());
        match step {
            Step::Table(table) => store.table(table, sink),
            _ => sink.plain(step),
        }
    }
}

fn read_steps(library: &mut Library, source: &mut Source) -> Result<Vec<Step>, Error> {
    let count = source.count()?;
    Limit::STEPS.check(count as u64)?;
    source.weigh(count, weight::STEP)?;
    let mut step = |_| match source.byte(Column::MODES)? {
        0 => source.plain(),
        _ => library.table(source).map(Step::Table),
    };
    (0..count).map(&mut step).collect()
}
