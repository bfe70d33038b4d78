//! Canvases that are on no screen.

use std::rc::Rc;

use webgl_api::driver::{Driver, Platform};
use webgl_api::{Canvas, ContextAttributes, ContextError};

use crate::driver::BatchingDriver;
use crate::platform::{self, Backend};

/// A canvas that needs no display and no event loop, and works on any thread.
///
/// ```
/// use webgl_native::prelude::*;
///
/// let gl = create_canvas(1, 1).get_context()?;
/// gl.clear_color(1, 0, 0, 1);
/// gl.clear(gl::COLOR_BUFFER_BIT);
/// assert_eq!(Image::from(gl.canvas().snapshot()).data(), [255, 0, 0, 255]);
/// # Ok::<(), Error>(())
/// ```
#[doc(alias = "createElement", alias = "OffscreenCanvas")]
pub fn create_canvas(width: u32, height: u32) -> Canvas {
    Canvas::new(Headless(None), width, height)
}

/// [`create_canvas`] on the given kind of driver, whatever `WEBGL_BACKEND` says.
pub fn create_canvas_with(backend: Backend, width: u32, height: u32) -> Canvas {
    Canvas::new(Headless(Some(backend)), width, height)
}

pub(crate) struct Headless(pub(crate) Option<Backend>);

impl Platform for Headless {
    fn create_driver(
        &self,
        attributes: &ContextAttributes,
    ) -> Result<Rc<dyn Driver>, ContextError> {
        let context = platform::create_headless(self.0).map_err(ContextError::new)?;
        Ok(BatchingDriver::new(context, attributes)?)
    }
}
