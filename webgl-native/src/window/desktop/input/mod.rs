//! From winit's input events to the DOM's.

use std::sync::LazyLock;
use std::time::Instant;

use winit::dpi::{LogicalPosition, PhysicalPosition};
use winit::event::{DeviceEvent, ElementState, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::ModifiersState;

use super::fingers::Fingers;
use super::keys;
use crate::window::clicks::DoubleClicks;
use crate::window::events::{Event, MouseEvent, WheelEvent};

const PIXELS_PER_NOTCH: f32 = 120.0;
const DOUBLE_CLICK_PIXELS: f32 = 4.0;

/// A window's size in CSS pixels, and the screen's pixels to each.
pub(super) type Geometry = ((u32, u32), f64);

/// What winit reports only when it changes, and the DOM repeats in every event.
#[derive(Default)]
pub(super) struct Input {
    modifiers: ModifiersState,
    pub(super) is_focused: bool,
    buttons: u32,
    position: LogicalPosition<f32>,
    /// False until the mouse has a last position to measure its movement from.
    tracking: bool,
    is_over: bool,
    is_locked: bool,
    /// On X11 winit reports a first finger as the mouse too, just before. So a move waits for the
    /// next event.
    held_move: Option<PhysicalPosition<f64>>,
    clicks: DoubleClicks,
    fingers: Fingers,
    wheel_is_releasing: bool,
}

impl Input {
    pub(super) fn translate_device(&mut self, event: &DeviceEvent, emit: impl FnMut(Event)) {
        match *event {
            // On X11 a remote or emulated wheel is buttons 4 to 7, and winit scrolls for both the
            // press and the release. Only the device's event, which comes first, tells them apart.
            DeviceEvent::Button {
                button: 4..=7,
                state,
            } => {
                self.wheel_is_releasing =
                    !cfg!(any(windows, target_os = "macos")) && !state.is_pressed();
            }
            DeviceEvent::MouseMotion { delta: (x, y) }
                if self.is_locked && (x, y) != (0.0, 0.0) =>
            {
                self.emit_move(x as f32, y as f32, emit);
            }
            _ => {}
        }
    }

    /// From now on the mouse stays where it is, and only the device's movements count.
    pub(super) fn lock(&mut self) {
        self.is_locked = true;
    }

    /// Where the mouse was, if it was locked.
    pub(super) fn unlock(&mut self) -> Option<LogicalPosition<f32>> {
        // Its next move may be from anywhere.
        self.tracking &= !self.is_locked;
        std::mem::take(&mut self.is_locked).then_some(self.position)
    }

    /// Gives what was held back, now that no other event is coming.
    pub(super) fn flush(&mut self, (size, scale): Geometry, mut emit: impl FnMut(Event)) {
        let Some(position) = self.held_move.take().filter(|_| !self.is_locked) else {
            return;
        };
        let position = position.to_logical(scale);
        // X11 reports where the mouse is when the window gains focus, wherever that is.
        if self.buttons == 0 && !is_inside(position, size) {
            return;
        }
        let previous = std::mem::replace(&mut self.position, position);
        let from = if self.tracking { previous } else { position };
        self.tracking = true;
        let enters = !self.is_over && is_inside(position, size);
        if enters {
            self.is_over = true;
            emit(Event::PointerEnter(self.mouse().into()));
            emit(Event::MouseEnter(self.mouse()));
        }
        if enters || position != previous {
            self.emit_move(position.x - from.x, position.y - from.y, emit);
        }
    }

    pub(super) fn translate(
        &mut self,
        event: WindowEvent,
        geometry @ (size, scale): Geometry,
        mut emit: impl FnMut(Event),
    ) {
        if let WindowEvent::Touch(touch) = event {
            self.held_move
                .take_if(|position| *position == touch.location);
        }
        self.flush(geometry, &mut emit);
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // On X11 winit also reports that a new window has no focus yet.
            WindowEvent::Focused(is_focused) if is_focused != self.is_focused => {
                self.is_focused = is_focused;
                emit(if is_focused {
                    Event::Focus
                } else {
                    Event::Blur
                });
            }
            // winit makes up events when focus moves. Its releases keep keys from sticking.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic,
                ..
            } => match event.state {
                ElementState::Pressed if is_synthetic => {}
                ElementState::Pressed => {
                    emit(Event::KeyDown(keys::translate(&event, self.modifiers)))
                }
                ElementState::Released => {
                    emit(Event::KeyUp(keys::translate(&event, self.modifiers)))
                }
            },
            WindowEvent::CursorMoved { position, .. } if !self.is_locked => {
                self.held_move = Some(position)
            }
            WindowEvent::CursorLeft { .. } if !self.is_locked => {
                self.tracking = self.buttons != 0;
                if std::mem::take(&mut self.is_over) {
                    emit(Event::PointerLeave(self.mouse().into()));
                    emit(Event::MouseLeave(self.mouse()));
                }
            }
            WindowEvent::Touch(touch) => self.fingers.translate(touch, scale, self.mouse(), emit),
            WindowEvent::MouseInput { state, button, .. } => self.button(button, state, size, emit),
            WindowEvent::MouseWheel { .. } if self.wheel_is_releasing => {
                self.wheel_is_releasing = false
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let (x, y) = match delta {
                    MouseScrollDelta::LineDelta(x, y) => {
                        (x * PIXELS_PER_NOTCH, y * PIXELS_PER_NOTCH)
                    }
                    MouseScrollDelta::PixelDelta(pixels) => pixels.to_logical::<f32>(scale).into(),
                };
                // winit says which way the content moves, and the DOM which way the view does.
                emit(Event::Wheel(WheelEvent {
                    delta_x: 0.0 - x,
                    delta_y: 0.0 - y,
                    mouse: self.mouse(),
                }));
            }
            _ => {}
        }
    }

    fn button(
        &mut self,
        button: MouseButton,
        state: ElementState,
        size: (u32, u32),
        mut emit: impl FnMut(Event),
    ) {
        let (button, bit) = match button {
            MouseButton::Left => (0, 1),
            MouseButton::Middle => (1, 4),
            MouseButton::Right => (2, 2),
            MouseButton::Back => (3, 8),
            MouseButton::Forward => (4, 16),
            MouseButton::Other(_) => return,
        };
        let before = self.buttons;
        self.buttons = if state.is_pressed() {
            self.buttons | bit
        } else {
            self.buttons & !bit
        };
        let event = MouseEvent {
            button,
            ..self.mouse()
        };
        match (before, self.buttons) {
            (0, 1..) => emit(Event::PointerDown(event.into())),
            (_, 0) => emit(Event::PointerUp(event.into())),
            _ => emit(Event::PointerMove(event.into())),
        }
        emit(match state {
            ElementState::Pressed => Event::MouseDown(event),
            ElementState::Released => Event::MouseUp(event),
        });
        // Windows has its menus at the release, and the others at the press.
        if button == 2 && state.is_pressed() != cfg!(windows) {
            emit(Event::ContextMenu(event));
        }
        let is_over = self.is_locked || is_inside(self.position, size);
        if button == 0 && !state.is_pressed() && before & bit != 0 && is_over {
            static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
            let now = EPOCH.elapsed().as_secs_f64() * 1000.0;
            emit(Event::Click(event));
            if self.clicks.completes(event, now, DOUBLE_CLICK_PIXELS) {
                emit(Event::DoubleClick(event));
            }
        }
    }

    fn emit_move(&self, movement_x: f32, movement_y: f32, mut emit: impl FnMut(Event)) {
        let event = MouseEvent {
            movement_x,
            movement_y,
            ..self.mouse()
        };
        emit(Event::PointerMove(event.into()));
        emit(Event::MouseMove(event));
    }

    fn mouse(&self) -> MouseEvent {
        MouseEvent {
            client_x: self.position.x,
            client_y: self.position.y,
            buttons: self.buttons,
            shift_key: self.modifiers.shift_key(),
            ctrl_key: self.modifiers.control_key(),
            alt_key: self.modifiers.alt_key(),
            meta_key: self.modifiers.super_key(),
            ..MouseEvent::default()
        }
    }
}

fn is_inside(position: LogicalPosition<f32>, (width, height): (u32, u32)) -> bool {
    (0.0..width as f32).contains(&position.x) && (0.0..height as f32).contains(&position.y)
}

#[cfg(test)]
mod tests;
