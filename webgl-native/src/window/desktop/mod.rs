//! A window on a real screen.

pub(super) mod event_loop;
mod gl_window;
mod input;
#[cfg(not(any(windows, target_os = "macos")))]
mod wayland;
#[cfg_attr(any(windows, target_os = "macos"), path = "no_x11.rs")]
mod x11;

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::time::Duration;

use webgl_api::Canvas;
use webgl_api::diagnostics::report;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::error::EventLoopError;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::{WindowAttributes, WindowId};

use self::gl_window::GlWindow;
use super::loader::Waker;
use crate::{Backend, Error, Result};

pub(super) struct Screen {
    window: Rc<GlWindow>,
    proxy: EventLoopProxy<()>,
    x11: Option<x11::XWindow>,
    /// In pixels, when last measured.
    size: Cell<(u32, u32)>,
    /// Whether winit has panicked, maybe holding the lock that its window needs for everything.
    is_poisoned: Cell<bool>,
    /// Here unless it is running or has ended.
    event_loop: Cell<Option<Box<EventLoop<()>>>>,
}

impl Screen {
    /// Opens a window, or gives `None` if there is no display.
    pub(super) fn open(backend: Option<Backend>, width: u32, height: u32) -> Result<Option<Self>> {
        let Some(mut event_loop) = connect()? else {
            return Ok(None);
        };
        let mut opener = Opener {
            attributes: WindowAttributes::default()
                .with_title("")
                // No other program should notice it while winit cannot be kept from using it.
                .with_visible(false)
                .with_inner_size(LogicalSize::new(width, height)),
            backend,
            opened: None,
        };
        // winit makes windows only inside its loop, but a page sets up before its loop begins.
        let window = loop {
            let pump = || event_loop.pump_app_events(Some(Duration::ZERO), &mut opener);
            let status = panic::catch_unwind(AssertUnwindSafe(pump)).map_err(|_| {
                Error::Window("the window system failed, or another program destroyed it".into())
            })?;
            match (opener.opened.take(), status) {
                (Some(opened), _) => break opened?,
                (None, PumpStatus::Exit(_)) => return Err(Error::DisplayLost),
                (None, PumpStatus::Continue) => {}
            }
        };
        let screen = Self {
            x11: x11::XWindow::watch(&window),
            window: Rc::new(window),
            size: Cell::new((width, height)),
            is_poisoned: Cell::new(false),
            proxy: event_loop.create_proxy(),
            event_loop: Cell::new(Some(Box::new(event_loop))),
        };
        screen.unless_gone(|| screen.winit().set_visible(true));
        Ok(Some(screen))
    }

    pub(super) fn create_canvas(&self, width: u32, height: u32) -> Canvas {
        let canvas = self.window.output.create_canvas(width, height);
        let (width, height) = self.client_size();
        canvas.set_client_size(width, height);
        canvas
    }

    pub(super) fn waker(&self) -> Waker {
        let proxy = self.proxy.clone();
        // It fails only when the loop has ended, and there is nothing to wake.
        Box::new(move || _ = proxy.send_event(()))
    }

    pub(super) fn scale(&self) -> f64 {
        if self.is_poisoned.get() {
            1.0
        } else {
            self.winit().scale_factor()
        }
    }

    pub(super) fn pixel_size(&self) -> (u32, u32) {
        self.measure().unwrap_or(self.size.get())
    }

    pub(super) fn set_title(&self, title: &str) {
        self.unless_gone(|| self.winit().set_title(title));
    }

    /// The size in pixels, unless another program has destroyed the window.
    fn measure(&self) -> Option<(u32, u32)> {
        self.size.set(match &self.x11 {
            Some(x11) => x11.measure()?,
            None => self.winit().inner_size().into(),
        });
        Some(self.size.get())
    }

    /// Makes a call that winit would panic in, were the window gone.
    fn unless_gone<R>(&self, call: impl FnOnce() -> R) -> Option<R> {
        self.measure()?;
        match panic::catch_unwind(AssertUnwindSafe(call)) {
            Ok(result) => Some(result),
            Err(panic) if self.measure().is_some() => panic::resume_unwind(panic),
            // It went during the call.
            Err(_) => {
                self.is_poisoned.set(true);
                None
            }
        }
    }

    fn is_display_lost(&self) -> bool {
        self.x11.as_ref().is_some_and(x11::XWindow::is_display_lost)
    }

    fn winit(&self) -> &winit::window::Window {
        &self.window.winit
    }

    fn client_size(&self) -> (u32, u32) {
        let size = PhysicalSize::<u32>::from(self.pixel_size());
        size.to_logical::<u32>(self.scale()).into()
    }

    fn present(&self) {
        if let Some(size) = self.measure() {
            self.window.present(size);
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        if self.is_poisoned.get() {
            std::mem::forget(self.window.clone());
        }
        // The loop would say goodbye to an input method, and Xlib crashes with no connection.
        if self.is_display_lost() {
            std::mem::forget(self.event_loop.take());
        }
    }
}

fn is_named(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

/// The connection to the display server, if there is one.
fn connect() -> Result<Option<EventLoop<()>>> {
    let mut builder = EventLoop::builder();
    #[cfg(windows)]
    winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(&mut builder, true);
    #[cfg(not(any(windows, target_os = "macos")))]
    {
        use winit::platform::x11::EventLoopBuilderExtX11;
        builder.with_any_thread(true);
        // winit takes Wayland if it is named at all, and allows no second try.
        if is_named("DISPLAY") && !wayland::answers() {
            builder.with_x11();
        }
    }
    if cfg!(target_os = "macos") && std::thread::current().name() != Some("main") {
        return Err(Error::Window(
            "macOS allows one only on the main thread".into(),
        ));
    }
    match builder.build() {
        Ok(event_loop) => Ok(Some(event_loop)),
        Err(EventLoopError::RecreationAttempt) => Err(Error::Window(
            "a program can open only one; `Window::headless` and `create_canvas` have no such limit"
                .into(),
        )),
        Err(error) => {
            if is_named("DISPLAY") || is_named("WAYLAND_DISPLAY") {
                let message = format_args!("cannot connect to the display: {error}");
                report(log::Level::Warn, message);
            }
            Ok(None)
        }
    }
}

struct Opener {
    attributes: WindowAttributes,
    backend: Option<Backend>,
    opened: Option<Result<GlWindow>>,
}

impl ApplicationHandler for Opener {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.opened = Some(GlWindow::open(event_loop, &self.attributes, self.backend));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}
