//! A moment, as what changed since the last: its cameras, who is in the cast, and their poses.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::asset::{Library, Store};
use super::column::{Column, Sink, Source};
use super::grid::Grid;
use super::limit::weight;
use super::look::{BLANK, Before};
use super::pose::{PoseMemory, same_pose};
use super::precision::{self, Need};
use super::{Error, Limit, check};
use crate::moment::{Actor, Moment, Pose, Rig};
use crate::paint::Color;
use crate::time::Time;

const STEPPED: u8 = 1;
const RECAST: u8 = 2;
const NEW_FRAME: u8 = 1;
const NEW_VIEW: u8 = 2;

fn blank_rig() -> Rig {
    Rig { frame: Pose::Still(BLANK.clone()), background: Color::CLEAR, lens: None }
}

pub fn rigs(moment: &Moment) -> impl Iterator<Item = &Rig> {
    [&moment.camera].into_iter().chain(&moment.insets)
}

pub fn poses(moment: &Moment) -> impl Iterator<Item = &Pose> {
    rigs(moment).map(|rig| &rig.frame).chain(moment.actors.iter().map(|actor| &actor.pose))
}

fn same_view(a: &Rig, b: &Rig) -> bool {
    a.background == b.background && a.lens == b.lens
}

/// For each new actor, the old one that it goes on from: the one of its id or, failing that, the
/// one that left its place. So a group that is built anew for each frame is still followed.
fn lineage(old: &[Actor], new: &[Actor]) -> Vec<Option<usize>> {
    // Most plays add or remove a few actors near the front, and need no search for those behind.
    let settled = old.iter().zip(new).take_while(|(old, new)| old.id == new.id).count();
    let places: FxHashMap<u32, usize> = (settled..old.len()).map(|place| (old[place].id, place)).collect();
    let found = new[settled..].iter().map(|actor| places.get(&actor.id).copied());
    let mut lineage: Vec<_> = (0..settled).map(Some).chain(found).collect();
    let mut free = vec![true; old.len()];
    lineage.iter().flatten().for_each(|&place| free[place] = false);
    let mut next = 0;
    for forebear in &mut lineage {
        if forebear.is_none() && free.get_mut(next).is_some_and(std::mem::take) {
            *forebear = Some(next);
        }
        next = forebear.map_or(next, |place| place + 1);
    }
    lineage
}

/// How a moment differs from the last.
pub struct Changes {
    /// `None` if the cast is the same, in the same order.
    lineage: Option<Vec<Option<usize>>>,
    runs: Vec<Range<usize>>,
}

/// The last moment, and what both sides remember of it.
pub struct Cast {
    pub moment: Moment,
    rigs: Vec<PoseMemory>,
    actors: Vec<PoseMemory>,
    /// Every actor was stored finely enough for this grid.
    grid: Grid,
}

impl Default for Cast {
    fn default() -> Self {
        let moment =
            Moment { time: Time::ZERO, stepped: false, camera: blank_rig(), insets: Vec::new(), actors: Vec::new() };
        Self { moment, rigs: Vec::new(), actors: Vec::new(), grid: Grid::EXACT }
    }
}

impl Cast {
    /// `None` if the last moment already gives the same frames.
    pub fn changes(&self, new: &Moment) -> Result<Option<Changes>, Error> {
        let old = &self.moment;
        let same_cast = old.actors.iter().map(|actor| actor.id).eq(new.actors.iter().map(|actor| actor.id));
        if !same_cast {
            check::ids(&new.actors, Error::Invalid)?;
        }
        let mut changes =
            Changes { lineage: (!same_cast).then(|| lineage(&old.actors, &new.actors)), runs: Vec::new() };
        for (place, actor) in new.actors.iter().enumerate() {
            if !changes.forebear(place).is_some_and(|forebear| same_pose(&old.actors[forebear].pose, &actor.pose)) {
                match changes.runs.last_mut() {
                    Some(run) if run.end == place => run.end += 1,
                    _ => changes.runs.push(place..place + 1),
                }
            }
        }
        let same = same_cast
            && changes.runs.is_empty()
            && self.rigs.len() == rigs(new).count()
            && rigs(old).zip(rigs(new)).all(|(old, new)| same_view(old, new) && same_pose(&old.frame, &new.frame))
            && (!(old.stepped || new.stepped) || poses(new).all(|pose| matches!(pose, Pose::Still(_))));
        Ok((!same).then_some(changes))
    }

    /// A `key` moment is written for a reader that starts with it.
    pub fn write(&mut self, new: Moment, mut changes: Changes, key: bool, store: &mut Store, sink: &mut Sink) {
        let grid = precision::grid(&new);
        let need = Need { step: grid.step(), least_stretch: 0.0, as_before: !key && grid >= self.grid };
        if !need.as_before {
            changes.runs = std::iter::once(0..new.actors.len()).filter(|run| !run.is_empty()).collect();
        }
        if key {
            self.rigs.clear();
            self.actors.clear();
        }
        let recast = key || changes.lineage.is_some();
        sink.weight += weight::MOMENT;
        sink.byte(Column::MODES, if new.stepped { STEPPED } else { 0 } | if recast { RECAST } else { 0 });
        self.write_rigs(&new, store, sink);
        if recast {
            self.write_cast(&new.actors, |place| changes.forebear(place).filter(|_| !key), sink);
        }
        sink.count(changes.runs.len());
        let mut done = 0;
        for run in &changes.runs {
            sink.count(run.start - done);
            sink.count(run.len());
            done = run.end;
            for place in run.clone() {
                let value = changes.forebear(place).map(|forebear| &self.moment.actors[forebear].pose);
                let before = Before { value, known: !key, stepped: new.stepped };
                self.actors[place].write(&new.actors[place].pose, before, need, store, sink);
            }
        }
        (self.moment, self.grid) = (new, grid);
    }

    fn write_rigs(&mut self, new: &Moment, store: &mut Store, sink: &mut Sink) {
        let mut old = rigs(&self.moment).take(self.rigs.len());
        sink.count(new.insets.len());
        self.rigs.resize_with(new.insets.len() + 1, PoseMemory::default);
        for (rig, memory) in rigs(new).zip(&mut self.rigs) {
            let old = old.next();
            let new_frame = !old.is_some_and(|old| same_pose(&old.frame, &rig.frame));
            let new_view = !old.is_some_and(|old| same_view(old, rig));
            sink.byte(Column::MODES, if new_frame { NEW_FRAME } else { 0 } | if new_view { NEW_VIEW } else { 0 });
            if new_frame {
                let before = Before { value: old.map(|old| &old.frame), known: true, stepped: new.stepped };
                memory.write(&rig.frame, before, Need::EXACT, store, sink);
            }
            if new_view {
                sink.plain(&(rig.background, &rig.lens));
            }
        }
    }

    /// An actor's mode is 0 if it is new, 1 if it stays, and 2 if it goes on from one of another id.
    fn write_cast(&mut self, actors: &[Actor], forebear: impl Fn(usize) -> Option<usize>, sink: &mut Sink) {
        let mut old = std::mem::replace(&mut self.actors, Vec::with_capacity(actors.len()));
        let mut next = 0;
        sink.count(actors.len());
        for (place, actor) in actors.iter().enumerate() {
            let forebear = forebear(place);
            let renamed = forebear.is_none_or(|forebear| self.moment.actors[forebear].id != actor.id);
            sink.byte(Column::MODES, forebear.map_or(0, |_| 1 + u8::from(renamed)));
            if let Some(forebear) = forebear {
                sink.signed(Column::COUNTS, forebear as i64 - next);
                next = forebear as i64 + 1;
            }
            if renamed {
                sink.relative(Column::IDS, actor.id);
            }
            sink.weight += forebear.map_or(weight::NEW_ACTOR, |_| weight::KEPT_ACTOR);
            self.actors.push(forebear.map_or_else(PoseMemory::default, |forebear| std::mem::take(&mut old[forebear])));
        }
    }

    /// Goes on to the next moment. After an error the cast is of no more use.
    pub fn read(&mut self, time: Time, library: &mut Library, source: &mut Source) -> Result<(), Error> {
        source.weigh(1, weight::MOMENT)?;
        let modes = source.byte(Column::MODES)?;
        (self.moment.time, self.moment.stepped) = (time, modes & STEPPED != 0);
        self.read_rigs(library, source)?;
        if modes & RECAST != 0 {
            self.read_cast(source)?;
        }
        let mut done = 0;
        for _ in 0..source.count()? {
            let start = done + source.count()?;
            done = start + source.count()?;
            let actors = self.moment.actors.get_mut(start..done).filter(|run| !run.is_empty());
            let actors = actors.ok_or(Error::Damaged("a change is to an object that is not there"))?;
            for (actor, memory) in actors.iter_mut().zip(&mut self.actors[start..]) {
                memory.read(&mut actor.pose, library, source)?;
            }
        }
        Ok(())
    }

    fn read_rigs(&mut self, library: &mut Library, source: &mut Source) -> Result<(), Error> {
        let insets = source.count()?;
        Limit::INSETS.check(insets as u64)?;
        self.moment.insets.resize_with(insets, blank_rig);
        self.rigs.resize_with(insets + 1, PoseMemory::default);
        for (rig, memory) in [&mut self.moment.camera].into_iter().chain(&mut self.moment.insets).zip(&mut self.rigs) {
            let modes = source.byte(Column::MODES)?;
            if modes & NEW_FRAME != 0 {
                memory.read(&mut rig.frame, library, source)?;
            }
            if modes & NEW_VIEW != 0 {
                (rig.background, rig.lens) = source.plain()?;
            }
        }
        Ok(())
    }

    fn read_cast(&mut self, source: &mut Source) -> Result<(), Error> {
        let count = source.count()?;
        Limit::OBJECTS.check(count as u64)?;
        let mut old: Vec<_> = self.moment.actors.drain(..).zip(self.actors.drain(..)).map(Some).collect();
        let mut next = 0_i64;
        for _ in 0..count {
            let descent = source.byte(Column::MODES)?;
            source.weigh(1, if descent == 0 { weight::NEW_ACTOR } else { weight::KEPT_ACTOR })?;
            let (mut actor, memory) = if descent == 0 {
                (Actor { id: 0, pose: Pose::Still(BLANK.clone()) }, PoseMemory::default())
            } else {
                let place = next.wrapping_add(source.signed(Column::COUNTS)?);
                next = place.wrapping_add(1);
                let forebear = usize::try_from(place).ok().and_then(|place| old.get_mut(place)?.take());
                forebear.ok_or(Error::Damaged("an object goes on from one that is not there"))?
            };
            if descent != 1 {
                actor.id = source.relative(Column::IDS)?;
            }
            self.moment.actors.push(actor);
            self.actors.push(memory);
        }
        check::ids(&self.moment.actors, Error::Damaged)
    }
}

impl Changes {
    #[inline]
    fn forebear(&self, place: usize) -> Option<usize> {
        self.lineage.as_ref().map_or(Some(place), |lineage| lineage[place])
    }
}
