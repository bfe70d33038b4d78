//! Input events, with the DOM's names and values.

use std::ops::Deref;

/// Something that happened to a window. Tests make these for
/// [`dispatch_event`](crate::Window::dispatch_event).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// `keydown`
    KeyDown(KeyboardEvent),
    /// `keyup`
    KeyUp(KeyboardEvent),
    /// `mousedown`
    MouseDown(MouseEvent),
    /// `mouseup`
    MouseUp(MouseEvent),
    /// `mousemove`
    MouseMove(MouseEvent),
    /// `mouseleave`
    MouseLeave(MouseEvent),
    /// `click`
    Click(MouseEvent),
    /// `dblclick`
    DoubleClick(MouseEvent),
    /// `wheel`
    Wheel(WheelEvent),
    /// `resize`, which also sets the canvas's client size.
    Resize {
        /// The window's new width in CSS pixels.
        width: u32,
        /// The window's new height in CSS pixels.
        height: u32,
    },
    /// `focus`
    Focus,
    /// `blur`
    Blur,
    /// `pagehide`, after which the window is closed.
    Close,
}

/// Which listeners an [`Event`] is for.
#[derive(Clone, Copy)]
pub(super) enum EventKind {
    KeyDown,
    KeyUp,
    MouseDown,
    MouseUp,
    MouseMove,
    MouseLeave,
    Click,
    DoubleClick,
    Wheel,
    Resize,
    Focus,
    Blur,
    Close,
}

impl EventKind {
    pub(super) const COUNT: usize = Self::Close as usize + 1;
}

impl Event {
    pub(super) fn kind(&self) -> EventKind {
        match self {
            Self::KeyDown(_) => EventKind::KeyDown,
            Self::KeyUp(_) => EventKind::KeyUp,
            Self::MouseDown(_) => EventKind::MouseDown,
            Self::MouseUp(_) => EventKind::MouseUp,
            Self::MouseMove(_) => EventKind::MouseMove,
            Self::MouseLeave(_) => EventKind::MouseLeave,
            Self::Click(_) => EventKind::Click,
            Self::DoubleClick(_) => EventKind::DoubleClick,
            Self::Wheel(_) => EventKind::Wheel,
            Self::Resize { .. } => EventKind::Resize,
            Self::Focus => EventKind::Focus,
            Self::Blur => EventKind::Blur,
            Self::Close => EventKind::Close,
        }
    }
}

/// A key went down or up.
///
/// It will gain fields. Make one with [`new`](Self::new), or end a literal in `..Default::default()`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyboardEvent {
    /// What the key means in the user's layout: `"w"`, `"W"`, `" "`, `"ArrowLeft"`, `"Shift"`.
    pub key: String,
    /// Where the key is, whatever the layout: `"KeyW"`, `"Space"`, `"ArrowLeft"`, `"ShiftLeft"`.
    pub code: String,
    /// The number that older code tests: 87 for W, 37 for the left arrow, 0 for an unknown key.
    #[doc(alias = "keyCode", alias = "which")]
    pub key_code: u32,
    /// Whether the key is being held down, so that this is a repeat.
    pub repeat: bool,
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

impl KeyboardEvent {
    /// An event with no modifiers, and the `key_code` that goes with `key` and `code`.
    pub fn new(key: &str, code: &str) -> Self {
        Self {
            key: key.to_owned(),
            code: code.to_owned(),
            key_code: super::key_codes::key_code(key, code),
            ..Self::default()
        }
    }
}

/// The mouse moved, or one of its buttons did. Distances are in CSS pixels, with Y downwards.
///
/// It will gain fields. Make one with [`new`](Self::new), or end a literal in `..Default::default()`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(alias = "PointerEvent")]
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
