//! A frame with a lens, resolved as far as both back ends can share.

use std::borrow::Cow;
use std::sync::Arc;

use glam::UVec2;
use rustc_hash::FxHashMap;

use super::eye::{Eye, NEAR};
use super::film::Film;
use super::lighting::Lighting;
use super::plane::Planes;
use super::shadow::Shadow;
use super::solid::{Item, Parts, Solid, rows};
use crate::draw::budget::Budget;
use crate::draw::drawing::Piece;
use crate::draw::picture::Texels;
use crate::draw::{BLOCK, Rect, ink, threads};
use crate::frame::{Frame, Look};
use crate::geometry::{Bounds, Topology};
use crate::space::{Anchor, Lens};

/// This many films are worth waking other threads for.
const FILMS_FOR_THREADS: usize = 256;
/// A line is checked for lying on this many meshes, the largest.
const MOST_HOSTS: usize = 16;
/// What a point costs of the budget, for the copies that are made of it.
const FILM_POINT_STEPS: u64 = 16;
const SOLID_POINT_STEPS: u64 = 4;

/// What outlasts a frame.
#[derive(Default)]
pub struct Stock {
    parts: Parts,
    shadow: Option<Shadow>,
}

#[derive(Default)]
pub struct Scene {
    pub size: UVec2,
    pub area: Rect,
    /// Premultiplied: what lies outside `area`, and behind everything in it.
    pub clear: u32,
    pub background: u32,
    pub lighting: Lighting,
    pub shadow: Option<Arc<Texels>>,
    pub solids: Vec<Solid>,
    pub films: Vec<Film>,
}

impl Scene {
    /// Shows only the frame's background.
    pub fn blank(frame: &Frame, area: Rect, size: UVec2, clear: u32) -> Self {
        let background = ink::pack(frame.camera.background);
        Self { size, area: area.intersection(Rect::of_size(size)), clear, background, ..Self::default() }
    }

    /// Takes in the frame's objects and lights. `None` if the budget runs out.
    pub fn fill(
        &mut self,
        frame: &Frame,
        area: Rect,
        stock: &mut Stock,
        budget: &Budget,
        threaded: bool,
    ) -> Option<()> {
        let camera = &frame.camera;
        let Some(lens) = &camera.lens else { return Some(()) };
        let Some(eye) = Eye::new(camera, lens, area, Rect::of_size(self.size)) else { return Some(()) };
        let (looks, sun);
        (looks, (self.lighting, sun)) = (placed_looks(frame, &eye), Lighting::new(lens, &eye));
        budget.spend(looks.iter().map(|look| steps(look)).sum()).then_some(())?;
        if let Some(direction) = sun {
            let casters = looks.iter().filter(|look| Shadow::is_cast_by(look)).map(|look| Look::clone(look)).collect();
            let reach = (camera.size / lens.zoom).abs().max_element();
            let seen = Bounds { min: lens.center - reach, max: lens.center + reach };
            let (to_texels, shadow) = Shadow::update(&mut stock.shadow, direction, casters, seen, budget);
            self.lighting.to_shadow = rows(to_texels * eye.to_view.inverse());
            self.lighting.shadow_offset = (2.0 / to_texels.matrix3.x_axis.length()) as f32;
            self.shadow = Some(shadow.heights.clone());
        }
        self.add(&looks, lens, &eye, &mut stock.parts, budget, threaded);
        stock.parts.forget_unused();
        budget.check().ok()
    }

    fn add(&mut self, looks: &[Cow<Look>], lens: &Lens, eye: &Eye, parts: &mut Parts, budget: &Budget, threaded: bool) {
        let (mut films, mut hosts) = (Vec::new(), Vec::<Bounds>::new());
        for (index, look) in looks.iter().enumerate() {
            let mut item = Item::new(look, !lens.lights.is_empty(), lens.light_source.is_some());
            let (order, bounds) = (index as f64 / looks.len() as f64, look.figure.loose_bounds());
            let is_film = match look.figure.topology() {
                Topology::Path => true,
                // The 2D code cannot cut a picture at the near plane.
                Topology::Picture => eye.weight(bounds.under(&eye.to_view).max.z) > 16.0 * NEAR,
                _ => false,
            };
            if is_film {
                films.push((Film::new(item), &**look, order));
                continue;
            }
            item.bias = (-eye.hair * (1.0 + (looks.len() - index) as f64 * (8.0 / looks.len() as f64).min(1.0))) as f32;
            self.solids.extend(Solid::new(look, item, eye, parts, budget));
            hosts.insert(hosts.partition_point(|host| host.size().length() > bounds.size().length()), bounds);
            hosts.truncate(MOST_HOSTS);
        }
        let threaded = threaded && films.len() > FILMS_FOR_THREADS;
        threads::for_each(&mut films, threaded, |(film, look, _)| film.measure(look, eye));
        let mut ranks: Vec<_> = (0..).zip(&films).map(|(index, film)| u64::from(film.0.rank()) << 32 | index).collect();
        ranks.sort_unstable();
        let mut planes = Planes::new(eye.hair);
        for rank in ranks {
            let (film, look, order) = &mut films[rank as u32 as usize];
            film.place(&look.style, *order, eye, &mut planes, &hosts);
            film.dip(look, eye, &mut parts.reductions, budget);
        }
        let light_source = lens.light_source.unwrap_or_default();
        threads::for_each(&mut films, threaded, |(film, look, _)| {
            film.draw(look, eye, light_source, &mut budget.meter())
        });
        self.films = films.into_iter().map(|(film, ..)| film).collect();
    }

    /// For each band, the films' pieces from back to front, each with its film's number.
    pub fn pieces(&self) -> Vec<Vec<(u32, &Piece)>> {
        let mut bands = vec![Vec::new(); self.size.y.div_ceil(BLOCK) as usize];
        for (number, film) in (0..).zip(&self.films) {
            film.drawing.pieces.iter().for_each(|piece| bands[usize::from(piece.band)].push((number, piece)));
        }
        bands
    }
}

fn steps(Look { figure, .. }: &Look) -> u64 {
    let each = if *figure.topology() == Topology::Path { FILM_POINT_STEPS } else { SOLID_POINT_STEPS };
    each * figure.base.shape.points().len() as u64
}

/// The looks that have ink, with those that face the camera turned to it.
fn placed_looks<'a>(frame: &'a Frame, eye: &Eye) -> Vec<Cow<'a, Look>> {
    let looks = || frame.objects.iter().map(|object| &object.look);
    let mut groups = FxHashMap::default();
    for look in looks() {
        if let Anchor::Group(group) = look.style.finish.anchor {
            let bounds = groups.entry(group).or_insert(Bounds::EMPTY);
            *bounds = bounds.union(look.figure.loose_bounds());
        }
    }
    let place = |look: &'a Look| {
        let pivot = match look.style.finish.anchor {
            Anchor::Group(group) => groups[&group].center(),
            Anchor::Point(point) => point,
            Anchor::Scene | Anchor::Frame => return Cow::Borrowed(look),
        };
        let mut turned = look.clone();
        turned.figure.transform(&eye.facing(pivot));
        Cow::Owned(turned)
    };
    looks().filter(|look| look.style.is_visible()).map(place).collect()
}
