//! Adding listeners, and delivering events to them.

use webgl_api::ContextEvent;

use super::callback::Registry;
use super::{CallbackId, Event, KeyboardEvent, MouseEvent, Outcome, WheelEvent, Window};
use crate::Result;

/// Is shown every event, and picks out its own kind.
type Listener<S, E> = Box<dyn FnMut(&mut S, &E) -> Result>;

pub(super) struct Listeners<S> {
    input: Registry<Listener<S, Event>>,
    context: Registry<Listener<S, ContextEvent>>,
}

impl<S> Listeners<S> {
    pub(super) fn new() -> Self {
        Self {
            input: Registry::new(),
            context: Registry::new(),
        }
    }

    pub(super) fn clear(&self) {
        self.input.clear();
        self.context.clear();
    }
}

/// Defines a method for each kind of event, whose listener is given `$argument`, if there is one.
macro_rules! listeners {
    ($(
        $(#[$doc:meta])*
        fn $name:ident($($argument:ident: $type:ty)?) on $registry:ident for $pattern:pat $(if $guard:expr)?,
    )*) => {$(
        $(#[$doc])*
        pub fn $name<R: Outcome>(
            &self,
            mut listener: impl FnMut(&mut S $(, &$type)?) -> R + 'static,
        ) -> CallbackId {
            self.0.listeners.$registry.insert(
                self.next_id(),
                Box::new(move |state, event| match event {
                    $pattern $(if $guard)? => listener(state $(, $argument)?).into_result(),
                    _ => Ok(()),
                }),
            )
        }
    )*};
}

/// Each `on_` method is an `addEventListener`: it adds to the listeners that are already there.
impl<S: 'static> Window<S> {
    listeners! {
        /// A key went down, or is repeating.
        #[doc(alias = "addEventListener", alias = "keydown", alias = "onkeydown", alias = "keypress")]
        fn on_key_down(event: KeyboardEvent) on input for Event::KeyDown(event),

        /// A key came up, or was down when the window lost the keyboard.
        #[doc(alias = "keyup", alias = "onkeyup")]
        fn on_key_up(event: KeyboardEvent) on input for Event::KeyUp(event),

        /// A mouse button went down.
        #[doc(alias = "mousedown", alias = "onmousedown", alias = "pointerdown", alias = "contextmenu")]
        fn on_mouse_down(event: MouseEvent) on input for Event::MouseDown(event),

        /// A mouse button came up.
        #[doc(alias = "mouseup", alias = "onmouseup", alias = "pointerup")]
        fn on_mouse_up(event: MouseEvent) on input for Event::MouseUp(event),

        /// The mouse moved over the window, or anywhere during a drag that began in it.
        #[doc(alias = "mousemove", alias = "onmousemove", alias = "pointermove")]
        fn on_mouse_move(event: MouseEvent) on input for Event::MouseMove(event),

        /// The mouse left the window.
        #[doc(alias = "mouseleave", alias = "mouseout", alias = "onmouseout")]
        fn on_mouse_leave(event: MouseEvent) on input for Event::MouseLeave(event),

        /// The left button went down and came up inside the window.
        #[doc(alias = "onclick")]
        fn on_click(event: MouseEvent) on input for Event::Click(event),

        /// A second click came within half a second, in the same place.
        #[doc(alias = "dblclick", alias = "ondblclick")]
        fn on_double_click(event: MouseEvent) on input for Event::DoubleClick(event),

        /// The wheel turned, or a touchpad scrolled.
        #[doc(alias = "onwheel", alias = "mousewheel")]
        fn on_wheel(event: WheelEvent) on input for Event::Wheel(event),

        /// The window's size or its pixel ratio changed.
        #[doc(alias = "onresize", alias = "ResizeObserver")]
        fn on_resize() on input for Event::Resize { .. },

        /// The window gained the keyboard.
        #[doc(alias = "onfocus")]
        fn on_focus() on input for Event::Focus,

        /// The window lost the keyboard.
        #[doc(alias = "onblur")]
        fn on_blur() on input for Event::Blur,

        /// The context was lost. Call the event's `prevent_default` to have it restored.
        #[doc(alias = "webglcontextlost")]
        fn on_context_lost(event: ContextEvent) on context for event if event.is_lost(),

        /// The context is back, with none of its objects.
        #[doc(alias = "webglcontextrestored")]
        fn on_context_restored() on context for event if !event.is_lost(),
    }

    /// Removes a listener of any kind.
    #[doc(alias = "removeEventListener")]
    pub fn remove_event_listener(&self, id: CallbackId) {
        self.0.listeners.input.remove(id);
        self.0.listeners.context.remove(id);
    }

    /// Queues an event as if the user had caused it. Its listeners run before the next frame.
    #[doc(alias = "dispatchEvent")]
    pub fn dispatch_event(&self, event: Event) {
        self.0.events.borrow_mut().push_back(event);
    }

    pub(super) fn has_events(&self) -> bool {
        !self.0.events.borrow().is_empty() || self.0.canvas.has_events()
    }

    /// Delivers the events that are waiting now. True if there were any.
    pub(super) fn deliver_events(&self, state: &mut S) -> Result<bool> {
        if !self.has_events() {
            return Ok(false);
        }
        for event in self.0.events.take() {
            if let Event::Resize { width, height } = event {
                self.0.canvas.set_client_size(width, height);
            }
            self.notify(&self.0.listeners.input, state, &event)?;
        }
        let mut result = Ok(());
        self.0.canvas.dispatch_events(|event| {
            if result.is_ok() {
                result = self.notify(&self.0.listeners.context, state, event);
            }
        });
        result.map(|()| true)
    }

    fn notify<E>(&self, listeners: &Registry<Listener<S, E>>, state: &mut S, event: &E) -> Result {
        let ids = listeners.ids().take_while(|_| !self.is_closed());
        ids.filter_map(|id| listeners.lend(id, |listener| listener(state, event)))
            .collect()
    }
}
