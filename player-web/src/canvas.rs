//! Puts the player's picture on a canvas: by WebGPU, or as the CPU's changed pixels.

use manimgx_engine::draw::{Gpu, Rect, Renderer};
use manimgx_engine::glam::UVec2;
use manimgx_engine::player::{Picture, Player, changed_bands};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{ImageData, OffscreenCanvas, OffscreenCanvasRenderingContext2d};

#[expect(clippy::large_enum_variant, reason = "a player has only one")]
enum Context {
    /// With room for pixels whose opacity has been divided out.
    Plain(OffscreenCanvasRenderingContext2d, Vec<u8>),
    Gpu(wgpu::Surface<'static>, Gpu),
}

pub struct Canvas {
    element: OffscreenCanvas,
    context: Context,
    renderer: Renderer,
    size: UVec2,
}

fn thrown(error: impl ToString) -> JsValue {
    JsError::new(&error.to_string()).into()
}

impl Canvas {
    pub fn on_cpu(element: OffscreenCanvas) -> Result<Self, JsValue> {
        let context = element.get_context("2d")?.ok_or_else(|| thrown("The browser gave no canvas."))?;
        let context = Context::Plain(context.unchecked_into(), Vec::new());
        Ok(Self { element, context, renderer: Renderer::cpu(), size: UVec2::ZERO })
    }

    pub fn on_gpu(element: OffscreenCanvas) -> Result<Self, JsValue> {
        let (instance, gpu) = crate::gpu::shared().ok_or_else(|| thrown("The GPU is gone."))?;
        let surface = instance.create_surface(wgpu::SurfaceTarget::OffscreenCanvas(element.clone())).map_err(thrown)?;
        Ok(Self { element, renderer: Renderer::gpu(&gpu), context: Context::Gpu(surface, gpu), size: UVec2::ZERO })
    }

    pub fn renderer_name(&self) -> &'static str {
        self.renderer.name()
    }

    /// An error of the GPU's is thrown, so that the painter can try the CPU.
    pub fn show(&mut self, player: &mut Player, now: f64, lead: f64) -> Result<(), JsValue> {
        let picture = &player.picture(now, lead);
        let bands = match picture.draw(&mut self.renderer) {
            Err(error) if picture.film.is_some() && matches!(self.context, Context::Plain(..)) => {
                player.give_up_frame(now, &error);
                return self.show(player, now, lead);
            }
            drawn => changed_bands(drawn.map_err(thrown)?),
        };
        if self.size != picture.size {
            self.resize(picture.size);
        }
        match &mut self.context {
            _ if bands.is_empty() => Ok(()),
            Context::Plain(context, straight) => {
                let pixels = self.renderer.pixels().map_err(thrown)?;
                bands.into_iter().try_for_each(|band| put(context, picture, pixels, band, straight))
            }
            Context::Gpu(surface, _) => match surface.get_current_texture() {
                // A browser presents the texture by itself, once this task is over.
                wgpu::CurrentSurfaceTexture::Success(target) => self.renderer.present(&target.texture).map_err(thrown),
                _ => Err(thrown("The canvas gave no texture.")),
            },
        }
    }

    fn resize(&mut self, size: UVec2) {
        self.size = size;
        self.element.set_width(size.x);
        self.element.set_height(size.y);
        if let Context::Gpu(surface, gpu) = &self.context {
            let configuration = wgpu::SurfaceConfiguration {
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                format: wgpu::TextureFormat::Rgba8Unorm,
                color_space: wgpu::SurfaceColorSpace::Srgb,
                width: size.x,
                height: size.y,
                present_mode: wgpu::PresentMode::Fifo,
                desired_maximum_frame_latency: 2,
                alpha_mode: wgpu::CompositeAlphaMode::PreMultiplied,
                view_formats: Vec::new(),
            };
            surface.configure(gpu.device(), &configuration);
        }
    }
}

/// `ImageData` is not premultiplied, so only an opaque picture can go to the canvas as it is.
fn put(
    context: &OffscreenCanvasRenderingContext2d,
    picture: &Picture,
    pixels: &[u8],
    band: Rect,
    straight: &mut Vec<u8>,
) -> Result<(), JsValue> {
    let (stride, size) = (4 * picture.size.x as usize, band.size());
    let rows = &pixels[stride * band.min.y as usize..stride * band.max.y as usize];
    let (left, top) = (f64::from(band.min.x), f64::from(band.min.y));
    if picture.is_opaque() {
        let image = ImageData::new_with_u8_clamped_array(Clamped(rows), picture.size.x)?;
        let put_part =
            OffscreenCanvasRenderingContext2d::put_image_data_with_dirty_x_and_dirty_y_and_dirty_width_and_dirty_height;
        return put_part(context, &image, 0.0, top, left, 0.0, size.x.into(), size.y.into());
    }
    straight.clear();
    for row in rows.chunks_exact(stride) {
        straight.extend_from_slice(&row[4 * band.min.x as usize..4 * band.max.x as usize]);
    }
    for [rgb @ .., alpha] in straight.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| !matches!(pixel[3], 0 | 255)) {
        let alpha = u16::from(*alpha);
        *rgb = rgb.map(|channel| ((u16::from(channel) * 255 + alpha / 2) / alpha).min(255) as u8);
    }
    context.put_image_data(&ImageData::new_with_u8_clamped_array(Clamped(straight), size.x)?, left, top)
}
