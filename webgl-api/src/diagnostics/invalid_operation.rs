//! The rules that give `INVALID_OPERATION`.

use super::IncompleteTexture;
use crate::{ElementType, Extent, gl::Named};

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

    // Buffers and uniform blocks
    #[error(
        "indices can be copied only between buffers that were first bound to ELEMENT_ARRAY_BUFFER"
    )]
    CopyBetweenKinds,
    #[error(
        "the uniform block `{name}` reads binding {binding}, which has no buffer; call \
         bind_buffer_base(UNIFORM_BUFFER, {binding}, ..)"
    )]
    BlockWithoutBuffer { name: String, binding: u32 },
    #[error(
        "the uniform block `{name}` is {needed} bytes in the std140 layout, but binding {binding} \
         has only {available}"
    )]
    BlockTooShort {
        name: String,
        binding: u32,
        needed: u32,
        available: u32,
    },

    // Transform feedback
    #[error(
        "the buffer at index {index} of the bound transform feedback is also bound to {other}, so \
         it cannot be used; unbind it from one of them"
    )]
    FeedbackBufferShared { index: u32, other: Named },
    #[error("transform feedback is active; call {0} first")]
    FeedbackActive(&'static str),
    #[error("transform feedback is not active; call begin_transform_feedback first")]
    FeedbackInactive,
    #[error("transform feedback is not paused")]
    FeedbackNotPaused,
    #[error("transform feedback is already paused")]
    FeedbackPaused,
    #[error("the program captures nothing; call transform_feedback_varyings, and then link it")]
    NothingCaptured,
    #[error("transform feedback was begun with another program; use that one first")]
    FeedbackProgram,
    #[error(
        "`{name}` is captured at index {index}, which has no buffer; call \
         bind_buffer_base(TRANSFORM_FEEDBACK_BUFFER, {index}, ..)"
    )]
    FeedbackWithoutBuffer { name: String, index: u32 },
    #[error(
        "the draw captures {needed} bytes at index {index}, whose buffer has room for {available}"
    )]
    FeedbackFull {
        index: u32,
        needed: u64,
        available: u32,
    },
    #[error("transform feedback was begun with {begun}, so it cannot capture a draw of {mode}")]
    FeedbackMode { begun: Named, mode: Named },
    #[error("transform feedback cannot capture a draw with indices; use draw_arrays")]
    FeedbackIndexed,

    // Vertices
    #[error("the attribute `{name}` is of {wanted}, but is given {given}; use {fix}")]
    AttributeType {
        name: String,
        wanted: &'static str,
        given: &'static str,
        fix: &'static str,
    },
    #[error("{0} packs four components, so size must be 4")]
    PackedSize(Named),
    #[error("with the base vertex added, an index would name vertex {0}")]
    NegativeVertex(i64),
    #[error("the index {index} is above MAX_ELEMENT_INDEX, which is {limit}")]
    IndexTooLarge { index: u32, limit: u32 },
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
    #[error("the fragment shader writes {given} to draw buffer {index}, which holds {wanted}")]
    OutputType {
        index: u32,
        wanted: &'static str,
        given: &'static str,
    },
    #[error("draw buffer {index} holds {holds}; clear it with {fix}")]
    ClearType {
        index: u32,
        holds: &'static str,
        fix: &'static str,
    },
    #[error("one draw buffer blends with the constant colour, and another with the constant alpha")]
    ConstantBlendAcrossBuffers,
    #[error(
        "samplers of two types, such as a sampler2D and a samplerCube, both use texture unit {0}; \
         give each its own with uniform1i"
    )]
    SamplerConflict(u32),
    #[error(
        "`{name}` is a {glsl_type}, but the texture on unit {unit} is {format}, which needs {needs}"
    )]
    SamplerType {
        name: String,
        glsl_type: &'static str,
        unit: u32,
        format: Named,
        needs: &'static str,
    },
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
    #[error(
        "{size} pixels, laid out as pixel_storei says, end at byte {needed}, but there are only {length}"
    )]
    PixelsTooShort {
        size: Extent,
        needed: u64,
        length: usize,
    },
    #[error(
        "{skip} is {skipped} and the size is {size}, which together are more than the {limit} of {of}"
    )]
    PixelWindow {
        skip: Named,
        skipped: u64,
        size: u32,
        limit: u32,
        of: &'static str,
    },
    #[error("the offset {offset} is past the end of an array of {available} elements")]
    ArrayOffset { offset: i64, available: usize },
    #[error("a buffer is bound to {0}; unbind it, or call the method that ends in _with_buffer")]
    PixelBufferBound(Named),
    #[error("UNPACK_FLIP_Y_WEBGL and UNPACK_PREMULTIPLY_ALPHA_WEBGL must be off to upload {0}")]
    UnpackSettings(&'static str),
    #[error("a texture of {internal_format} is filled from {expected}, not from {format} and {ty}")]
    FormatPair {
        internal_format: Named,
        format: Named,
        ty: Named,
        expected: String,
    },
    #[error("a {target} texture cannot have the format {format}")]
    TargetFormat { target: Named, format: Named },
    #[error("the texture's storage is fixed by tex_storage; write to it with tex_sub_image")]
    Immutable,
    #[error("{levels} levels are too many for a texture of {size}, which has at most {most}")]
    TooManyLevels {
        levels: u32,
        size: Extent,
        most: u32,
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
    #[error("the blocks end at byte {needed}, but the buffer has {size}")]
    BlocksPastBuffer { needed: u64, size: u32 },
    #[error("an image in {0} cannot be updated in part")]
    CompressedUpdate(Named),

    // Framebuffers
    #[error(
        "the bound framebuffer has no image at its read buffer, which at first is COLOR_ATTACHMENT0"
    )]
    NoColorAttachment,
    #[error("the bound framebuffer is incomplete, so it has no format to read")]
    NoReadFormat,
    #[error("this colour buffer is read as RGBA and {expected}, not as {format} and {ty}")]
    ReadFormat {
        format: Named,
        ty: Named,
        expected: Named,
    },
    #[error("a colour buffer of {stored} is read as {expected}, not as {format} and {ty}")]
    ReadPair {
        stored: Named,
        format: Named,
        ty: Named,
        expected: String,
    },
    #[error("a multisampled framebuffer cannot be read; resolve it with blit_framebuffer")]
    MultisampledRead,
    #[error("{format} can have at most {most} samples, not {samples}")]
    TooManySamples {
        format: Named,
        samples: u32,
        most: u32,
    },
    #[error("{value} is not {expected}")]
    AttachmentPoint {
        value: Named,
        expected: &'static str,
    },
    #[error("nothing is attached at {0}")]
    NothingAttached(Named),
    #[error("depth and stencil have different images attached; ask about one of them")]
    DepthStencilDiffer,
    #[error("only a TEXTURE_3D or a TEXTURE_2D_ARRAY has layers; use framebuffer_texture_2d")]
    NoLayers,
    #[error(
        "the draw framebuffer is multisampled, so nothing can be blitted to it; for the canvas, \
         ask for a context with antialias: false"
    )]
    BlitToMultisampled,
    #[error("a blit from a multisampled framebuffer needs the same rectangle on both sides")]
    BlitRectangles,
    #[error("{from} cannot be blitted to {to}: {rule}")]
    BlitFormats {
        from: Named,
        to: Named,
        rule: &'static str,
    },
    #[error("depth, stencil and integers can be blitted only with the filter NEAREST")]
    BlitFilter,
    #[error("the read framebuffer has no {0} to blit")]
    BlitSource(&'static str),
    #[error(
        "the colour buffer lacks the channels, or differs in their encoding or bits, to be copied to {0}"
    )]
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

    // Queries, syncs and context loss
    #[error("this query, or another of its kind, is running; end it first")]
    QueryRunning,
    #[error("no query is running")]
    NoQueryRunning,
    #[error(
        "timeout is {0}, but MAX_CLIENT_WAIT_TIMEOUT_WEBGL is 0; poll, or call wait_for_results"
    )]
    WaitTimeout(i64),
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
