//! A window on a real screen.

mod event_loop;
mod input;

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::time::Duration;

use webgl_api::driver::{Driver, Platform};
use webgl_api::{Canvas, ContextAttributes, ContextError};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::error::EventLoopError;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::{WindowAttributes, WindowId};

use super::Window;
use crate::driver::BatchingDriver;
use crate::platform::{GlWindow, PlatformError};
use crate::{Backend, Error, Result};

pub(super) struct Screen {
    output: Rc<Output>,
    proxy: EventLoopProxy<()>,
    /// Here until it is run.
    event_loop: Cell<Option<Box<EventLoop<()>>>>,
}

/// The part of the screen that its canvas shares.
struct Output {
    window: GlWindow,
    driver: RefCell<Weak<BatchingDriver>>,
}

struct OnScreen(Rc<Output>);

impl Platform for OnScreen {
    fn create_driver(
        &self,
        attributes: &ContextAttributes,
    ) -> Result<Rc<dyn Driver>, ContextError> {
        let context = self.0.window.create_context().map_err(ContextError::new)?;
        let driver = BatchingDriver::new(context, attributes)?;
        self.0.driver.replace(Rc::downgrade(&driver));
        Ok(driver)
    }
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
                .with_inner_size(LogicalSize::new(width, height)),
            backend,
            opened: None,
        };
        // winit makes windows only inside its loop, but a page sets up before its loop begins.
        let window = loop {
            let status = event_loop.pump_app_events(Some(Duration::ZERO), &mut opener);
            match (opener.opened.take(), status) {
                (Some(opened), _) => break opened.map_err(ContextError::new)?,
                (None, PumpStatus::Exit(_)) => return Err(Error::DisplayLost),
                (None, PumpStatus::Continue) => {}
            }
        };
        let driver = RefCell::default();
        Ok(Some(Self {
            output: Rc::new(Output { window, driver }),
            proxy: event_loop.create_proxy(),
            event_loop: Cell::new(Some(Box::new(event_loop))),
        }))
    }

    pub(super) fn create_canvas(&self, width: u32, height: u32) -> Canvas {
        let canvas = Canvas::new(OnScreen(self.output.clone()), width, height);
        let (width, height) = self.client_size();
        canvas.set_client_size(width, height);
        canvas
    }

    pub(super) fn run<S: 'static>(&self, window: &Window<S>, state: &mut S) -> Result {
        let event_loop = self.event_loop.take();
        let mut event_loop = event_loop.ok_or("a window can be run only once")?;
        let result = event_loop::run(&mut event_loop, self, window, state);
        // A context that outlives the loop keeps the window too.
        self.winit().set_visible(false);
        result
    }

    /// Wakes the loop from another thread.
    pub(super) fn waker(&self) -> impl FnOnce() + Send + use<> {
        let proxy = self.proxy.clone();
        // It fails only when the loop has ended, and there is nothing to wake.
        move || _ = proxy.send_event(())
    }

    pub(super) fn scale(&self) -> f64 {
        self.winit().scale_factor()
    }

    pub(super) fn pixel_size(&self) -> (u32, u32) {
        self.winit().inner_size().into()
    }

    pub(super) fn set_title(&self, title: &str) {
        self.winit().set_title(title);
    }

    fn winit(&self) -> &winit::window::Window {
        &self.output.window.winit
    }

    fn client_size(&self) -> (u32, u32) {
        let size = self.winit().inner_size();
        size.to_logical::<u32>(self.scale()).into()
    }

    fn present(&self) {
        let driver = self.output.driver.borrow().upgrade();
        if let Some(driver) = driver {
            let window = &self.output.window;
            window.present(|size, swap| {
                if let Err(cause) = driver.present(size, swap) {
                    let message = format_args!("the window cannot be drawn: {cause}");
                    webgl_api::diagnostics::report(log::Level::Error, message);
                }
            });
        }
    }
}

/// The connection to the display server, if there is one.
fn connect() -> Result<Option<EventLoop<()>>> {
    let mut builder = EventLoop::builder();
    #[cfg(windows)]
    winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(&mut builder, true);
    #[cfg(not(any(windows, target_os = "macos")))]
    winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut builder, true);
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
            let is_named = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
            if is_named("DISPLAY") || is_named("WAYLAND_DISPLAY") {
                webgl_api::diagnostics::report(log::Level::Warn, format_args!("cannot connect to the display: {error}"));
            }
            Ok(None)
        }
    }
}

struct Opener {
    attributes: WindowAttributes,
    backend: Option<Backend>,
    opened: Option<Result<GlWindow, PlatformError>>,
}

impl ApplicationHandler for Opener {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.opened = Some(GlWindow::open(event_loop, &self.attributes, self.backend));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}
