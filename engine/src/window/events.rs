//! winit's input, in the web's words.

use glam::DVec2;
use winit::dpi::PhysicalPosition;
use winit::event::{ElementState, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::{Key, ModifiersState, NamedKey};

use crate::player::{Player, Pointer, PointerPhase};

/// CSS pixels in a wheel's notch.
const NOTCH: f64 = 40.0;

/// What winit tells once, and the player wants with each event.
#[derive(Default)]
pub struct Hands {
    mouse: DVec2,
    modifiers: ModifiersState,
}

fn place(position: PhysicalPosition<f64>) -> DVec2 {
    DVec2::new(position.x, position.y)
}

impl Hands {
    pub fn hand_on(&mut self, event: WindowEvent, player: &mut Player, now: f64, density: f64) {
        let mouse = |phase, place| Pointer { phase, id: -1, place, touch: false };
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if event.state.is_pressed() => {
                let name = match event.logical_key {
                    _ if self.modifiers.control_key() || self.modifiers.super_key() => return,
                    Key::Character(text) => text.into(),
                    Key::Named(NamedKey::Space) => " ".into(),
                    // winit names these as the web does.
                    Key::Named(name) => format!("{name:?}"),
                    _ => return,
                };
                player.key(now, &name);
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.mouse = place(position);
                player.pointer(now, mouse(PointerPhase::Move, self.mouse));
            }
            WindowEvent::CursorLeft { .. } => _ = player.pointer(now, mouse(PointerPhase::Leave, self.mouse)),
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
                let phase = if state == ElementState::Pressed { PointerPhase::Down } else { PointerPhase::Up };
                player.pointer(now, mouse(phase, self.mouse));
            }
            WindowEvent::Touch(touch) => {
                let phase = match touch.phase {
                    TouchPhase::Started => PointerPhase::Down,
                    TouchPhase::Moved => PointerPhase::Move,
                    TouchPhase::Ended => PointerPhase::Up,
                    TouchPhase::Cancelled => PointerPhase::Cancel,
                };
                player.pointer(now, Pointer { phase, id: touch.id as i32, place: place(touch.location), touch: true });
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let turn = match delta {
                    MouseScrollDelta::LineDelta(x, y) => -NOTCH * DVec2::new(x.into(), y.into()),
                    MouseScrollDelta::PixelDelta(position) => -place(position) / density,
                };
                // A window has no page to scroll, so a plain turn can zoom.
                player.wheel(now, self.mouse, turn, turn.y.abs() > turn.x.abs());
            }
            WindowEvent::PinchGesture { delta, .. } => {
                player.wheel(now, self.mouse, DVec2::new(0.0, -100.0 * delta), true);
            }
            _ => {}
        }
    }
}
