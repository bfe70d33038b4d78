//! The canvas: a size, and the one context that draws to it.

mod attributes;
mod loss;

use std::{
    cell::{Cell, RefCell},
    fmt,
    rc::Rc,
};

pub use attributes::{ContextAttributes, ContextError, PowerPreference};
pub use loss::ContextEvent;
use loss::Loss;

use crate::{
    Bitmap, TexImageSource, WebGlRenderingContext,
    context::{Dirty, State},
    diagnostics::Console,
    driver::{Format, Layout, Platform},
};

/// What a canvas and its context both point to.
#[derive(Default)]
pub(crate) struct Shared {
    /// `None` for a default value, which never has a context.
    pub platform: Option<Box<dyn Platform>>,
    pub size: Cell<(u32, u32)>,
    client_size: Cell<Option<(u32, u32)>>,
    /// Whether images are on their way, so that a texture without one is no mistake.
    pub loading: Cell<bool>,
    /// Set by the first successful `get_context`.
    requested: Cell<Option<ContextAttributes>>,
    /// `None` before the context is made, and while it is lost.
    pub state: RefCell<Option<Box<State>>>,
    pub console: RefCell<Console>,
    loss: Cell<Loss>,
    /// What drivers that have since been lost reported.
    pub driver_faults: RefCell<Vec<String>>,
}

/// A surface to draw on, in a window or off screen. Clones refer to the same canvas.
#[derive(Clone, Default)]
#[doc(alias = "HTMLCanvasElement")]
pub struct Canvas(pub(crate) Rc<Shared>);

impl Canvas {
    /// A canvas whose context will come from `platform`. Programs get theirs from
    /// `webgl_native::create_canvas` or from a window.
    pub fn new(platform: impl Platform + 'static, width: u32, height: u32) -> Self {
        let platform: Box<dyn Platform> = Box::new(platform);
        Self(Rc::new(Shared {
            platform: Some(platform),
            size: Cell::new((width, height)),
            ..Shared::default()
        }))
    }

    /// The canvas's context, made with the default attributes if it has none yet.
    #[doc(alias = "getContext")]
    pub fn get_context(&self) -> Result<WebGlRenderingContext, ContextError> {
        self.get_context_with(ContextAttributes::default())
    }

    /// The canvas's context. As in a browser, `attributes` count only the first time.
    pub fn get_context_with(
        &self,
        attributes: ContextAttributes,
    ) -> Result<WebGlRenderingContext, ContextError> {
        if self.0.requested.get().is_none() {
            self.create_state(attributes)?;
            self.0.requested.set(Some(attributes));
        }
        Ok(self.context())
    }

    fn context(&self) -> WebGlRenderingContext {
        WebGlRenderingContext(Rc::clone(&self.0))
    }

    fn create_state(&self, attributes: ContextAttributes) -> Result<(), ContextError> {
        let no_platform =
            || ContextError::new("this canvas is a default value, and cannot be drawn on");
        let driver = self
            .0
            .platform
            .as_ref()
            .ok_or_else(no_platform)?
            .create_driver(&attributes)?;
        let state = State::new(driver, attributes, self.0.size.get());
        let state =
            state.map_err(|_| ContextError::new("there is no memory for a drawing buffer"))?;
        self.0.state.replace(Some(Box::new(state)));
        Ok(())
    }

    /// The width in pixels that was asked for. The drawing buffer is at least 1, and may be less.
    pub fn width(&self) -> u32 {
        self.0.size.get().0
    }

    /// The height in pixels that was asked for.
    pub fn height(&self) -> u32 {
        self.0.size.get().1
    }

    /// Resizes the canvas, which clears it if the size is new. The viewport stays as it was.
    #[track_caller]
    pub fn set_width(&self, width: u32) {
        self.set_size(width, self.height());
    }

    /// Resizes the canvas, which clears it if the size is new. The viewport stays as it was.
    #[track_caller]
    pub fn set_height(&self, height: u32) {
        self.set_size(self.width(), height);
    }

    /// Sets the width and the height with one allocation.
    #[track_caller]
    pub fn set_size(&self, width: u32, height: u32) {
        if self.0.size.get() != (width, height) {
            self.reallocate("set_size", (width, height));
        }
    }

    #[track_caller]
    pub(crate) fn reallocate(&self, call: &'static str, size: (u32, u32)) {
        self.0.size.set(size);
        if self.with_state(|state| state.resize(size).is_err()) == Some(true) {
            self.context().lose_by_accident(call);
        }
        self.context().log_warnings(call);
    }

    /// The width at which the canvas is shown, in CSS pixels.
    #[doc(alias = "clientWidth")]
    pub fn client_width(&self) -> u32 {
        self.0.client_size.get().map_or(self.width(), |size| size.0)
    }

    /// The height at which the canvas is shown, in CSS pixels.
    #[doc(alias = "clientHeight")]
    pub fn client_height(&self) -> u32 {
        self.0
            .client_size
            .get()
            .map_or(self.height(), |size| size.1)
    }

    /// Tells the canvas at what size it is shown. A window calls this.
    pub fn set_client_size(&self, width: u32, height: u32) {
        self.0.client_size.set(Some((width, height)));
    }

    /// Tells the canvas whether files are loading. While they are, drawing with a texture that has
    /// no image yet gets no warning. A window calls this.
    pub fn set_loading(&self, loading: bool) {
        if self.0.loading.replace(loading) != loading {
            self.with_state(|state| state.dirty |= Dirty::TEXTURES);
        }
    }

    /// Does what a browser does after a frame: if the canvas has been drawn to, its picture
    /// becomes the one [shown](Self::shown), and the drawing buffer is cleared unless it is
    /// preserved. Returns whether there is a new picture. A window calls this.
    #[track_caller]
    pub fn composite(&self) -> bool {
        let context = self.context();
        context.notice_reset("composite");
        self.with_state(|_| ()).is_some() && context.call("composite", State::composite)
    }

    /// What the drawing buffer holds now, or nothing at all if memory runs out. It is
    /// transparent while there is no context.
    #[doc(alias("toDataURL", "toBlob"))]
    pub fn snapshot(&self) -> Bitmap<'static> {
        self.with_state(State::snapshot)
            .unwrap_or_else(|| self.blank())
            .unwrap_or_default()
    }

    /// The picture that [`Self::composite`] last showed, which is transparent at first.
    pub fn shown(&self) -> Bitmap<'static> {
        self.with_state(State::shown)
            .flatten()
            .unwrap_or_else(|| self.blank())
            .unwrap_or_default()
    }

    fn blank(&self) -> crate::diagnostics::Result<Bitmap<'static>> {
        let size = self.0.size.get();
        Ok(Bitmap {
            size,
            rgba: Layout::tight(Format::RGBA8, size).zeroed()?.into(),
            ..Bitmap::default()
        })
    }

    fn with_state<T>(&self, body: impl FnOnce(&mut State) -> T) -> Option<T> {
        self.0.state.borrow_mut().as_deref_mut().map(body)
    }
}

impl TexImageSource for Canvas {
    fn bitmap(&self, _: bool) -> Bitmap<'_> {
        self.snapshot()
    }
}

impl PartialEq for Canvas {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Canvas {}

impl fmt::Debug for Canvas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Canvas({}x{})", self.width(), self.height())
    }
}
