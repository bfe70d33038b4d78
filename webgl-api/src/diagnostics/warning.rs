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
        "the attribute `{name}` is read as {ty}, but the buffer was filled with {given:?} values; \
         change the type in vertex_attrib_pointer, or the array's"
    )]
    VertexType {
        name: String,
        ty: Named,
        given: ElementType,
    },
    #[error(
        "the values of the attribute `{name}` overlap: each is {length} bytes, but the stride is \
         {stride}; a stride counts bytes, not numbers"
    )]
    ShortStride {
        name: String,
        stride: u8,
        length: u8,
    },
    #[error(
        "nothing is drawn, as every vertex is the same: neither `{name}` nor any other attribute \
         has an array that advances with each vertex; {fix}"
    )]
    NoVertices { name: String, fix: &'static str },
    #[error("count is {0}, too few for one triangle; it counts vertices or indices, not triangles")]
    TooFewVertices(u32),
    #[error("the vertex shader does not set gl_PointSize, so points may have any size, or none")]
    NoPointSize,
    #[error(
        "the matrix `{name}` has never been set, so it is all zeros; call {setter} after use_program"
    )]
    UnsetMatrix { name: String, setter: &'static str },
    #[error(
        "the sampler `{name}` has never been set, so it reads unit 0, as `{other}` does, and nothing \
         reads unit {unit}; give it its unit with uniform1i"
    )]
    UnsetSampler {
        name: String,
        other: String,
        unit: u32,
    },
    #[error(
        "the uniform `{name}` holds {what}; look for a division by 0, such as by a height of 0, a \
         zero vector that is normalised, a camera that looks along `up`, or a matrix with no inverse"
    )]
    NotFinite { name: String, what: &'static str },
    #[error(
        "the viewport is still {}x{}, from before {change}, but the {target} is {}x{}; call viewport",
        viewport.0, viewport.1, size.0, size.1
    )]
    StaleViewport {
        viewport: (u32, u32),
        change: &'static str,
        target: &'static str,
        size: (u32, u32),
    },
    #[error("nothing is drawn, as the viewport is {width}x{height}")]
    EmptyViewport { width: u32, height: u32 },
    #[error(
        "the stencil test always passes, as the canvas has no stencil buffer; ask for a context \
         with stencil: true"
    )]
    NoStencilBuffer,
    #[error("the clear colour is {0:?}, but a channel runs from 0 to 1; divide each by 255.0")]
    ColorInBytes([u8; 4]),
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
            } | Self::NotFinite { .. }
                | Self::EmptyViewport { .. }
        )
    }
}
