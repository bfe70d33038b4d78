//! The rules that give `INVALID_OPERATION`.

use super::IncompleteTexture;
use crate::{ElementType, gl::Named};

/// A call that is not allowed in the context's current state.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant and fields")]
pub enum InvalidOperation {
    // Objects
    #[error("the {0} belongs to another context, or was made before this one was restored")]
    ForeignObject(&'static str),
    #[error("the {0} has been deleted")]
    DeletedObject(&'static str),
    #[error("nothing is bound to {target}; call {bind} first")]
    NothingBound { target: Named, bind: &'static str },
    #[error("the {kind} was first bound to {first}, so it can never be used as {target}")]
    OtherTarget {
        kind: &'static str,
        first: Named,
        target: Named,
    },
    #[error("the {0} has never been bound, so it does not exist yet")]
    NeverBound(&'static str),
    #[error("the extension {0} was enabled before the context was lost; get it again")]
    ExtensionLost(&'static str),

    // Shaders, programs and uniforms
    #[error("the program already has a {0}")]
    StageTaken(Named),
    #[error("the shader is not attached to the program")]
    NotAttached,
    #[error("the name `{0}` starts with a reserved prefix")]
    ReservedName(String),
    #[error(
        "the program is not linked; call link_program, and read get_program_info_log if it fails"
    )]
    NotLinked,
    #[error("no program is in use; call use_program first")]
    NoProgram,
    #[error("the uniform location is from another program, or from before this one was relinked")]
    ForeignLocation,
    #[error("the uniform `{name}` is a {glsl_type}; set it with {setter}")]
    UniformType {
        name: String,
        glsl_type: &'static str,
        setter: &'static str,
    },
    #[error("the uniform `{name}` is not an array, but the list holds {count} of it")]
    UniformNotArray { name: String, count: usize },

    // Vertices
    #[error("{argument} is {value}, which is not a multiple of the {size} bytes of a {ty}")]
    Misaligned {
        argument: &'static str,
        value: i64,
        ty: Named,
        size: u32,
    },
    #[error("attribute {0} is enabled as an array but has no buffer; call vertex_attrib_pointer")]
    AttributeWithoutBuffer(u32),
    #[error(
        "the draw needs {needed} {unit}, but the buffer of the attribute `{name}` holds only \
         {available}"
    )]
    AttributeRange {
        name: String,
        unit: &'static str,
        needed: u64,
        available: u64,
    },
    #[error("{count} indices at offset {offset} need {needed} bytes, but the buffer has {size}")]
    IndexRange {
        count: u32,
        offset: i64,
        needed: u64,
        size: u32,
    },
    #[error("the last vertex would be number {0}, which is past what a GLint can hold")]
    VertexOverflow(u64),
    #[error("every attribute array has a divisor; at least one must advance with each vertex")]
    NoPerVertexAttribute,
    #[error("{list} has {length} values, too few for {count} draws from offset {offset}")]
    MultiDrawList {
        list: &'static str,
        length: usize,
        offset: i64,
        count: u32,
    },

    // Fixed-function state and drawing
    #[error("the near value {near} is greater than the far value {far}")]
    DepthRange { near: f32, far: f32 },
    #[error("{source_factor} and {destination_factor} mix constant colour with constant alpha")]
    ConstantBlend {
        source_factor: Named,
        destination_factor: Named,
    },
    #[error("front and back faces differ in their stencil reference, value mask or write mask")]
    StencilSidesDiffer,
    #[error("blending into a 32-bit float colour buffer needs the extension EXT_float_blend")]
    FloatBlend,
    #[error("a SRC1 blend factor is in use, but the fragment shader writes no secondary colour")]
    NoSecondaryOutput,
    #[error("a SRC1 blend factor is in use with more than {0} draw buffers")]
    DualSourceBuffers(u32),
    #[error("draw buffer {0} is on, but the fragment shader does not write it")]
    MissingOutput(u32),
    #[error("a sampler2D and a samplerCube both use texture unit {0}")]
    SamplerConflict(u32),
    #[error("the texture on unit {0} is sampled while the bound framebuffer draws to it")]
    SamplingFeedback(u32),

    // Textures and pixels
    #[error("internalformat is {internal_format} and format is {format}; they must be the same")]
    FormatsDiffer {
        internal_format: Named,
        format: Named,
    },
    #[error("the format {format} does not go with the type {ty}")]
    FormatAndType { format: Named, ty: Named },
    #[error("the type {ty} needs an array of {expected:?}, not of {found:?}")]
    ArrayType {
        ty: Named,
        expected: ElementType,
        found: ElementType,
    },
    #[error(
        "{width}x{height} pixels, with rows aligned to {alignment} bytes, need {needed} bytes, \
         but the array has {length}"
    )]
    ArrayTooShort {
        width: u32,
        height: u32,
        alignment: u32,
        needed: u64,
        length: usize,
    },
    #[error("level {0} has no image; define it with tex_image_2d first")]
    NoImage(u32),
    #[error("the image was defined as {defined}, and cannot be updated as {given}")]
    ImageFormat { defined: Named, given: Named },
    #[error("a depth texture is one TEXTURE_2D image at level 0, filled only by rendering to it")]
    DepthTexture,
    #[error("level 0 is {width}x{height}; mipmaps need both to be powers of two")]
    MipmapNonPowerOfTwo { width: u32, height: u32 },
    #[error("mipmaps cannot be generated for the format {0}")]
    MipmapFormat(Named),
    #[error("mipmaps cannot be generated: {0}")]
    MipmapIncomplete(IncompleteTexture),
    #[error("{format} is stored in blocks of {width}x{height}, and this rectangle splits one")]
    CompressedBlocks {
        format: Named,
        width: u32,
        height: u32,
    },
    #[error("an image in {0} cannot be updated in part")]
    CompressedUpdate(Named),

    // Framebuffers
    #[error("the bound framebuffer has no COLOR_ATTACHMENT0 to read")]
    NoColorAttachment,
    #[error("the bound framebuffer is incomplete, so it has no format to read")]
    NoReadFormat,
    #[error("this colour buffer is read as RGBA and {expected}, not as {format} and {ty}")]
    ReadFormat {
        format: Named,
        ty: Named,
        expected: Named,
    },
    #[error("the colour buffer lacks the channels or the encoding to be copied to {0}")]
    CopyFormat(Named),
    #[error("the image being written is also the one being read")]
    CopyFeedback,
    #[error("depth and stencil have different component types; ask about one of them")]
    DepthStencilComponentType,
    #[error("draw buffer {index} is {value}; it must be NONE or {expected}")]
    DrawBuffer {
        index: u32,
        value: Named,
        expected: Named,
    },
    #[error("the drawing buffer takes exactly one draw buffer, not {0}")]
    DrawBufferCount(usize),
    #[error("the drawing buffer's format can be chosen only when the context has alpha")]
    StorageWithoutAlpha,

    // Timer queries and context loss
    #[error("a TIME_ELAPSED_EXT query is running; call end_query_ext first")]
    QueryRunning,
    #[error("no query is running")]
    NoQueryRunning,
    #[error("the context is already lost")]
    AlreadyLost,
    #[error(
        "the context can be restored only after lose_context, once its Lost event has been \
         handled with prevent_default"
    )]
    NotRestorable,
    #[error(
        "the driver raised {0} for this valid call or an earlier one; that is a bug in the driver \
         or in webgl-native"
    )]
    DriverRefused(Named),
}
