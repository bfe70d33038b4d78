//! Waits for the compositor to want a frame, but not for long: it wants none of a hidden window.

use std::cell::Cell;
use std::ffi::c_int;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::platform::libegl::{Handle, NULL};
use crate::platform::library::{self, functions};

/// Longer than any monitor takes to refresh.
const PATIENCE: Duration = Duration::from_millis(50);
/// The number of `wl_surface.frame`.
const FRAME: u32 = 3;

/// `wl_callback_listener`
type Listener = unsafe extern "C" fn(*const Cell<bool>, Handle, u32);

functions! {
    struct Client: "wl_";
    display_cancel_read(Handle);
    display_create_queue(Handle) -> Handle;
    display_dispatch_queue_pending(Handle, Handle) -> c_int;
    display_flush(Handle) -> c_int;
    display_get_error(Handle) -> c_int;
    display_get_fd(Handle) -> c_int;
    display_prepare_read_queue(Handle, Handle) -> c_int;
    display_read_events(Handle) -> c_int;
    event_queue_destroy(Handle);
    proxy_add_listener(Handle, *const Listener, *const Cell<bool>) -> c_int;
    proxy_create_wrapper(Handle) -> Handle;
    proxy_destroy(Handle);
    proxy_marshal_array_constructor(Handle, u32, *mut u64, *const u8) -> Handle;
    proxy_set_queue(Handle, Handle);
    proxy_wrapper_destroy(Handle);
}

/// The functions, and `wl_callback_interface`.
static CLIENT: LazyLock<Result<(Client, &u8), String>> = LazyLock::new(|| {
    let library = library::open(&["libwayland-client.so.0", "libwayland-client.so"])?;
    // SAFETY: these are the signatures in `wayland-client-core.h`, and the other symbol is a constant.
    unsafe {
        let interface = library.get::<&u8>(b"wl_callback_interface");
        let interface = *interface.map_err(|error| error.to_string())?;
        Ok((Client::load(library)?, interface))
    }
});

/// Its events have a queue of their own, so the window's owner sees none and loses none.
pub(in crate::platform) struct Pacer {
    client: &'static Client,
    callback_interface: *const u8,
    display: Handle,
    queue: Handle,
    /// The window's surface, as it is seen from our queue.
    surface: Handle,
    is_enabled: Cell<bool>,
    /// The request for a frame that is under way, or null.
    request: Cell<Handle>,
    is_answered: Box<Cell<bool>>,
}

impl Pacer {
    /// # Safety
    /// These must be a `wl_display` and a `wl_surface` of its, and outlive the pacer.
    pub unsafe fn new(display: Handle, surface: Handle) -> Result<Self, String> {
        let (client, interface) = CLIENT.as_ref()?;
        // SAFETY: the caller's promise.
        unsafe {
            let pacer = Self {
                client,
                callback_interface: *interface,
                display,
                queue: (client.display_create_queue)(display),
                surface: (client.proxy_create_wrapper)(surface),
                is_enabled: Cell::new(false),
                request: Cell::new(NULL),
                is_answered: Box::default(),
            };
            if pacer.queue.is_null() || pacer.surface.is_null() {
                return Err("there is no memory for it".to_owned());
            }
            (client.proxy_set_queue)(pacer.surface, pacer.queue);
            Ok(pacer)
        }
    }

    pub fn set_enabled(&self, is_enabled: bool) {
        self.is_enabled.set(is_enabled);
    }

    /// Asks to be told when the frame that is about to be swapped should get a successor.
    pub fn ask(&self) {
        unsafe extern "C" fn on_done(is_answered: *const Cell<bool>, _: Handle, _: u32) {
            // SAFETY: it is the pacer's, which is dispatching.
            unsafe { (*is_answered).set(true) }
        }
        static LISTENER: Listener = on_done;

        if !self.is_enabled.get() || !self.request.get().is_null() {
            return;
        }
        // SAFETY: the request's one argument is its new object, which is destroyed before the flag.
        unsafe {
            let send = self.client.proxy_marshal_array_constructor;
            let request = send(self.surface, FRAME, &mut 0, self.callback_interface);
            if !request.is_null() {
                (self.client.proxy_add_listener)(request, &LISTENER, &*self.is_answered);
            }
            self.request.set(request);
        }
    }

    /// Waits for the answer, if one is due. It fails if the compositor has gone.
    pub fn wait(&self) -> Result<(), String> {
        let (client, display, start) = (self.client, self.display, Instant::now());
        let is_due = self.is_enabled.get() && !self.request.get().is_null();
        // SAFETY: the display and the queue are alive, and each read that is prepared is ended.
        unsafe {
            while is_due
                && (client.display_dispatch_queue_pending)(display, self.queue) >= 0
                && !self.is_answered.get()
                && let Some(left) = PATIENCE.checked_sub(start.elapsed())
            {
                if (client.display_prepare_read_queue)(display, self.queue) != 0 {
                    continue;
                }
                (client.display_flush)(display);
                let mut socket = libc::pollfd {
                    fd: (client.display_get_fd)(display),
                    events: libc::POLLIN,
                    revents: 0,
                };
                if libc::poll(&raw mut socket, 1, left.as_millis() as c_int + 1) > 0 {
                    (client.display_read_events)(display);
                } else {
                    (client.display_cancel_read)(display);
                }
            }
            if self.is_answered.take() {
                (client.proxy_destroy)(self.request.replace(NULL));
            }
            match (client.display_get_error)(display) {
                0 => Ok(()),
                _ => Err("the connection to its compositor is lost".to_owned()),
            }
        }
    }
}

impl Drop for Pacer {
    fn drop(&mut self) {
        let parts = [
            (self.request.get(), self.client.proxy_destroy),
            (self.surface, self.client.proxy_wrapper_destroy),
            (self.queue, self.client.event_queue_destroy),
        ];
        for (part, destroy) in parts.into_iter().filter(|(part, _)| !part.is_null()) {
            // SAFETY: each is ours, and the queue goes after all that is on it.
            unsafe { destroy(part) };
        }
    }
}
