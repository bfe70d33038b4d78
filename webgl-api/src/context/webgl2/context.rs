//! The WebGL 2 context.

use std::{fmt, ops::Deref};

use crate::{WebGlRenderingContext, registry::Version};

/// A WebGL 2.0 context. Get one from [`Canvas::get_context2`](crate::Canvas::get_context2).
///
/// It derefs to [`WebGlRenderingContext`], so it has all those methods too, under the rules of
/// WebGL 2, and a function that takes `&WebGlRenderingContext` takes both.
///
/// An overload that ends in `_with_offset` takes JavaScript's `srcOffset` and any length, which count
/// numbers and not bytes; a length of 0 stands for all the rest. One that ends in `_with_buffer` takes
/// a byte offset into the bound pixel buffer.
///
/// Clones refer to the same context. The default value is always lost.
#[derive(Clone, Default, PartialEq, Eq)]
#[doc(alias = "WebGL2RenderingContext")]
pub struct WebGl2RenderingContext(pub(crate) WebGlRenderingContext);

impl Deref for WebGl2RenderingContext {
    type Target = WebGlRenderingContext;

    #[inline]
    fn deref(&self) -> &WebGlRenderingContext {
        &self.0
    }
}

impl From<WebGl2RenderingContext> for WebGlRenderingContext {
    fn from(context: WebGl2RenderingContext) -> Self {
        context.0
    }
}

impl WebGlRenderingContext {
    /// The same context with WebGL 2's methods, if it is of that version.
    #[doc(alias = "instanceof")]
    pub fn as_webgl2(&self) -> Option<WebGl2RenderingContext> {
        let (version, _) = self.0.host.requested.get()?;
        (version == Version::Webgl2).then(|| WebGl2RenderingContext(self.clone()))
    }
}

impl fmt::Debug for WebGl2RenderingContext {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("WebGl2RenderingContext")
            .field(&self.0)
            .finish()
    }
}
