//! Pointer and touch events.

use std::cell::Cell;
use std::ops::Deref;

use super::mouse::MouseEvent;

// Not a field, which would keep events from being `Copy` and from being written as literals.
thread_local!(static IS_PREVENTED: Cell<bool> = const { Cell::new(false) });

/// Calls an event's listeners, and says whether any of them prevented its default.
pub(in crate::window) fn noting_prevention<R>(listeners: impl FnOnce() -> R) -> (R, bool) {
    let outer = IS_PREVENTED.replace(false);
    (listeners(), IS_PREVENTED.replace(outer))
}

/// The mouse or a finger moved, went down or came up. It also has the fields of its [`MouseEvent`].
///
/// It will gain fields. Make one with [`new`](Self::new), or end a literal in `..Default::default()`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointerEvent {
    /// 1 for the mouse. Each touch has a new number, which it keeps until it ends.
    #[doc(alias = "pointerId")]
    pub pointer_id: u32,
    /// `"mouse"` or `"touch"`. A pen is whichever the system makes of it.
    #[doc(alias = "pointerType")]
    pub pointer_type: &'static str,
    /// Whether it is the mouse, or a finger that went down while no other was.
    #[doc(alias = "isPrimary")]
    pub is_primary: bool,
    /// From 0 to 1. With no sensor, it is 0.5 while the pointer is down and otherwise 0.
    pub pressure: f32,
    /// Where it is, how far it has moved, and what is held down. A finger is the left button.
    pub mouse: MouseEvent,
}

impl PointerEvent {
    /// An event of the mouse at this place, for the left button, with nothing held down.
    pub fn new(client_x: f32, client_y: f32) -> Self {
        MouseEvent::new(client_x, client_y).into()
    }

    /// In a listener for `pointerdown`, withholds this pointer's `mousedown`, `mousemove` and
    /// `mouseup` until it is up again. Its `click` still comes.
    #[doc(alias = "preventDefault")]
    pub fn prevent_default(&self) {
        IS_PREVENTED.set(true);
    }
}

impl From<MouseEvent> for PointerEvent {
    fn from(mouse: MouseEvent) -> Self {
        Self {
            pointer_id: 1,
            pointer_type: "mouse",
            is_primary: true,
            pressure: if mouse.buttons == 0 { 0.0 } else { 0.5 },
            mouse,
        }
    }
}

impl Default for PointerEvent {
    fn default() -> Self {
        Self::new(0.0, 0.0)
    }
}

impl Deref for PointerEvent {
    type Target = MouseEvent;

    fn deref(&self) -> &MouseEvent {
        &self.mouse
    }
}

/// A finger on the window. Distances are in CSS pixels, with Y downwards.
///
/// It will gain fields. Make one with [`new`](Self::new), or end a literal in `..Default::default()`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Touch {
    /// The same for as long as the finger is down. It is the lowest number that was free.
    pub identifier: u32,
    /// From the window's left edge.
    #[doc(alias = "clientX", alias = "pageX")]
    pub client_x: f32,
    /// From the window's top edge.
    #[doc(alias = "clientY", alias = "pageY")]
    pub client_y: f32,
    /// How hard it presses, from 0 to 1. With no sensor, it is 0.
    pub force: f32,
}

impl Touch {
    /// A finger at this place.
    pub fn new(identifier: u32, client_x: f32, client_y: f32) -> Self {
        Self {
            identifier,
            client_x,
            client_y,
            force: 0.0,
        }
    }
}

/// Fingers went down, moved or came up.
///
/// It will gain fields. Make one with [`new`](Self::new), or end a literal in `..Default::default()`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TouchEvent {
    /// The fingers that are down now, oldest first.
    #[doc(alias = "targetTouches")]
    pub touches: Vec<Touch>,
    /// The fingers that this event is about. One that has come up is only here.
    #[doc(alias = "changedTouches")]
    pub changed_touches: Vec<Touch>,
}

impl TouchEvent {
    /// An event with these two lists.
    pub fn new(touches: &[Touch], changed_touches: &[Touch]) -> Self {
        Self {
            touches: touches.to_vec(),
            changed_touches: changed_touches.to_vec(),
        }
    }

    /// In a listener, keeps this touch from also being a click of the mouse.
    #[doc(alias = "preventDefault")]
    pub fn prevent_default(&self) {
        IS_PREVENTED.set(true);
    }
}
