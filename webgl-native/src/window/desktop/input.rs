//! From winit's input events to the DOM's.

use std::time::{Duration, Instant};

use winit::dpi::LogicalPosition;
use winit::event::{
    DeviceEvent, ElementState, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent,
};
use winit::keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey};

use crate::window::events::{Event, KeyboardEvent, MouseEvent, WheelEvent};

const PIXELS_PER_NOTCH: f32 = 120.0;
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(500);
const DOUBLE_CLICK_PIXELS: f32 = 4.0;

/// What winit reports only when it changes, and the DOM repeats in every event.
#[derive(Default)]
pub(super) struct Input {
    modifiers: ModifiersState,
    is_focused: bool,
    buttons: u32,
    position: LogicalPosition<f32>,
    /// False until the mouse has a last position to measure its movement from.
    tracking: bool,
    last_click: Option<(Instant, LogicalPosition<f32>)>,
    wheel_is_releasing: bool,
}

impl Input {
    /// On X11 a remote or emulated wheel is buttons 4 to 7, and winit scrolls for both the press and
    /// the release. Only the device's event, which comes first, tells them apart.
    pub(super) fn note_device(&mut self, event: &DeviceEvent) {
        if let DeviceEvent::Button {
            button: 4..=7,
            state,
        } = event
        {
            self.wheel_is_releasing =
                !cfg!(any(windows, target_os = "macos")) && !state.is_pressed();
        }
    }

    pub(super) fn translate(
        &mut self,
        event: WindowEvent,
        scale: f64,
        size: (u32, u32),
        mut emit: impl FnMut(Event),
    ) {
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
                ElementState::Pressed => emit(Event::KeyDown(self.keyboard(&event))),
                ElementState::Released => emit(Event::KeyUp(self.keyboard(&event))),
            },
            WindowEvent::CursorMoved { position, .. } => {
                let position = position.to_logical(scale);
                // X11 reports where the mouse is when the window gains focus, wherever that is.
                if self.buttons == 0 && !is_inside(position, size) {
                    return;
                }
                let last = self.tracking.then_some(self.position);
                (self.position, self.tracking) = (position, true);
                if last != Some(position) {
                    let last = last.unwrap_or(position);
                    emit(Event::MouseMove(MouseEvent {
                        movement_x: position.x - last.x,
                        movement_y: position.y - last.y,
                        ..self.mouse()
                    }));
                }
            }
            WindowEvent::CursorLeft { .. } => {
                self.tracking = self.buttons != 0;
                emit(Event::MouseLeave(self.mouse()));
            }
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
        let was_down = self.buttons & bit != 0;
        self.buttons = if state.is_pressed() {
            self.buttons | bit
        } else {
            self.buttons & !bit
        };
        let event = MouseEvent {
            button,
            ..self.mouse()
        };
        if state.is_pressed() {
            return emit(Event::MouseDown(event));
        }
        emit(Event::MouseUp(event));

        let LogicalPosition { x, y } = self.position;
        if button == 0 && was_down && is_inside(self.position, size) {
            emit(Event::Click(event));
            let is_double = self.last_click.is_some_and(|(time, place)| {
                time.elapsed() <= DOUBLE_CLICK_TIME
                    && (x - place.x).hypot(y - place.y) <= DOUBLE_CLICK_PIXELS
            });
            self.last_click = (!is_double).then(|| (Instant::now(), self.position));
            if is_double {
                emit(Event::DoubleClick(event));
            }
        }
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

    fn keyboard(&self, event: &KeyEvent) -> KeyboardEvent {
        let key = key_name(&event.logical_key);
        // A modifier counts in its own event, which winit may send before it reports the change.
        let is_down = |name, reported| {
            if key == name {
                event.state.is_pressed()
            } else {
                reported
            }
        };
        KeyboardEvent {
            repeat: event.repeat,
            shift_key: is_down("Shift", self.modifiers.shift_key()),
            ctrl_key: is_down("Control", self.modifiers.control_key()),
            alt_key: is_down("Alt", self.modifiers.alt_key()),
            meta_key: is_down("Meta", self.modifiers.super_key()),
            ..KeyboardEvent::new(&key, &code_name(event.physical_key))
        }
    }
}

fn is_inside(position: LogicalPosition<f32>, (width, height): (u32, u32)) -> bool {
    (0.0..width as f32).contains(&position.x) && (0.0..height as f32).contains(&position.y)
}

// winit names its variants after the DOM's values, with the exceptions here.

fn key_name(key: &Key) -> String {
    match key {
        Key::Named(NamedKey::Space) => " ".to_owned(),
        Key::Named(NamedKey::Super) => "Meta".to_owned(),
        Key::Named(name) => format!("{name:?}"),
        Key::Character(text) => text.to_string(),
        Key::Dead(_) => "Dead".to_owned(),
        Key::Unidentified(_) => "Unidentified".to_owned(),
    }
}

fn code_name(key: PhysicalKey) -> String {
    match key {
        PhysicalKey::Code(KeyCode::SuperLeft) => "MetaLeft".to_owned(),
        PhysicalKey::Code(KeyCode::SuperRight) => "MetaRight".to_owned(),
        PhysicalKey::Code(code) => format!("{code:?}"),
        PhysicalKey::Unidentified(_) => "Unidentified".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use winit::event::DeviceId;

    use super::*;

    fn moved(x: f64, y: f64) -> WindowEvent {
        WindowEvent::CursorMoved {
            device_id: DeviceId::dummy(),
            position: (x, y).into(),
        }
    }

    fn click(button: MouseButton) -> [WindowEvent; 2] {
        [ElementState::Pressed, ElementState::Released].map(|state| WindowEvent::MouseInput {
            device_id: DeviceId::dummy(),
            state,
            button,
        })
    }

    /// What a window of 100 CSS pixels square makes of `events`, at two pixels to each.
    fn translate(events: impl IntoIterator<Item = WindowEvent>) -> Vec<Event> {
        let (mut input, mut translated) = (Input::default(), Vec::new());
        for event in events {
            input.translate(event, 2.0, (100, 100), |event| translated.push(event));
        }
        translated
    }

    #[test]
    fn the_mouse_moves_in_css_pixels_and_only_over_the_window() {
        let at = |client_x, client_y, movement_x, movement_y| {
            Event::MouseMove(MouseEvent {
                client_x,
                client_y,
                movement_x,
                movement_y,
                ..Default::default()
            })
        };
        let events = translate([moved(900.0, 0.0), moved(20.0, 40.0), moved(30.0, 36.0)]);
        assert_eq!(
            events,
            [at(10.0, 20.0, 0.0, 0.0), at(15.0, 18.0, 5.0, -2.0)]
        );
    }

    #[test]
    fn only_a_window_that_had_the_focus_loses_it() {
        let events = translate([false, true, true, false].map(WindowEvent::Focused));
        assert_eq!(events, [Event::Focus, Event::Blur]);
    }

    #[test]
    fn buttons_have_the_doms_two_numberings() {
        let middle = |buttons| MouseEvent {
            button: 1,
            buttons,
            ..Default::default()
        };
        let expected = [Event::MouseDown(middle(4)), Event::MouseUp(middle(0))];
        assert_eq!(translate(click(MouseButton::Middle)), expected);
    }

    #[test]
    fn a_drag_that_ends_outside_is_followed_and_is_no_click() {
        let [press, release] = click(MouseButton::Left);
        let events = translate([press, moved(-20.0, 0.0), release]);
        assert!(matches!(
            events[..],
            [Event::MouseDown(_), Event::MouseMove(_), Event::MouseUp(_)]
        ));
    }
}
