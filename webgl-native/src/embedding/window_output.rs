//! What joins a canvas to a window, whether that is the user's or one of ours.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use webgl_api::diagnostics::report;
use webgl_api::driver::{Driver, Platform};
use webgl_api::{Canvas, ContextAttributes, ContextError};

use crate::Backend;
use crate::driver::BatchingDriver;
use crate::platform::NativeWindow;

/// It keeps the window alive, and so does its canvas. It does not keep the canvas alive.
pub(crate) struct WindowOutput {
    /// Shows an overlay while the canvas has no context.
    #[cfg(feature = "controls")]
    spare: RefCell<Option<Rc<dyn Driver>>>,
    pub window: NativeWindow,
    driver: RefCell<Weak<BatchingDriver>>,
}

struct OnWindow(Rc<WindowOutput>);

impl Platform for OnWindow {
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

impl WindowOutput {
    /// `size` is the window's, in pixels.
    pub fn new(
        window: impl HasWindowHandle + HasDisplayHandle + 'static,
        size: (u32, u32),
        backend: Option<Backend>,
    ) -> Result<Rc<Self>, ContextError> {
        Ok(Rc::new(Self {
            window: NativeWindow::new(window, size, backend).map_err(ContextError::new)?,
            driver: RefCell::default(),
            #[cfg(feature = "controls")]
            spare: RefCell::default(),
        }))
    }

    /// The one canvas that this shows.
    pub fn create_canvas(self: &Rc<Self>, width: u32, height: u32) -> Canvas {
        Canvas::new(OnWindow(self.clone()), width, height)
    }

    /// Whether the canvas has a context that is not lost. Without one, nothing is shown.
    pub fn has_context(&self) -> bool {
        self.driver.borrow().strong_count() > 0
    }

    /// Gives [`Self::show`] something to draw over the picture.
    #[cfg(feature = "controls")]
    pub fn set_overlay(self: &Rc<Self>, overlay: crate::driver::Overlay) {
        let mut spare = self.spare.borrow_mut();
        if !self.has_context() && !overlay.batches.is_empty() {
            let attributes = ContextAttributes::default();
            *spare = OnWindow(self.clone()).create_driver(&attributes).ok();
        }
        if let Some(driver) = self.driver.borrow().upgrade() {
            spare.take_if(|spare| !std::ptr::addr_eq(&**spare, &*driver));
            driver.set_overlay(overlay);
        }
    }

    /// Shows the picture that was last composited, in a window of this size.
    pub fn show(&self, size: (u32, u32)) -> Result<(), String> {
        let Some(driver) = self.driver.borrow().upgrade() else {
            return Ok(());
        };
        self.window.present(size, |size, swap| {
            if let Err(cause) = driver.present(size, swap)? {
                let message = format_args!("the window cannot be drawn: {cause}");
                report(log::Level::Error, message);
            }
            Ok(())
        })
    }
}
