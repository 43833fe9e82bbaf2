//! A camera's picture within the frame, as a zoomed scene shows it.

use std::sync::Arc;

use glam::DVec2;

use super::budget::Budget;
use super::picture::{Mapping, Picture, Texels};
use super::{Rect, Renderer};
use crate::frame::{Camera, Frame};
use crate::paint::{Color, Resampling, Texture};

/// The longest side, in pixels, of an inset that is turned or mirrored.
const LONGEST: f64 = 4096.0;

/// Draws on the CPU for both back ends: an inset is small, and is redrawn only where it changes.
pub struct Inset {
    renderer: Renderer,
    texels: Option<Arc<Texels>>,
}

impl Inset {
    pub fn new(threaded: bool) -> Self {
        let mut renderer = Renderer::cpu();
        renderer.set_threaded(threaded);
        Self { renderer, texels: None }
    }

    /// What `camera` sees, as a picture with these corners, and whether that has changed.
    pub fn draw(
        &mut self,
        frame: &Frame,
        camera: &Camera,
        mut corners: [DVec2; 4],
        area: Rect,
        tint: Color,
        budget: &Budget,
    ) -> Option<(Picture, bool)> {
        let mut camera = camera.clone();
        let [a, b, c, d] = corners;
        let upright = b.abs_diff_eq(a.with_x(d.x), 1e-3) && c.abs_diff_eq(a.with_y(d.y), 1e-3) && a.cmplt(d).all();
        let size = if upright && camera.lens.is_none() {
            // Moving the camera's sides onto whole pixels spares the picture the blur of resampling.
            let (min, max) = (a.floor().max(area.min.as_dvec2()), d.ceil().min(area.max.as_dvec2()));
            let unit = camera.size / (d - a);
            camera.center += ((min.midpoint(max) - a.midpoint(d)) * unit * DVec2::new(1.0, -1.0)).extend(0.0);
            camera.size = (max - min) * unit;
            corners = [min, min.with_x(max.x), max.with_x(min.x), max];
            max - min
        } else {
            DVec2::new(a.distance(b), a.distance(c)).ceil().min(DVec2::splat(LONGEST))
        };
        let mapping = Mapping::new(corners)?;
        let plain = frame.objects.iter().filter(|object| !matches!(object.look.texture, Some(Texture::Inset(_))));
        let seen = Frame { camera, insets: Vec::new(), objects: plain.cloned().collect() };
        let pixels = u64::from(size.as_uvec2().element_product());
        if pixels == 0 || !budget.spend(pixels + seen.objects.len() as u64) {
            return None;
        }
        self.renderer.set_most_steps(budget.left());
        // The size is a valid one, so only the budget can fail it, and then this frame's fails too.
        let changed = self.renderer.draw(&seen, size.as_uvec2()).map(|damage| !damage.is_empty());
        budget.spend(self.renderer.budget.spent());
        let changed = changed.ok()?;
        if changed {
            let colors = self.renderer.pixels().ok()?.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
            self.texels = Some(Arc::new(Texels { size: size.as_uvec2(), colors }));
        }
        Some((mapping.picture(self.texels.clone()?, size, Resampling::Linear, tint), changed))
    }
}
