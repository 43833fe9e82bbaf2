//! A mesh or a point cloud, ready for the kernels.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{DAffine3, DMat3, DVec2, DVec3, Vec3, Vec4};

use super::eye::Eye;
use super::model::{Cache, Model, Models, Sight, words};
use crate::draw::budget::Budget;
use crate::draw::picture::{Mapping, Reductions, Texels};
use crate::frame::Look;
use crate::geometry::{Figure, Placed, Portion, Shape, Topology};
use crate::paint::{Color, Paint, Resampling, Stroke, Texture};
use crate::space::{Material, Mesh};

/// An object, as both back ends see it. `scene.wgsl` has the same layout and flags.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Item {
    /// Rows, from the model to view space.
    pub to_view: [Vec4; 3],
    /// The same for normals. A film has only its own normal here, in the first row.
    pub normals: [Vec4; 3],
    /// Metallic, roughness, glow and tones.
    pub material: Vec4,
    pub flags: u32,
    /// The first triangle or dot that is shown.
    pub first: u32,
    pub per_face: u32,
    /// Half the stroke's width, in pixels.
    pub radius: f32,
    /// The colours, where there is no table. They are RGBA bytes, not premultiplied.
    pub fill: u32,
    pub stroke: u32,
    /// Added to every depth, so that of two surfaces in one place the later shows.
    pub bias: f32,
    pub triangles_at: u32,
    /// On a device: where the model, the fill's table, the stroke's and the texture start.
    pub places: [u32; 4],
    pub texture_size: [i32; 2],
    /// On a device: the number of its first triangle or dot among those of all items.
    pub number: u32,
    padding: u32,
}

impl Item {
    pub const DOTS: u32 = 1;
    /// Manim's own shading.
    pub const SHADED: u32 = 2;
    /// Lamps and a material.
    pub const LIT: u32 = 4;
    /// The stroke runs between faces.
    pub const RULED: u32 = 8;
    pub const BY_VERTEX: u32 = 16;
    pub const NEAREST: u32 = 32;

    /// `has_lights` is whether the lens has, and `shades` whether it has a light source.
    pub fn new(look: &Look, has_lights: bool, shades: bool) -> Self {
        let finish = &look.style.finish;
        let Material { metallic, roughness, glow, tones } = finish.material.unwrap_or_default();
        let flags = match finish.shaded {
            true if has_lights || (shades && finish.material.is_some()) => Self::LIT,
            true if shades => Self::SHADED,
            _ => 0,
        };
        let share = |value: f32, least| if value > least { value.min(1.0) } else { least };
        let material = Vec4::new(share(metallic, 0.0), share(roughness, 0.08), share(glow, 0.0), tones.into());
        Self { flags, material, ..Self::default() }
    }

    pub fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }
}

pub fn rows(matrix: DAffine3) -> [Vec4; 3] {
    [0, 1, 2].map(|row| matrix.matrix3.row(row).extend(matrix.translation[row]).as_vec4())
}

/// It avoids `Vec4`'s arithmetic, whose order of sums depends on the machine.
#[inline(always)]
pub fn apply([x, y, z]: &[Vec4; 3], point: Vec3) -> Vec3 {
    Vec3::new(x.truncate().dot(point) + x.w, y.truncate().dot(point) + y.w, z.truncate().dot(point) + z.w)
}

/// A colour for each face, vertex or dot. `None` if all have the same.
type Table = Option<Arc<Texels>>;

pub struct Solid {
    pub item: Item,
    pub model: Model,
    /// How many triangles or dots are shown.
    pub count: u32,
    pub fills: Table,
    pub strokes: Table,
    pub texture: Option<Arc<Texels>>,
}

/// What solids are made of.
#[derive(Default)]
pub struct Parts {
    models: Models,
    /// By the address of the stops, which are kept so that it stays theirs, and the length.
    tables: Cache<(usize, usize), (Paint, Table)>,
    pub reductions: Reductions,
}

fn bytes(color: Color) -> u32 {
    u32::from_le_bytes(color.rgb.extend(color.alpha).to_array().map(|share| (share * 255.0 + 0.5) as u8))
}

impl Parts {
    fn table(&mut self, paint: &Paint, count: usize) -> Table {
        let Paint::Stops(stops) = paint else { return None };
        let make = || {
            let varied = stops.iter().any(|stop| *stop != stops[0]);
            (paint.clone(), varied.then(|| words((0..count).map(|at| bytes(paint.stretched(at, count))).collect())))
        };
        self.tables.get((stops.as_ptr().addr(), count), make).1
    }

    pub fn forget_unused(&mut self) {
        self.models.forget_unused();
        self.tables.forget_unused();
        self.reductions.forget_unused();
    }
}

/// A figure as one shape under one matrix. A picture becomes two triangles.
fn as_one(figure: &Figure) -> Placed {
    let topology = match figure.topology() {
        Topology::Picture => {
            let uvs = vec![[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]];
            Topology::Mesh(Arc::new(Mesh { triangles: vec![[0, 2, 1], [1, 2, 3]], uvs, ..Mesh::default() }))
        }
        _ if figure.morph.is_none() => return figure.base.clone(),
        topology => topology.clone(),
    };
    let points = Figure { shown: Portion::WHOLE, ..figure.clone() }.points();
    Placed { shape: Shape::new(topology, points), matrix: DAffine3::IDENTITY }
}

impl Solid {
    pub fn new(look: &Look, mut item: Item, eye: &Eye, parts: &mut Parts, budget: &Budget) -> Option<Self> {
        let (Placed { shape, matrix }, style) = (as_one(&look.figure), &*look.style);
        let mesh = if let Topology::Mesh(mesh) = shape.topology() { Some(&**mesh) } else { None };
        let faces = mesh.map_or(shape.points().len(), Mesh::face_count);
        let is_lattice = mesh.is_some_and(|mesh| mesh.lattice.is_some());
        let by_vertex = mesh.is_some_and(|mesh| mesh.colors_vertices);
        let fills = parts.table(&style.fill, if by_vertex { shape.points().len() } else { faces });
        let ruled = is_lattice && style.stroke.is_visible();
        let strokes = ruled.then(|| parts.table(&style.stroke.paint, faces)).flatten();

        let bounds = look.figure.loose_bounds();
        let (magnification, shown) = (eye.magnification(bounds), look.figure.shown);
        let by_face = fills.is_some() || strokes.is_some() || shown != Portion::WHOLE;
        let model = parts.models.get(&shape, &Sight { to_pixels: matrix.matrix3 * magnification, by_face })?;
        let shown = shown.of(model.count / model.per_face);

        let to_view = eye.to_view * matrix * DAffine3::from_translation(model.origin);
        let (x, y, z) = (to_view.matrix3.x_axis, to_view.matrix3.y_axis, to_view.matrix3.z_axis);
        // Cofactors turn a normal as the winding turns, through a mirror too.
        let cofactors = DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
        let size = (cofactors.abs() * DVec3::ONE).max_element().max(1e-300);
        (item.to_view, item.normals) = (rows(to_view), rows(DAffine3::from_mat3(cofactors / size)));
        (item.first, item.per_face) = ((shown.start * model.per_face) as u32, model.per_face as u32);
        (item.fill, item.stroke) = (bytes(style.fill.stretched(0, 1)), bytes(style.stroke.paint.stretched(0, 1)));
        let radius = style.stroke.width * (Stroke::UNIT / 2.0) * eye.view.scale;
        item.radius = if radius > 0.0 { radius.min(1e6) as f32 } else { 0.0 };
        item.triangles_at = model.triangles_at as u32;
        item.flags = if mesh.is_some() { item.flags } else { Item::DOTS };
        item.flags |= u32::from(ruled) * Item::RULED;
        item.flags |= u32::from(by_vertex && !is_lattice && fills.is_some()) * Item::BY_VERTEX;

        let texture = match &look.texture {
            Some(Texture::Image(image, resampling)) if mesh.is_some() => {
                item.flags |= u32::from(*resampling == Resampling::Nearest) * Item::NEAREST;
                // As if the image lay once over a square of the object's size.
                let side = (bounds.size().max_element() * magnification).min(1e6) + 1.0;
                let square = Mapping::new([DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|at| at * side))?;
                let texels = parts.reductions.picture(image, &square, *resampling, Color::WHITE, budget)?.texels;
                item.texture_size = texels.size.as_ivec2().into();
                Some(texels)
            }
            _ => None,
        };
        let count = (shown.len() * model.per_face) as u32;
        (count > 0 && to_view.is_finite()).then_some(Self { item, model, count, fills, strokes, texture })
    }

    /// The colour of a triangle or a dot, unless its vertices have their own.
    #[inline(always)]
    pub fn fill(&self, index: u32) -> u32 {
        let table = self.fills.as_ref().filter(|_| !self.item.has(Item::BY_VERTEX));
        table.map_or(self.item.fill, |table| table.colors[(index / self.item.per_face) as usize])
    }
}
