//! Views with a lens. Each is drawn into a *ground*: a whole picture that the 2D kernels start from.
//!
//! ```text
//! frame ─▶ scene ─┬▶ solids ─▶ triangles and dots ─┬▶ cpu or gpu ─▶ ground
//!                 └▶ films  ─▶ patches ────────────┘
//! ```
//!
//! A pixel has four samples, and each shows everything on its ray from near to far, opaque or not.
//! Nothing is kept in a list of fixed size, so no frame overflows. Once the frame's budget is spent,
//! every stage stops where it is, and the caller must throw the space away.
//!
//! Meshes and point clouds are *solids*. Paths and pictures are *films*: they are projected, covered
//! exactly by the 2D code, and cut into *patches* of 4×4 pixels that know their depth.

mod cpu;
mod eye;
mod film;
mod footprint;
#[cfg(feature = "gpu")]
mod gpu;
mod lighting;
mod model;
mod patch;
mod plane;
mod projection;
mod scene;
mod shadow;
mod solid;
#[cfg(test)]
mod tests;

use fearless_simd::Level;
use glam::UVec2;

use self::scene::{Scene, Stock};
#[cfg(feature = "gpu")]
use super::Gpu;
use super::budget::Budget;
use super::{Damage, Layer, Rect};
use crate::frame::{Frame, Object};
use crate::paint::Texture;
use crate::space::Anchor;

/// Whether a view with a lens leaves an object to the 2D renderer, to be drawn over the ground.
pub fn is_flat(Object { look, .. }: &Object) -> bool {
    look.style.finish.anchor == Anchor::Frame || matches!(look.texture, Some(Texture::Inset(_)))
}

/// Keeps the ground between frames.
#[derive(Default)]
pub struct Space {
    /// What the ground shows: the frame without its flat objects, its area, and the colour under it.
    shown: Option<(Frame, Rect, u32)>,
    stock: Stock,
    cpu: cpu::Ground,
    #[cfg(feature = "gpu")]
    gpu: gpu::Ground,
}

impl Space {
    /// `None` if the ground shows this already.
    fn scene(&mut self, layer: &Layer, clear: u32, size: UVec2, budget: &Budget, threaded: bool) -> Option<Scene> {
        let objects = layer.frame.objects.iter().filter(|object| !is_flat(object)).cloned().collect();
        let shown = (Frame { camera: layer.frame.camera.clone(), insets: Vec::new(), objects }, layer.area, clear);
        if self.shown.as_ref() == Some(&shown) {
            return None;
        }
        let (frame, ..) = self.shown.insert(shown);
        let mut scene = Scene::blank(frame, layer.area, size, clear);
        scene.fill(frame, layer.area, &mut self.stock, budget, threaded).map(|()| scene)
    }

    /// Brings the ground up to date and adds what changed to `damage`. The ground is premultiplied
    /// RGBA of `damage.size()`: `clear`, under the view in `layer.area`.
    pub fn on_cpu(
        &mut self,
        layer: &Layer,
        clear: u32,
        damage: &mut Damage,
        budget: &Budget,
        threaded: bool,
    ) -> &[u32] {
        if let Some(scene) = self.scene(layer, clear, damage.size(), budget, threaded) {
            self.cpu.draw(Level::new(), &scene, damage, budget, threaded);
        }
        &self.cpu.pixels
    }

    /// The same as an `Rgba8Unorm` texture, without waiting for the device.
    #[cfg(feature = "gpu")]
    pub fn on_gpu(
        &mut self,
        gpu: &Gpu,
        layer: &Layer,
        clear: u32,
        damage: &mut Damage,
        budget: &Budget,
        threaded: bool,
    ) -> Option<&wgpu::TextureView> {
        if let Some(scene) = self.scene(layer, clear, damage.size(), budget, threaded) {
            if !self.gpu.draw(gpu, &scene, budget, threaded) {
                self.cpu.draw(Level::new(), &scene, damage, budget, threaded);
                self.gpu.show(gpu, &self.cpu.pixels, scene.size);
            }
            damage.merge(&Damage::new(scene.size, true));
        }
        self.gpu.picture.as_ref()
    }
}

/// Empties a list that is kept for its memory, and gives back what is far more than it held. Otherwise
/// a crowd that moves across the picture would leave every tile's list as large as itself.
fn recycle<T>(list: &mut Vec<T>) {
    list.shrink_to((2 * list.len()).max(4096));
    list.clear();
}
