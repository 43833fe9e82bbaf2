//! Puts the player's picture in a window, over black.

use std::num::NonZeroU32;
use std::rc::Rc;

use glam::UVec2;
use softbuffer::{Context, Surface};
use winit::window::Window;

use super::{Error, screen_error};
use crate::draw::{Rect, Renderer};
use crate::player::{Picture, changed_bands};

pub struct Canvas {
    pub window: Rc<Window>,
    surface: Surface<Rc<Window>, Rc<Window>>,
    size: UVec2,
}

impl Canvas {
    pub fn new(window: Window) -> Result<Self, Error> {
        let window = Rc::new(window);
        let context = Context::new(window.clone()).map_err(screen_error)?;
        Ok(Self { surface: Surface::new(&context, window.clone()).map_err(screen_error)?, window, size: UVec2::ZERO })
    }

    pub fn show(&mut self, picture: &Picture, renderer: &mut Renderer) -> Result<(), Error> {
        let bands = changed_bands(picture.draw(renderer)?);
        let pixels = renderer.pixels()?.as_chunks::<4>().0;
        let resized = std::mem::replace(&mut self.size, picture.size) != picture.size;
        if resized {
            let [width, height] = picture.size.to_array().map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN));
            self.surface.resize(width, height).map_err(screen_error)?;
        }
        let mut buffer = self.surface.buffer_mut().map_err(screen_error)?;
        let holds_last_picture = buffer.age() == 1 && !resized;
        for band in if holds_last_picture { bands } else { vec![Rect::of_size(picture.size)] } {
            for y in band.min.y..band.max.y {
                let row = (y * picture.size.x + band.min.x) as usize..(y * picture.size.x + band.max.x) as usize;
                for (to, &[red, green, blue, _]) in buffer[row.clone()].iter_mut().zip(&pixels[row]) {
                    *to = u32::from_be_bytes([0, red, green, blue]);
                }
            }
        }
        self.window.pre_present_notify();
        buffer.present().map_err(screen_error)
    }
}
