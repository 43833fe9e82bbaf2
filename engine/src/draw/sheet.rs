//! What a layer showed last, and what a new frame changes in it.
//!
//! With many small objects the cost is that of fetching them from memory, so each is visited once:
//! compared, outlined and added to the damage while it is in the cache.

use std::sync::Arc;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::budget::{Budget, Meter};
use super::drawing::Drawing;
use super::ink::Ink;
use super::inset::Inset;
use super::picture::{Mapping, Reductions};
use super::prefetch::{AHEAD, prefetch, prefetch_all, prefetch_line};
use super::view::View;
use super::{Damage, Layer, Rect, space, threads};
use crate::frame::{Frame, Look, Object};
use crate::geometry::Placed;
use crate::paint::{Color, Texture};

/// A frame that has taken this many steps of outlining is worth waking other threads for.
const STEPS_FOR_THREADS: u64 = 20_000;
/// Into how many jobs the objects are then shared out.
const JOBS: usize = 64;

#[derive(Default)]
struct Entry {
    /// What `drawing` shows, unless the view has moved.
    look: Option<Look>,
    drawing: Drawing,
    /// What `drawing` took of the budget. It takes as much in each frame that keeps it.
    steps: u64,
    inset: Option<Box<Inset>>,
}

impl Entry {
    fn shows(&self, look: &Look) -> bool {
        self.look.as_ref().is_some_and(|kept| {
            let same_style = || Arc::ptr_eq(&kept.style, &look.style) || kept.style == look.style;
            kept.figure == look.figure && kept.texture == look.texture && same_style()
        })
    }

    /// Adds to the damage where the old drawing and the new one may differ.
    fn redraw(&mut self, look: &Look, texture: Option<Ink>, view: &View, damage: &mut Damage, meter: &mut Meter) {
        let before = meter.spent();
        let stays = |kept: &Look| kept.figure.base.matrix == look.figure.base.matrix && look.figure.morph.is_none();
        if self.drawing.is_long() && self.look.as_ref().is_some_and(stays) {
            // It may be a path that is being drawn, of which only the end changes.
            let old = std::mem::take(&mut self.drawing);
            self.drawing.add_look(look, texture, view, meter);
            damage.add_difference(&old, &self.drawing);
        } else {
            damage.add(&self.drawing);
            self.drawing.clear();
            self.drawing.add_look(look, texture, view, meter);
            damage.add(&self.drawing);
        }
        self.steps = meter.spent() - before;
        match &mut self.look {
            Some(kept) if differ_only_in_place(kept, look) => {
                // A clone would count references, and atomic operations cost as much as a small outline.
                (kept.figure.base.matrix, kept.figure.shown) = (look.figure.base.matrix, look.figure.shown);
                if let (Some(kept), Some(morph)) = (&mut kept.figure.morph, &look.figure.morph) {
                    kept.matrix = morph.matrix;
                }
            }
            kept => *kept = Some(look.clone()),
        }
    }
}

/// Brings the objects with no texture up to date, until outlining has taken more steps than
/// `patience`. Returns how many entries it got through.
fn update_all(
    entries: &mut [Entry],
    looks: &[&Look],
    (view, moved): (&View, bool),
    damage: &mut Damage,
    meter: &mut Meter,
    patience: u64,
) -> usize {
    let mut steps = 0;
    for (index, look) in looks.iter().enumerate().filter(|(_, look)| look.texture.is_none()) {
        if steps > patience {
            return index;
        } else if !meter.spend(1) {
            break;
        } else if !moved && entries[index].shows(look) {
            meter.spend(entries[index].steps);
            continue;
        }
        prefetch_after(index, entries, looks);
        entries[index].redraw(look, None, view, damage, meter);
        steps = steps.saturating_add(entries[index].steps);
    }
    looks.len()
}

/// Each pointer is followed only once what holds it has had time to arrive.
#[inline(always)]
fn prefetch_after(index: usize, entries: &[Entry], looks: &[&Look]) {
    let after = |distance| entries.get(index + distance).zip(looks.get(index + distance));
    if let Some((entry, look)) = after(2 * AHEAD) {
        prefetch_all(entry);
        prefetch_all(*look);
    }
    if let Some((entry, look)) = after(AHEAD) {
        entry.drawing.prefetch();
        prefetch_all(&*look.style);
        placements(look).for_each(|placed| prefetch_all(&*placed.shape));
    }
    if let Some((_, look)) = after(AHEAD / 2) {
        placements(look).for_each(|placed| prefetch(placed.shape.points()));
    }
}

fn placements(look: &Look) -> impl Iterator<Item = &Placed> {
    std::iter::once(&look.figure.base).chain(&look.figure.morph)
}

fn differ_only_in_place(one: &Look, other: &Look) -> bool {
    let shape = |placed: &Placed| Arc::as_ptr(&placed.shape);
    let shapes = |look: &Look| (shape(&look.figure.base), look.figure.morph.as_ref().map(shape));
    shapes(one) == shapes(other) && Arc::ptr_eq(&one.style, &other.style) && one.texture == other.texture
}

#[derive(Default)]
pub struct Sheet {
    view: Option<View>,
    background: Option<(Rect, Color)>,
    backdrop: Drawing,
    /// Of the object that each entry stands for.
    ids: Vec<u32>,
    entries: Vec<Entry>,
    reductions: Reductions,
}

impl Sheet {
    /// From back to front.
    pub fn drawings(&self) -> impl Iterator<Item = &Drawing> + Clone {
        let own = self.entries.iter().enumerate().map(|(index, entry)| {
            self.entries.get(index + 5 * AHEAD).inspect(|later| prefetch(&later.drawing));
            self.entries.get(index + 2 * AHEAD).inspect(|later| later.drawing.prefetch_pieces());
            &entry.drawing
        });
        std::iter::once(&self.backdrop).chain(own)
    }

    /// Brings the drawings up to date, and adds the old and new footprints of those that changed.
    /// If the budget runs out, the sheet is of no further use.
    pub fn update(&mut self, layer: &Layer, background: Color, damage: &mut Damage, threaded: bool, budget: &Budget) {
        let (area, meter) = (layer.area.intersection(Rect::of_size(damage.size())), &mut budget.meter());
        if self.background.replace((area, background)) != Some((area, background)) {
            damage.add(&self.backdrop);
            self.backdrop.clear();
            if !area.is_empty() {
                self.backdrop.add_rectangle(area, background, meter);
            }
            damage.add(&self.backdrop);
        }
        let view = View::new(&layer.frame.camera, layer.area).filter(|_| !area.is_empty());
        let view = view.map(|view| view.cut_to(area));
        let moved = std::mem::replace(&mut self.view, view) != view;
        let flat = |object: &&Object| view.is_some() && (layer.frame.camera.lens.is_none() || space::is_flat(object));
        let count = layer.frame.objects.len();
        let (mut ids, mut looks, mut textured) = (Vec::with_capacity(count), Vec::with_capacity(count), Vec::new());
        for Object { id, look } in layer.frame.objects.iter().filter(flat) {
            prefetch_line(std::ptr::from_ref(id).wrapping_byte_add(4 * AHEAD * size_of::<Object>()));
            textured.extend(look.texture.as_ref().map(|texture| (looks.len(), texture)));
            ids.push(*id);
            looks.push(look);
        }
        self.rearrange(ids, damage);
        let Some(view) = &view else { return };

        for (index, texture) in textured {
            if !meter.spend(1) {
                return;
            }
            let (entry, look) = (&mut self.entries[index], looks[index]);
            let same = !moved && entry.shows(look);
            let (ink, changed) = match texture {
                Texture::Inset(camera) => inset_ink(entry, layer.frame, *camera, look, view, threaded, budget),
                Texture::Image(..) if same => (None, false),
                Texture::Image(image, resampling) => {
                    let (mapping, tint) = (corners(look, view).and_then(Mapping::new), look.style.fill.stretched(0, 1));
                    let picture =
                        mapping.and_then(|mapping| self.reductions.picture(image, &mapping, *resampling, tint, budget));
                    (picture.map(|picture| Ink::Picture(picture.into())), true)
                }
            };
            if same && !changed {
                meter.spend(entry.steps);
            } else {
                entry.redraw(look, ink, view, damage, meter);
            }
        }

        let patience = if threaded { STEPS_FOR_THREADS } else { u64::MAX };
        let done = update_all(&mut self.entries, &looks, (view, moved), damage, meter, patience);
        let share = (looks.len() - done).div_ceil(JOBS).max(1);
        let shares = self.entries[done..].chunks_mut(share).zip(looks[done..].chunks(share));
        let mut jobs: Vec<_> = shares.map(|share| (share, Damage::new(damage.size(), false))).collect();
        threads::for_each(&mut jobs, true, |((entries, looks), damage)| {
            update_all(entries, looks, (view, moved), damage, &mut budget.meter(), u64::MAX);
        });
        jobs.iter().for_each(|(_, own)| damage.merge(own));
        self.reductions.forget_unused();
    }

    /// Gives each object its entry, and damages what has gone or has changed places.
    fn rearrange(&mut self, ids: Vec<u32>, damage: &mut Damage) {
        let kept = self.ids.iter().zip(&ids).take_while(|(old, new)| old == new).count();
        let mut old = self.entries.split_off(kept);
        let mut places: FxHashMap<_, _> = self.ids[kept..].iter().zip(0..).collect();
        let places: Vec<_> = ids[kept..].iter().map(|id| places.remove(id)).collect();
        for (place, in_order) in places.iter().zip(longest_rise(&places)) {
            let entry = place.map(|place| std::mem::take(&mut old[place])).unwrap_or_default();
            if !in_order {
                damage.add(&entry.drawing);
            }
            self.entries.push(entry);
        }
        old.iter().for_each(|entry| damage.add(&entry.drawing));
        self.ids = ids;
    }
}

/// A picture's corners in pixels, if any of it may be seen.
fn corners(look: &Look, view: &View) -> Option<[DVec2; 4]> {
    let seen = look.style.fill.is_visible() && !view.misses(look.figure.loose_bounds(), 0.0);
    let seen = seen && look.figure.base.shape.points().len() == 4;
    let corners: [_; 4] = seen.then(|| look.figure.points())?.try_into().ok()?;
    Some(corners.map(|corner| view.to_pixels(corner)))
}

/// The ink of a picture that shows an inset camera, and whether the camera's picture changed.
fn inset_ink(
    entry: &mut Entry,
    frame: &Frame,
    camera: u32,
    look: &Look,
    view: &View,
    threaded: bool,
    budget: &Budget,
) -> (Option<Ink>, bool) {
    let drawn = frame.insets.get(camera as usize).zip(corners(look, view)).and_then(|(camera, corners)| {
        let inset = entry.inset.get_or_insert_with(|| Box::new(Inset::new(threaded)));
        inset.draw(frame, camera, corners, view.area, look.style.fill.stretched(0, 1), budget)
    });
    match drawn {
        Some((picture, changed)) => (Some(Ink::Picture(picture.into())), changed),
        None => (None, entry.inset.take().is_some()),
    }
}

/// Marks a longest rising run among the places: the most objects that can be said to have stayed.
fn longest_rise(places: &[Option<usize>]) -> Vec<bool> {
    // For each length, the index at which the lowest-ending run of that length ends.
    let mut ends: Vec<usize> = Vec::new();
    let mut before = vec![None; places.len()];
    for (index, place) in places.iter().enumerate().filter(|(_, place)| place.is_some()) {
        let length = ends.partition_point(|&end| places[end] < *place);
        before[index] = length.checked_sub(1).map(|shorter| ends[shorter]);
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let mut marks = vec![false; places.len()];
    std::iter::successors(ends.last().copied(), |&index| before[index]).for_each(|index| marks[index] = true);
    marks
}
