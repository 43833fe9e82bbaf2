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
    pub fn new(frame: &Frame, area: Rect, size: UVec2, clear: u32, stock: &mut Stock, threaded: bool) -> Self {
        let (camera, picture) = (&frame.camera, Rect::of_size(size));
        let background = ink::pack(camera.background);
        let mut scene = Self { size, area: area.intersection(picture), clear, background, ..Self::default() };
        let Some((lens, eye)) =
            camera.lens.as_ref().and_then(|lens| Some((lens, Eye::new(camera, lens, area, picture)?)))
        else {
            return scene;
        };
        let (looks, sun);
        (looks, (scene.lighting, sun)) = (placed_looks(frame, &eye), Lighting::new(lens, &eye));
        if let Some(direction) = sun {
            let casters = looks.iter().filter(|look| Shadow::is_cast_by(look)).map(|look| Look::clone(look)).collect();
            let reach = (camera.size / lens.zoom).abs().max_element();
            let seen = Bounds { min: lens.center - reach, max: lens.center + reach };
            let (to_texels, shadow) = Shadow::update(&mut stock.shadow, direction, casters, seen);
            scene.lighting.to_shadow = rows(to_texels * eye.to_view.inverse());
            scene.lighting.shadow_offset = (2.0 / to_texels.matrix3.x_axis.length()) as f32;
            scene.shadow = Some(shadow.heights.clone());
        }
        scene.add(&looks, lens, &eye, &mut stock.parts, threaded);
        stock.parts.forget_unused();
        scene
    }

    fn add(&mut self, looks: &[Cow<Look>], lens: &Lens, eye: &Eye, parts: &mut Parts, threaded: bool) {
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
            self.solids.extend(Solid::new(look, item, eye, parts));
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
            film.dip(look, eye, &mut parts.reductions);
        }
        let light_source = lens.light_source.unwrap_or_default();
        threads::for_each(&mut films, threaded, |(film, look, _)| film.draw(look, eye, light_source));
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
