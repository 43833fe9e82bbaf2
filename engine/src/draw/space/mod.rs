//! Views with a lens. Each is drawn into a *ground*: a whole picture that the 2D kernels start from.

use super::{Damage, Layer};
#[cfg(feature = "gpu")]
use super::{Error, Gpu};
use crate::frame::Object;

/// Whether a view with a lens leaves an object to the 2D renderer, to be drawn over the ground.
pub fn is_flat(_object: &Object) -> bool {
    true
}

/// Keeps the ground between frames.
#[derive(Default)]
pub struct Space {}

impl Space {
    /// Brings the ground up to date and adds what changed to `damage`. The ground is premultiplied
    /// RGBA of `damage.size()`: `clear`, under the view in `layer.area`. `None` if it is all `clear`.
    pub fn on_cpu(&mut self, _layer: &Layer, _clear: u32, _damage: &mut Damage, _threaded: bool) -> Option<&[u32]> {
        None
    }

    /// The same as an `Rgba8Unorm` texture, without waiting for the device.
    #[cfg(feature = "gpu")]
    pub fn on_gpu(
        &mut self,
        _gpu: &Gpu,
        _layer: &Layer,
        _clear: u32,
        _damage: &mut Damage,
        _threaded: bool,
    ) -> Result<Option<&wgpu::TextureView>, Error> {
        Ok(None)
    }
}
