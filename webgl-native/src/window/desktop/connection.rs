//! The connection to the display: winit's event loop, of which a process can only ever make one.
//!
//! So it is never told to exit, and never dropped. It is pumped while a window opens or runs.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::ptr::NonNull;
use std::rc::{Rc, Weak};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use webgl_api::Canvas;
use webgl_api::diagnostics::report;
use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::WindowId;

use super::screen::Screen;
use super::x11::XWindow;
use crate::window::loader::Waker;
use crate::{Backend, Error, Result};

/// Whoever pumps the loop. Input does not come here: each screen queues its own.
pub(in crate::window) trait Client {
    /// The system wants this screen drawn now.
    fn redraw(&mut self, screen: &Screen);

    /// The events are all in. Gives how long the loop may sleep, if not until the next one.
    fn rest(&mut self) -> Option<Duration>;
}

/// A client that draws nothing.
struct Bystander<F>(F);

impl<F: FnMut()> Client for Bystander<F> {
    fn redraw(&mut self, _: &Screen) {}

    fn rest(&mut self) -> Option<Duration> {
        self.0();
        None
    }
}

pub(in crate::window) struct Connection {
    event_loop: RefCell<EventLoop<()>>,
    proxy: EventLoopProxy<()>,
    /// Here while a client is being called, which is when winit can make a window.
    active: Cell<Option<NonNull<ActiveEventLoop>>>,
    screens: RefCell<BTreeMap<WindowId, Weak<Screen>>>,
    x11: RefCell<Option<XWindow>>,
    is_lost: Cell<bool>,
}

thread_local!(static CONNECTION: Cell<Option<&'static Connection>> = const { Cell::new(None) });

impl Connection {
    /// This thread's, if it has opened a window.
    pub(in crate::window) fn existing() -> Option<&'static Self> {
        CONNECTION.get()
    }

    /// This thread's, made if need be. `None` if there is no display.
    pub(in crate::window) fn get() -> Result<Option<&'static Self>> {
        if CONNECTION.get().is_none()
            && let Some(event_loop) = connect()?
        {
            CONNECTION.set(Some(Box::leak(Box::new(Self {
                proxy: event_loop.create_proxy(),
                event_loop: RefCell::new(event_loop),
                active: Cell::default(),
                screens: RefCell::default(),
                x11: RefCell::default(),
                is_lost: Cell::default(),
            }))));
        }
        Ok(CONNECTION.get())
    }

    pub(in crate::window) fn waker(&self) -> Waker {
        let proxy = self.proxy.clone();
        Box::new(move || _ = proxy.send_event(()))
    }

    /// Makes the next pump call its client at once.
    pub(in crate::window) fn wake(&self) {
        _ = self.proxy.send_event(());
    }

    /// Opens a window, from a callback or from outside the loop.
    pub(in crate::window) fn open(
        &self,
        backend: Option<Backend>,
        size: (u32, u32),
    ) -> Result<(Rc<Screen>, Canvas)> {
        let Some(active) = self.active.get() else {
            let mut opened = None;
            loop {
                let open = || _ = opened.get_or_insert_with(|| self.open(backend, size));
                self.pump(Some(Duration::ZERO), &mut Bystander(open))?;
                if let Some(opened) = opened.take() {
                    return opened;
                }
            }
        };
        if self.is_lost() {
            return Err(Error::DisplayLost);
        }
        // SAFETY: the pointer is there only during a call that has the reference, on this thread.
        let active = unsafe { active.as_ref() };
        let open = AssertUnwindSafe(|| Screen::open(active, backend, size));
        let (screen, canvas) = panic::catch_unwind(open).map_err(|_| {
            Error::Window("the window system failed, or another program destroyed it".into())
        })??;
        let screen = Rc::new(screen);
        self.x11.replace(screen.x11().cloned());
        let mut screens = self.screens.borrow_mut();
        screens.retain(|_, screen| screen.upgrade().is_some_and(|screen| screen.is_open()));
        screens.insert(screen.id, Rc::downgrade(&screen));
        Ok((screen, canvas))
    }

    /// Waits for events, for no longer than `timeout`, and handles them.
    pub(in crate::window) fn pump(
        &self,
        timeout: Option<Duration>,
        client: &mut dyn Client,
    ) -> Result {
        if self.is_lost() {
            return Err(Error::DisplayLost);
        }
        let mut event_loop = (self.event_loop.try_borrow_mut())
            .map_err(|_| "the event loop is busy, and cannot be entered again from here")?;
        let pump = || event_loop.pump_app_events(timeout, &mut Router(self, client));
        match panic::catch_unwind(AssertUnwindSafe(pump)) {
            Ok(PumpStatus::Continue) => return Ok(()),
            Ok(PumpStatus::Exit(_)) => self.is_lost.set(true),
            // winit panics at a request for a window that another program has destroyed.
            Err(panic) => {
                let screens = self.open_screens();
                let gone = screens.iter().filter(|screen| screen.give_up_if_gone());
                if gone.count() == 0 && !self.is_lost() {
                    panic::resume_unwind(panic);
                }
                self.wake();
            }
        }
        match self.is_lost() {
            true => Err(Error::DisplayLost),
            false => Ok(()),
        }
    }

    /// Has the windows that were closed taken off the screen, unless the loop is about to.
    pub(in crate::window) fn settle(&self) {
        let waits_for_the_loop = !cfg!(any(windows, target_os = "macos"));
        if waits_for_the_loop && !thread::panicking() && self.event_loop.try_borrow_mut().is_ok() {
            // The first takes winit's note of a dropped window, and the second sends the requests.
            for _ in 0..2 {
                _ = self.pump(Some(Duration::ZERO), &mut Bystander(|| ()));
            }
        }
    }

    fn is_lost(&self) -> bool {
        self.is_lost.get() || (self.x11.borrow().as_ref()).is_some_and(XWindow::is_display_lost)
    }

    fn open_screens(&self) -> Vec<Rc<Screen>> {
        let screens = self.screens.borrow();
        let screens = screens.values().filter_map(Weak::upgrade);
        screens.filter(|screen| screen.is_open()).collect()
    }

    /// Lets `call` open windows.
    fn lend<R>(&self, active: &ActiveEventLoop, call: impl FnOnce() -> R) -> R {
        struct Loan<'a>(&'a Cell<Option<NonNull<ActiveEventLoop>>>);
        impl Drop for Loan<'_> {
            fn drop(&mut self) {
                self.0.set(None);
            }
        }
        let _loan = Loan(&self.active);
        self.active.set(Some(active.into()));
        call()
    }
}

struct Router<'a>(&'a Connection, &'a mut dyn Client);

impl ApplicationHandler for Router<'_> {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, active: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let screen = self.0.screens.borrow().get(&id).and_then(Weak::upgrade);
        let Some(screen) = screen.filter(|screen| screen.is_open()) else {
            return;
        };
        let is_redraw = event == WindowEvent::RedrawRequested;
        screen.handle(event);
        if is_redraw {
            self.0.lend(active, || self.1.redraw(&screen));
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        for screen in self.0.open_screens() {
            screen.handle_device(&event);
        }
    }

    fn about_to_wait(&mut self, active: &ActiveEventLoop) {
        for screen in self.0.open_screens() {
            screen.flush_events();
        }
        active.set_control_flow(match self.0.lend(active, || self.1.rest()) {
            Some(wait) => ControlFlow::WaitUntil(Instant::now() + wait),
            None => ControlFlow::Wait,
        });
    }
}

fn is_named(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

/// A new event loop, if there is a display.
fn connect() -> Result<Option<EventLoop<()>>> {
    /// winit allows no second try, so the answer stands for every thread.
    static HAS_NO_DISPLAY: Mutex<bool> = Mutex::new(false);

    if cfg!(target_os = "macos") && thread::current().name() != Some("main") {
        return Err(Error::Window(
            "macOS allows one only on the main thread".into(),
        ));
    }
    let mut has_no_display = HAS_NO_DISPLAY
        .lock()
        .unwrap_or_else(PoisonError::into_inner);
    if *has_no_display {
        return Ok(None);
    }
    let mut builder = EventLoop::builder();
    #[cfg(windows)]
    winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(&mut builder, true);
    #[cfg(not(any(windows, target_os = "macos")))]
    {
        use winit::platform::x11::EventLoopBuilderExtX11;
        builder.with_any_thread(true);
        // winit takes Wayland if it is named at all.
        if is_named("DISPLAY") && !super::wayland::answers() {
            builder.with_x11();
        }
    }
    match builder.build() {
        Ok(event_loop) => Ok(Some(event_loop)),
        Err(EventLoopError::RecreationAttempt) => Err(Error::Window(
            "a process has one event loop, and this one's belongs to another thread or to other \
             code that uses winit; open every window on the thread that opened the first, or use \
             `Window::headless`"
                .into(),
        )),
        Err(error) => {
            *has_no_display = true;
            if is_named("DISPLAY") || is_named("WAYLAND_DISPLAY") {
                let message = format_args!("cannot connect to the display: {error}");
                report(log::Level::Warn, message);
            }
            Ok(None)
        }
    }
}
