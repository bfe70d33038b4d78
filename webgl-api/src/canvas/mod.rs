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
    context::{Dirty, State, blank_picture},
    diagnostics::{self, Console},
    driver::Platform,
};

/// Reads a picture from a live context, if it has that picture yet.
type ReadPicture = fn(&mut State) -> Option<diagnostics::Result<Bitmap<'static>>>;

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
    pub state: RefCell<Option<State>>,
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
    #[track_caller]
    pub fn get_context(&self) -> Result<WebGlRenderingContext, ContextError> {
        self.get_context_with(ContextAttributes::default())
    }

    /// The canvas's context. As in a browser, `attributes` count only the first time.
    #[track_caller]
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

    #[track_caller]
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
        let state = state.map_err(|failure| {
            let cause = diagnostics::Error::from(failure);
            ContextError::new(format!("the driver cannot make a drawing buffer: {cause}"))
        })?;
        self.0.state.replace(Some(state));
        self.context().log_warnings("get_context");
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
        self.context().notice_failure(call);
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
        context.notice_failure("composite");
        self.with_state(|_| ()).is_some() && context.call("composite", State::composite)
    }

    /// What the drawing buffer holds now. It is transparent while there is no context.
    ///
    /// If there is no memory for it, the picture has no pixels and the context has `OUT_OF_MEMORY`.
    #[doc(alias("toDataURL", "toBlob"))]
    #[track_caller]
    pub fn snapshot(&self) -> Bitmap<'static> {
        if self.context().peek(State::is_cleared_by_showing) {
            self.context()
                .warn("snapshot", diagnostics::Warning::AlreadyShown);
        }
        self.picture_or_error("snapshot", |state| Some(state.snapshot()))
    }

    /// As [`Self::snapshot`], of the picture that [`Self::composite`] last showed, which is
    /// transparent at first.
    #[track_caller]
    pub fn shown(&self) -> Bitmap<'static> {
        self.picture_or_error("shown", State::shown)
    }

    #[track_caller]
    fn picture_or_error(&self, call: &'static str, read: ReadPicture) -> Bitmap<'static> {
        match self.picture(call, read) {
            Ok(picture) => picture,
            Err(error) => {
                self.context().report(call, error);
                Bitmap::default()
            }
        }
    }

    #[track_caller]
    fn picture(
        &self,
        call: &'static str,
        read: ReadPicture,
    ) -> diagnostics::Result<Bitmap<'static>> {
        let picture = self.with_state(read).flatten();
        self.context().notice_failure(call);
        // A reset may have cut the read short.
        picture
            .filter(|_| !self.context().is_context_lost())
            .unwrap_or_else(|| blank_picture(self.0.size.get()))
    }

    fn with_state<T>(&self, body: impl FnOnce(&mut State) -> T) -> Option<T> {
        self.0.state.borrow_mut().as_mut().map(body)
    }
}

impl TexImageSource for Canvas {
    fn bitmap(&self, _: bool) -> Option<Bitmap<'_>> {
        self.picture("snapshot", |state| Some(state.snapshot()))
            .ok()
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
