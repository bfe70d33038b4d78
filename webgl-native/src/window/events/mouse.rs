//! Mouse and wheel events.

use std::ops::Deref;

/// The mouse moved, or one of its buttons did. Distances are in CSS pixels, with Y downwards.
///
/// It will gain fields. Make one with [`new`](Self::new), or end a literal in `..Default::default()`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MouseEvent {
    /// From the window's left edge. The canvas fills the window, so it is `offsetX` and `pageX` too.
    #[doc(alias = "clientX", alias = "offsetX", alias = "pageX")]
    pub client_x: f32,
    /// From the window's top edge.
    #[doc(alias = "clientY", alias = "offsetY", alias = "pageY")]
    pub client_y: f32,
    /// How far right the mouse has moved since the last `mousemove`.
    #[doc(alias = "movementX")]
    pub movement_x: f32,
    /// How far down the mouse has moved since the last `mousemove`.
    #[doc(alias = "movementY")]
    pub movement_y: f32,
    /// The button that changed: 0 left, 1 middle, 2 right, 3 back, 4 forward.
    pub button: u32,
    /// The buttons that are down, added up: 1 left, 2 right, 4 middle, 8 back, 16 forward.
    pub buttons: u32,
    /// Whether Shift is down.
    #[doc(alias = "shiftKey")]
    pub shift_key: bool,
    /// Whether Control is down.
    #[doc(alias = "ctrlKey")]
    pub ctrl_key: bool,
    /// Whether Alt or Option is down.
    #[doc(alias = "altKey")]
    pub alt_key: bool,
    /// Whether the Command or Windows key is down.
    #[doc(alias = "metaKey")]
    pub meta_key: bool,
}

impl MouseEvent {
    /// An event at this place, for the left button, with nothing held down.
    pub fn new(client_x: f32, client_y: f32) -> Self {
        Self {
            client_x,
            client_y,
            ..Self::default()
        }
    }
}

/// The wheel turned, or a touchpad scrolled. It also has the fields of its [`MouseEvent`].
///
/// It will gain fields. Make one with [`new`](Self::new), or end a literal in `..Default::default()`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WheelEvent {
    /// CSS pixels scrolled to the right.
    #[doc(alias = "deltaX")]
    pub delta_x: f32,
    /// CSS pixels scrolled down: 120 for a notch of the wheel towards the user.
    #[doc(alias = "deltaY", alias = "wheelDelta")]
    pub delta_y: f32,
    /// Where the mouse is, and what is held down.
    pub mouse: MouseEvent,
}

impl WheelEvent {
    /// A scroll by this many CSS pixels, with the mouse at the top left corner.
    pub fn new(delta_x: f32, delta_y: f32) -> Self {
        Self {
            delta_x,
            delta_y,
            ..Self::default()
        }
    }
}

impl Deref for WheelEvent {
    type Target = MouseEvent;

    fn deref(&self) -> &MouseEvent {
        &self.mouse
    }
}
