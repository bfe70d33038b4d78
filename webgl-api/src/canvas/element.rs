//! A canvas's size, its context and its pictures.

use std::fmt;

use crate::{
    Bitmap, ContextAttributes, ContextError, TexImageSource, WebGl2RenderingContext,
    WebGlRenderingContext, diagnostics,
    driver::{Capabilities, Platform},
    host::Host,
    recording::{Recorder, record},
    registry::Version,
    state::{State, blank_picture},
};

/// Reads a picture from a live context, if it has that picture yet.
type ReadPicture = fn(&mut State) -> Option<diagnostics::Result<Bitmap<'static>>>;

fn snapshot(state: &mut State) -> Option<diagnostics::Result<Bitmap<'static>>> {
    Some(state.targets.canvas_mut().snapshot(&state.device))
}

/// A surface to draw on, in a window or off screen. Clones refer to the same canvas.
#[derive(Clone, Default)]
#[doc(alias = "HTMLCanvasElement")]
pub struct Canvas(pub(super) WebGlRenderingContext);

impl WebGlRenderingContext {
    /// The canvas that this context draws to.
    pub fn canvas(&self) -> Canvas {
        Canvas(self.clone())
    }
}

impl Canvas {
    /// A canvas whose context will come from `platform`. Programs get theirs from
    /// `webgl_native::create_canvas` or from a window.
    pub fn new(platform: impl Platform + 'static, width: u32, height: u32) -> Self {
        Self(WebGlRenderingContext::lost(Host {
            platform: Some(Box::new(platform)),
            size: (width, height).into(),
            ..Host::default()
        }))
    }

    pub(super) fn host(&self) -> &Host {
        &self.0.0.host
    }

    /// The canvas's WebGL 1 context, made with the default attributes if it has none yet.
    #[doc(alias = "getContext")]
    #[track_caller]
    pub fn get_context(&self) -> Result<WebGlRenderingContext, ContextError> {
        self.get_context_with(ContextAttributes::default())
    }

    /// The canvas's WebGL 1 context. As in a browser, `attributes` count only the first time.
    #[track_caller]
    pub fn get_context_with(
        &self,
        attributes: ContextAttributes,
    ) -> Result<WebGlRenderingContext, ContextError> {
        self.context(Version::Webgl1, attributes)
    }

    /// The canvas's WebGL 2 context, made with the default attributes if it has none yet.
    ///
    /// It needs GL ES 3.0 or desktop GL 3.3. If it fails, [`Self::get_context`] may still succeed.
    #[doc(alias("getContext", "webgl2"))]
    #[track_caller]
    pub fn get_context2(&self) -> Result<WebGl2RenderingContext, ContextError> {
        self.get_context2_with(ContextAttributes::default())
    }

    /// The canvas's WebGL 2 context. As in a browser, `attributes` count only the first time.
    #[track_caller]
    pub fn get_context2_with(
        &self,
        attributes: ContextAttributes,
    ) -> Result<WebGl2RenderingContext, ContextError> {
        self.context(Version::Webgl2, attributes)
            .map(WebGl2RenderingContext)
    }

    #[track_caller]
    fn context(
        &self,
        version: Version,
        attributes: ContextAttributes,
    ) -> Result<WebGlRenderingContext, ContextError> {
        match self.host().requested.get() {
            None => {
                self.create_state(version, attributes)?;
                self.host().requested.set(Some((version, attributes)));
            }
            Some((first, _)) if first != version => {
                let (first, version) = (first as u8, version as u8);
                return Err(ContextError::new(format!(
                    "this canvas has a WebGL {first} context for life, so it cannot give one for WebGL {version}"
                )));
            }
            Some(_) => {}
        }
        Ok(self.0.clone())
    }

    #[track_caller]
    pub(super) fn create_state(
        &self,
        version: Version,
        attributes: ContextAttributes,
    ) -> Result<(), ContextError> {
        let no_platform =
            || ContextError::new("this canvas is a default value, and cannot be drawn on");
        let driver = self
            .host()
            .platform
            .as_ref()
            .ok_or_else(no_platform)?
            .create_driver(&attributes)?;
        let Capabilities {
            renderer,
            version: has,
            webgl2,
            ..
        } = driver.capabilities();
        if version == Version::Webgl2 && webgl2.is_none() {
            return Err(ContextError::new(format!(
                "WebGL 2 needs OpenGL ES 3.0 or desktop OpenGL 3.3, but {renderer} gives {has}; update the driver, or call get_context for WebGL 1"
            )));
        }
        let state = State::new(driver, version, attributes, self.host().size.get());
        let state = state.map_err(|failure| {
            let cause = diagnostics::Error::from(failure);
            ContextError::new(format!("the driver cannot make a drawing buffer: {cause}"))
        })?;
        self.0.0.state.replace(Some(state));
        self.record_new_context(version, attributes);
        self.0.log_warnings("get_context");
        Ok(())
    }

    /// A restored context keeps its recorder, and is recorded as made again.
    #[track_caller]
    fn record_new_context(&self, version: Version, asked: ContextAttributes) {
        if let Some(recorder) = Recorder::for_new_context() {
            self.0.0.recorder.get_or_init(|| recorder);
        }
        record!(self.0; get_context: version == Version::Webgl2, self.width(), self.height(),
            asked.alpha, asked.depth, asked.stencil, asked.antialias, asked.premultiplied_alpha,
            asked.preserve_drawing_buffer);
    }

    /// The width in pixels that was asked for. The drawing buffer is at least 1, and may be less.
    pub fn width(&self) -> u32 {
        self.host().size.get().0
    }

    /// The height in pixels that was asked for.
    pub fn height(&self) -> u32 {
        self.host().size.get().1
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
        if self.host().size.get() != (width, height) {
            record!(self.0; set_size: width, height);
            self.0.reallocate("set_size", (width, height));
        }
    }

    /// The width at which the canvas is shown, in CSS pixels.
    #[doc(alias = "clientWidth")]
    pub fn client_width(&self) -> u32 {
        self.host()
            .client_size
            .get()
            .map_or(self.width(), |size| size.0)
    }

    /// The height at which the canvas is shown, in CSS pixels.
    #[doc(alias = "clientHeight")]
    pub fn client_height(&self) -> u32 {
        self.host()
            .client_size
            .get()
            .map_or(self.height(), |size| size.1)
    }

    /// Tells the canvas at what size it is shown. A window calls this.
    pub fn set_client_size(&self, width: u32, height: u32) {
        self.host().client_size.set(Some((width, height)));
    }

    /// Tells the canvas whether files are loading. While they are, drawing with a texture that has
    /// no image yet gets no warning. A window calls this.
    pub fn set_loading(&self, loading: bool) {
        if self.host().loading.replace(loading) != loading {
            self.0.with_state(|state| state.textures.warn_again());
        }
    }

    /// Does what a browser does after a frame: if the canvas has been drawn to, its picture
    /// becomes the one [shown](Self::shown), and the drawing buffer is cleared unless it is
    /// preserved. Returns whether there is a new picture. A window calls this.
    #[track_caller]
    pub fn composite(&self) -> bool {
        let context = &self.0;
        record!(context; composite);
        context.poll_failure_after("composite", |_| ());
        !context.is_context_lost()
            && context.call("composite", |state| {
                state.targets.canvas_mut().composite(&state.device)
            })
    }

    /// What the drawing buffer holds now. It is transparent while there is no context.
    ///
    /// If there is no memory for it, the picture has no pixels and the context has `OUT_OF_MEMORY`.
    #[doc(alias("toDataURL", "toBlob"))]
    #[track_caller]
    pub fn snapshot(&self) -> Bitmap<'static> {
        if self
            .0
            .peek(|state| state.targets.canvas().is_cleared_by_showing())
        {
            self.0.warn("snapshot", diagnostics::Warning::AlreadyShown);
        }
        self.picture_or_error("snapshot", snapshot)
    }

    /// As [`Self::snapshot`], of the picture that [`Self::composite`] last showed, which is
    /// transparent at first.
    #[track_caller]
    pub fn shown(&self) -> Bitmap<'static> {
        self.picture_or_error("shown", |state| state.targets.canvas().shown(&state.device))
    }

    #[track_caller]
    fn picture_or_error(&self, call: &'static str, read: ReadPicture) -> Bitmap<'static> {
        match self.picture(call, read) {
            Ok(picture) => picture,
            Err(error) => {
                self.0.report(call, error);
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
        let picture = self.0.with_state(read).flatten();
        self.0.notice_failure(call);
        // A reset may have cut the read short.
        picture
            .filter(|_| !self.0.is_context_lost())
            .unwrap_or_else(|| blank_picture(self.host().size.get()))
    }
}

impl TexImageSource for Canvas {
    fn bitmap(&self, _: bool) -> Option<Bitmap<'_>> {
        self.picture("snapshot", snapshot).ok()
    }
}

impl PartialEq for Canvas {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Canvas {}

impl fmt::Debug for Canvas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.host().fmt(f)
    }
}
