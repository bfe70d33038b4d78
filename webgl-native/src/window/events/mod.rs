//! Input events, with the DOM's names and values.

mod key_codes;
mod keyboard;
mod mouse;
mod pointer;

pub use keyboard::KeyboardEvent;
pub use mouse::{MouseEvent, WheelEvent};
pub(super) use pointer::noting_prevention;
pub use pointer::{PointerEvent, Touch, TouchEvent};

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
    /// `mouseenter`
    MouseEnter(MouseEvent),
    /// `mouseleave`
    MouseLeave(MouseEvent),
    /// `click`
    Click(MouseEvent),
    /// `dblclick`
    DoubleClick(MouseEvent),
    /// `contextmenu`
    ContextMenu(MouseEvent),
    /// `pointerdown`
    PointerDown(PointerEvent),
    /// `pointerup`
    PointerUp(PointerEvent),
    /// `pointermove`
    PointerMove(PointerEvent),
    /// `pointercancel`
    PointerCancel(PointerEvent),
    /// `pointerenter`
    PointerEnter(PointerEvent),
    /// `pointerleave`
    PointerLeave(PointerEvent),
    /// `touchstart`
    TouchStart(TouchEvent),
    /// `touchmove`
    TouchMove(TouchEvent),
    /// `touchend`, which after a tap is followed by the mouse's events for a click.
    TouchEnd(TouchEvent),
    /// `touchcancel`
    TouchCancel(TouchEvent),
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
    /// `pointerlockchange`. Dispatching it asks for the change.
    PointerLockChange {
        /// Whether the window now has the lock.
        is_locked: bool,
    },
    /// `pointerlockerror`
    PointerLockError,
    /// `fullscreenchange`. Dispatching it asks for the change.
    FullscreenChange {
        /// Whether the window now fills its monitor.
        is_fullscreen: bool,
    },
    /// `fullscreenerror`
    FullscreenError,
    /// `pagehide`, after which the window is closed.
    Close,
}

macro_rules! kinds {
    ($($kind:ident)*) => {
        /// Which listeners an [`Event`] is for.
        #[derive(Clone, Copy)]
        pub(super) enum EventKind {
            $($kind,)*
        }

        impl EventKind {
            pub(super) const COUNT: usize = [$(Self::$kind),*].len();
        }

        impl Event {
            pub(super) fn kind(&self) -> EventKind {
                match self {
                    $(Self::$kind { .. } => EventKind::$kind,)*
                }
            }
        }
    };
}

kinds! {
    KeyDown KeyUp
    MouseDown MouseUp MouseMove MouseEnter MouseLeave Click DoubleClick ContextMenu Wheel
    PointerDown PointerUp PointerMove PointerCancel PointerEnter PointerLeave
    TouchStart TouchMove TouchEnd TouchCancel
    Resize Focus Blur Close
    PointerLockChange PointerLockError FullscreenChange FullscreenError
}
