//! A canvas that a toolkit shows as a texture of its own GL context.

use std::cell::RefCell;
use std::fmt;
use std::num::NonZeroU32;
use std::ops::Deref;
use std::rc::{Rc, Weak};

use webgl_api::driver::{Driver, Platform};
use webgl_api::{Canvas, ContextAttributes, ContextError};

use crate::driver::BatchingDriver;
use crate::platform::Toolkit;
use crate::{Error, Result};

/// A [`Canvas`] whose picture goes to a texture in your own GL context, without leaving the GPU. It
/// is for toolkits that own a context, such as eframe. It derefs to the canvas.
///
/// WebGL runs in a context of its own that shares objects with yours, so neither sees the other's
/// state or errors. Yours may come from EGL, GLX, WGL or CGL, and is still current after each call.
///
/// # The texture
///
/// | | |
/// | --- | --- |
/// | Name | The one that you gave, through resizes and a lost context. It is yours to delete. |
/// | Image | Level 0 of `TEXTURE_2D`, as `RGBA8`, at the size of the drawing buffer. Only [`Self::present`] changes it. |
/// | Orientation | The top row comes first, as in an image file: (0, 0) is the top left corner. |
/// | Colour | sRGB-encoded, with premultiplied alpha, whatever the context's attributes are |
/// | Sampling | If it has GL's default filter, which needs mipmaps, it gets `LINEAR` and `CLAMP_TO_EDGE`. |
pub struct TextureCanvas {
    canvas: Canvas,
    output: Rc<TextureOutput>,
}

struct TextureOutput {
    toolkit: Toolkit,
    texture: NonZeroU32,
    driver: RefCell<Weak<BatchingDriver>>,
}

struct InToolkit(Rc<TextureOutput>);

impl Platform for InToolkit {
    fn create_driver(
        &self,
        attributes: &ContextAttributes,
    ) -> Result<Rc<dyn Driver>, ContextError> {
        let context = self.0.toolkit.create_context().map_err(ContextError::new)?;
        let driver = BatchingDriver::new(context, attributes)?;
        driver.become_guest(self.0.texture);
        self.0.driver.replace(Rc::downgrade(&driver));
        Ok(driver)
    }
}

impl TextureCanvas {
    /// A canvas that is shown in `texture`, a name from `glGenTextures` in the context that is
    /// current. With glow, of any version, that is `gl.create_texture()?.0`.
    ///
    /// It fails if no context is current.
    ///
    /// # Safety
    ///
    /// Until this, its [`Canvas`], its WebGL context and all their clones have been dropped:
    ///
    /// - The context that is current now, and its connection to the display, must stay alive. It
    ///   need not stay current, but it must not be made current on another thread.
    /// - Your GL code must leave alone the objects that it did not make, and bind only names that
    ///   it got from GL. WebGL's objects have their names from the same stock.
    /// - Once you have deleted `texture` or given it an image, you must not call [`Self::present`].
    pub unsafe fn new(texture: NonZeroU32, width: u32, height: u32) -> Result<Self> {
        let output = Rc::new(TextureOutput {
            // SAFETY: the caller's promise.
            toolkit: unsafe { Toolkit::current() }.map_err(ContextError::new)?,
            texture,
            driver: RefCell::default(),
        });
        let canvas = Canvas::new(InToolkit(output.clone()), width, height);
        Ok(Self { canvas, output })
    }

    /// The canvas itself, for code that takes one.
    pub fn canvas(&self) -> Canvas {
        self.canvas.clone()
    }

    /// The name of the texture.
    pub fn texture(&self) -> NonZeroU32 {
        self.output.texture
    }

    /// Ends a frame as a browser does. What has been drawn goes to the texture, the drawing buffer
    /// is cleared unless it is preserved, and the results of queries and syncs may become available.
    /// If nothing has been drawn, or the context is lost, the texture keeps its picture. To hear of
    /// a loss and recover from it, call [`Canvas::dispatch_events`] too.
    ///
    /// Call it with your context current, and bind the texture afresh before you draw with it. Your
    /// earlier draws then show the old picture and your later ones the new, and only the GPU waits.
    /// With another context current, or none, it waits for the new picture itself.
    ///
    /// It fails if the texture cannot be given an image.
    #[track_caller]
    pub fn present(&self) -> Result {
        self.canvas.composite();
        let Some(driver) = self.output.driver.borrow().upgrade() else {
            return Ok(());
        };
        let shown = driver.export(&self.output.toolkit);
        // A context that is not lost has no event to miss.
        self.canvas.dispatch_events(|_| ());
        shown.map_err(Error::Present)
    }
}

impl Deref for TextureCanvas {
    type Target = Canvas;

    fn deref(&self) -> &Canvas {
        &self.canvas
    }
}

impl fmt::Debug for TextureCanvas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Texture{:?}", self.canvas)
    }
}
