//! Legal calls that will not do what their author meant.

use super::IncompleteTexture;
use crate::{ElementType, gl::Named};

/// Something that sets no error flag, but that a browser's console would mention.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant and fields")]
pub enum Warning {
    #[error("the texture on unit {unit} samples as black: {reason}")]
    BlackTexture {
        unit: u32,
        reason: IncompleteTexture,
    },
    #[error(
        "the attribute `{name}` is the constant (0, 0, 0, 1): it has a buffer, but \
         enable_vertex_attrib_array({index}) was not called"
    )]
    DisabledAttribute { name: String, index: u32 },
    #[error(
        "neither shader has a uniform {name:?}, so setting it will do nothing; the program uses {known:?}"
    )]
    UnknownUniform { name: String, known: Vec<String> },
    #[error("the indices are read as {ty}, but the index buffer was filled with {given:?} values")]
    IndexType { ty: Named, given: ElementType },
    #[error(
        "the drawing buffer is empty, as it is cleared once it has been shown; read it in the \
         callback that draws, or use the window's screenshot"
    )]
    AlreadyShown,
    #[error(
        "this result has been asked for many times in a row, but it can arrive only after a return \
         to the event loop; ask again in a later frame, or call wait_for_results"
    )]
    PollingInVain,
    #[error("the shader did not compile:\n{0}")]
    CompileFailed(String),
    #[error("the shader compiled, but the driver may cut its loops short:\n{0}")]
    LoopsMayStop(String),
    #[error("the program did not link: {0}")]
    LinkFailed(String),
    #[error(
        "the drawing buffer is only {width}x{height}: the driver cannot make one as large as the \
         canvas"
    )]
    DrawingBufferReduced { width: u32, height: u32 },
    #[error("the canvas is not antialiased: the driver cannot do that at this size")]
    AntialiasingDropped,
    #[error("the context cannot be restored yet, and will be tried again: {0}")]
    NotRestored(String),
    #[error("this context is a default value, so calls do nothing; get one from a canvas")]
    NoContext,
}

impl Warning {
    /// Whether an image that has yet to load could be the cause.
    pub(crate) fn is_missing_image(&self) -> bool {
        use IncompleteTexture::{CubeFace, NoImage, Unbound};
        matches!(
            self,
            Self::BlackTexture {
                reason: Unbound { .. } | NoImage | CubeFace { .. },
                ..
            }
        )
    }
}
