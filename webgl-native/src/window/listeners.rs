//! The window's methods for events.

use webgl_api::ContextEvent;

use super::Window;
use super::callback::{CallbackId, Outcome, Registry};
use super::events::{
    Event, EventKind, KeyboardEvent, MouseEvent, PointerEvent, TouchEvent, WheelEvent,
};
use super::pane::Listener;
use crate::Result;

/// Defines a method for each kind of input, whose listener is given `$event`, if there is one.
macro_rules! listeners {
    ($($(#[$doc:meta])* fn $name:ident($($event:ident: $type:ty)?) for $kind:ident,)*) => {$(
        $(#[$doc])*
        pub fn $name<R: Outcome>(
            &self,
            mut listener: impl FnMut(&mut S $(, &$type)?) -> R + 'static,
        ) -> CallbackId {
            self.listen(self.pane.listeners(EventKind::$kind), move |state, event| match event {
                Event::$kind { $(0: $event,)? .. } => listener(state $(, $event)?).into_result(),
                _ => Ok(()),
            })
        }
    )*};
}

/// Each `on_` method is an `addEventListener`: it adds to the listeners that are already there.
impl<S: 'static> Window<S> {
    listeners! {
        /// A key went down, or is repeating.
        #[doc(alias = "addEventListener", alias = "keydown", alias = "onkeydown", alias = "keypress")]
        fn on_key_down(event: KeyboardEvent) for KeyDown,

        /// A key came up, or was down when the window lost the keyboard.
        #[doc(alias = "keyup", alias = "onkeyup")]
        fn on_key_up(event: KeyboardEvent) for KeyUp,

        /// A mouse button went down.
        #[doc(alias = "mousedown", alias = "onmousedown")]
        fn on_mouse_down(event: MouseEvent) for MouseDown,

        /// A mouse button came up.
        #[doc(alias = "mouseup", alias = "onmouseup")]
        fn on_mouse_up(event: MouseEvent) for MouseUp,

        /// The mouse moved over the window, or anywhere during a drag that began in it.
        #[doc(alias = "mousemove", alias = "onmousemove")]
        fn on_mouse_move(event: MouseEvent) for MouseMove,

        /// The mouse came over the window.
        #[doc(alias = "mouseenter", alias = "mouseover", alias = "onmouseover")]
        fn on_mouse_enter(event: MouseEvent) for MouseEnter,

        /// The mouse left the window.
        #[doc(alias = "mouseleave", alias = "mouseout", alias = "onmouseout")]
        fn on_mouse_leave(event: MouseEvent) for MouseLeave,

        /// The left button went down and came up inside the window.
        #[doc(alias = "onclick")]
        fn on_click(event: MouseEvent) for Click,

        /// A second click came within half a second, in the same place.
        #[doc(alias = "dblclick", alias = "ondblclick")]
        fn on_double_click(event: MouseEvent) for DoubleClick,

        /// The right button was pressed. There is no menu to prevent.
        #[doc(alias = "contextmenu", alias = "oncontextmenu")]
        fn on_context_menu(event: MouseEvent) for ContextMenu,

        /// A finger went down, or the first of the mouse's buttons did.
        ///
        /// The pointer is captured: its events come here until it is up, wherever it goes.
        #[doc(alias = "pointerdown", alias = "onpointerdown", alias = "setPointerCapture")]
        fn on_pointer_down(event: PointerEvent) for PointerDown,

        /// A finger came up, or the last of the mouse's buttons did.
        #[doc(alias = "pointerup", alias = "onpointerup", alias = "releasePointerCapture")]
        fn on_pointer_up(event: PointerEvent) for PointerUp,

        /// A finger or the mouse moved, or a further button went down or up.
        #[doc(alias = "pointermove", alias = "onpointermove")]
        fn on_pointer_move(event: PointerEvent) for PointerMove,

        /// The system took a finger over, as for a gesture of its own.
        #[doc(alias = "pointercancel")]
        fn on_pointer_cancel(event: PointerEvent) for PointerCancel,

        /// The mouse came over the window, or a finger is going down.
        #[doc(alias = "pointerenter", alias = "pointerover")]
        fn on_pointer_enter(event: PointerEvent) for PointerEnter,

        /// The mouse left the window, or a finger has come up.
        #[doc(alias = "pointerleave", alias = "pointerout")]
        fn on_pointer_leave(event: PointerEvent) for PointerLeave,

        /// A finger went down.
        #[doc(alias = "touchstart", alias = "ontouchstart")]
        fn on_touch_start(event: TouchEvent) for TouchStart,

        /// A finger moved.
        #[doc(alias = "touchmove", alias = "ontouchmove")]
        fn on_touch_move(event: TouchEvent) for TouchMove,

        /// A finger came up. As in a browser, a tap is then also a click of the mouse, unless a
        /// listener has [prevented](TouchEvent::prevent_default) that. A drag is not.
        #[doc(alias = "touchend", alias = "ontouchend")]
        fn on_touch_end(event: TouchEvent) for TouchEnd,

        /// The system took a finger over.
        #[doc(alias = "touchcancel")]
        fn on_touch_cancel(event: TouchEvent) for TouchCancel,

        /// The wheel turned, or a touchpad scrolled.
        #[doc(alias = "onwheel", alias = "mousewheel")]
        fn on_wheel(event: WheelEvent) for Wheel,

        /// The window's size or its pixel ratio changed.
        #[doc(alias = "onresize", alias = "ResizeObserver")]
        fn on_resize() for Resize,

        /// The window gained the keyboard.
        #[doc(alias = "onfocus")]
        fn on_focus() for Focus,

        /// The window lost the keyboard.
        #[doc(alias = "onblur")]
        fn on_blur() for Blur,

        /// [`has_pointer_lock`](Self::has_pointer_lock) changed.
        #[doc(alias = "pointerlockchange")]
        fn on_pointer_lock_change() for PointerLockChange,

        /// A request for the pointer lock was refused.
        #[doc(alias = "pointerlockerror")]
        fn on_pointer_lock_error() for PointerLockError,

        /// [`is_fullscreen`](Self::is_fullscreen) changed.
        #[doc(alias = "fullscreenchange")]
        fn on_fullscreen_change() for FullscreenChange,

        /// The system did not answer a request to enter or leave full screen.
        #[doc(alias = "fullscreenerror")]
        fn on_fullscreen_error() for FullscreenError,

        /// The user is closing the window. [`close`](Self::close) calls no listener.
        #[doc(alias = "pagehide", alias = "unload", alias = "beforeunload")]
        fn on_close() for Close,
    }

    /// The context was lost. Call the event's `prevent_default` to have it restored.
    #[doc(alias = "webglcontextlost")]
    pub fn on_context_lost<R: Outcome>(
        &self,
        mut listener: impl FnMut(&mut S, &ContextEvent) -> R + 'static,
    ) -> CallbackId {
        self.listen(
            &self.pane.context_listeners,
            move |state, event| match event.is_lost() {
                true => listener(state, event).into_result(),
                false => Ok(()),
            },
        )
    }

    /// The context is back, with none of its objects.
    #[doc(alias = "webglcontextrestored")]
    pub fn on_context_restored<R: Outcome>(
        &self,
        mut listener: impl FnMut(&mut S) -> R + 'static,
    ) -> CallbackId {
        self.listen(
            &self.pane.context_listeners,
            move |state, event| match event.is_lost() {
                true => Ok(()),
                false => listener(state).into_result(),
            },
        )
    }

    /// Removes a listener of any kind, from any of the page's windows.
    #[doc(alias = "removeEventListener")]
    pub fn remove_event_listener(&self, id: CallbackId) {
        for pane in self.page().panes() {
            pane.remove_listener(id);
        }
    }

    /// Queues an event as if the user had caused it. Its listeners run before the next frame.
    ///
    /// It is only that event: a `MouseDown` brings no `PointerDown` with it.
    #[doc(alias = "dispatchEvent")]
    pub fn dispatch_event(&self, event: Event) {
        self.view().queue_event(event);
    }

    fn listen<E>(
        &self,
        listeners: &Registry<Listener<S, E>>,
        listener: impl FnMut(&mut S, &E) -> Result + 'static,
    ) -> CallbackId {
        if self.is_closed() {
            return CallbackId::default();
        }
        self.add(listener, |ticket, listener| {
            listeners.insert(ticket, Box::new(listener))
        })
    }
}
