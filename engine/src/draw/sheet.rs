//! What a layer showed last, and what a new frame changes in it.

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::drawing::Drawing;
use super::ink::Ink;
use super::inset::Inset;
use super::picture::{Mapping, Reductions};
use super::view::View;
use super::{Damage, Layer, Rect, space, threads};
use crate::frame::{Frame, Look, Object};
use crate::paint::{Color, Texture};

/// Outlining this many control points is worth waking other threads for.
const POINTS_FOR_THREADS: usize = 4096;

#[derive(Default)]
struct Entry {
    id: u32,
    /// What `drawing` shows, unless it is out of date.
    look: Option<Look>,
    drawing: Drawing,
    inset: Option<Box<Inset>>,
}

#[derive(Default)]
pub struct Sheet {
    view: Option<View>,
    background: Option<(Rect, Color)>,
    backdrop: Drawing,
    entries: Vec<Entry>,
    reductions: Reductions,
}

impl Sheet {
    /// From back to front.
    pub fn drawings(&self) -> impl Iterator<Item = &Drawing> + Clone {
        std::iter::once(&self.backdrop).chain(self.entries.iter().map(|entry| &entry.drawing))
    }

    /// Brings the drawings up to date, and adds the old and new footprints of those that changed.
    pub fn update(&mut self, layer: &Layer, background: Color, damage: &mut Damage, threaded: bool) {
        let area = layer.area.intersection(Rect::of_size(damage.size()));
        if self.background.replace((area, background)) != Some((area, background)) {
            damage.add(&self.backdrop);
            self.backdrop.clear();
            if !area.is_empty() {
                self.backdrop.add_rectangle(area, background);
            }
            damage.add(&self.backdrop);
        }
        let view = View::new(&layer.frame.camera, layer.area).filter(|_| !area.is_empty());
        let view = view.map(|view| view.cut_to(area));
        let moved = std::mem::replace(&mut self.view, view) != view;
        let flat = |object: &&Object| view.is_some() && (layer.frame.camera.lens.is_none() || space::is_flat(object));
        let objects: Vec<_> = layer.frame.objects.iter().filter(flat).collect();
        self.rearrange(&objects, damage);
        let Some(view) = view else { return };

        let (mut jobs, mut points) = (Vec::new(), 0);
        for (entry, Object { look, .. }) in self.entries.iter_mut().zip(objects) {
            let same = !moved && entry.look.as_ref() == Some(look);
            let texture = match &look.texture {
                Some(Texture::Inset(camera)) => {
                    let (ink, changed) = inset_ink(entry, layer.frame, *camera, look, &view, threaded);
                    if same && !changed {
                        continue;
                    }
                    ink
                }
                _ if same => continue,
                Some(Texture::Image(image, resampling)) => corners(look, &view).and_then(Mapping::new).map(|mapping| {
                    let tint = look.style.fill.stretched(0, 1);
                    Ink::Picture(self.reductions.picture(image, &mapping, *resampling, tint).into())
                }),
                None => None,
            };
            damage.add(&entry.drawing);
            points += look.figure.base.shape.points().len();
            jobs.push((entry, look, texture));
        }
        threads::for_each(&mut jobs, threaded && points > POINTS_FOR_THREADS, |(entry, look, texture)| {
            entry.drawing.clear();
            entry.drawing.add_look(look, texture.take(), &view);
            entry.look = Some(look.clone());
        });
        jobs.iter().for_each(|(entry, ..)| damage.add(&entry.drawing));
        self.reductions.forget_unused();
    }

    /// Gives each object its entry, and damages what has gone or has changed places.
    fn rearrange(&mut self, objects: &[&Object], damage: &mut Damage) {
        let kept = self.entries.iter().zip(objects).take_while(|(entry, object)| entry.id == object.id).count();
        let mut old = self.entries.split_off(kept);
        let mut places: FxHashMap<_, _> = old.iter().enumerate().map(|(place, entry)| (entry.id, place)).collect();
        let places: Vec<_> = objects[kept..].iter().map(|object| places.remove(&object.id)).collect();
        for ((object, place), in_order) in objects[kept..].iter().zip(&places).zip(longest_rise(&places)) {
            let entry = place.map(|place| std::mem::take(&mut old[place])).unwrap_or_default();
            if !in_order {
                damage.add(&entry.drawing);
            }
            self.entries.push(Entry { id: object.id, ..entry });
        }
        old.iter().for_each(|entry| damage.add(&entry.drawing));
    }
}

/// A picture's corners in pixels, if any of it may be seen.
fn corners(look: &Look, view: &View) -> Option<[DVec2; 4]> {
    let seen = look.style.fill.is_visible() && !view.misses(look.figure.loose_bounds(), 0.0);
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
) -> (Option<Ink>, bool) {
    let drawn = frame.insets.get(camera as usize).zip(corners(look, view)).and_then(|(camera, corners)| {
        let inset = entry.inset.get_or_insert_with(|| Box::new(Inset::new(threaded)));
        inset.draw(frame, camera, corners, view.area, look.style.fill.stretched(0, 1))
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
