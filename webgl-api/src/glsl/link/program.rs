//! What linking gives.

use crate::glsl::types::{Base, Scalar};

/// Two shaders that agree, in the driver's language, and what the user can set in them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    /// The vertex shader for the driver.
    pub vertex_source: String,
    /// The fragment shader for the driver.
    pub fragment_source: String,
    /// The active attributes, in the order of their declarations.
    pub attributes: Vec<Attribute>,
    /// `gl_VertexID` and `gl_InstanceID`, if they are used. Their locations mean nothing.
    pub builtin_attributes: Vec<Attribute>,
    /// The active uniforms, in the order of their declarations, the vertex shader's first.
    /// Built-in ones follow, and then the members of blocks.
    pub uniforms: Vec<Uniform>,
    /// Every uniform block that is declared, with one entry for each element of an array.
    pub uniform_blocks: Vec<UniformBlock>,
    /// The names of the uniforms that are declared, but that one stage or both do not use.
    pub unused_uniforms: Vec<String>,
    /// The names of some that are read on every path through a shader.
    pub always_read_uniforms: Vec<String>,
    /// Whether the vertex shader uses `gl_PointSize`.
    pub sets_point_size: bool,
    /// The driver's name for the `int` uniform that stands for `gl_DrawID`, if that is used.
    pub draw_id_uniform: Option<String>,
    /// The driver's name for a `bool` uniform that must be true while no clip distance is enabled.
    pub unclipped_uniform: Option<String>,
    /// Bit `i` is set if the fragment shader writes draw buffer `i`. A shader that enables
    /// `GL_EXT_draw_buffers` and has any colour output writes them all.
    pub color_outputs: u32,
    /// Whether it writes `gl_SecondaryFragColorEXT` or `gl_SecondaryFragDataEXT`.
    pub secondary_output: bool,
    /// The outputs that a GLSL ES 3.00 fragment shader declares.
    pub outputs: Vec<Output>,
    /// What transform feedback records, in the order that it was asked for.
    pub captured: Vec<CapturedVarying>,
    /// Whether each of those goes to a buffer of its own.
    pub captures_separately: bool,
}

/// What `transformFeedbackVaryings` asked for.
#[derive(Clone, Debug, Default)]
pub struct Capture {
    /// The names of outputs of the vertex shader.
    pub varyings: Vec<String>,
    /// Whether the mode is `SEPARATE_ATTRIBS`.
    pub separately: bool,
}

/// An output of the vertex shader that transform feedback records.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CapturedVarying {
    /// The user's name for it.
    pub name: String,
    /// The name for `glTransformFeedbackVaryings`.
    pub driver_name: String,
    /// Its type, or that of its elements.
    pub ty: VariableType,
    /// How many elements are recorded.
    pub size: u32,
}

/// An `out` variable of a fragment shader. The driver's source states its location.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    /// The user's name for it.
    pub name: String,
    /// Its type, or that of its elements.
    pub ty: VariableType,
    /// The draw buffer that it, or its first element, goes to.
    pub location: u32,
    /// 1 for the second source of a blend, and otherwise 0.
    pub index: u32,
    /// Its length, if it is an array.
    pub array_size: Option<u32>,
}

/// A uniform block, or one element of an array of them. Its layout is `std140`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UniformBlock {
    /// The user's name for it, such as `Lights` or `Lights[1]`.
    pub name: String,
    /// The name for `glGetUniformBlockIndex`.
    pub driver_name: String,
    /// The bytes that its buffer needs.
    pub data_size: u32,
    /// Its members, as indices into [`Program::uniforms`].
    pub uniforms: Vec<u32>,
    /// Whether the vertex shader has it.
    pub in_vertex_shader: bool,
    /// Whether the fragment shader has it.
    pub in_fragment_shader: bool,
}

/// Where a uniform lies in its block. Distances are in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockMember {
    /// The block, or the first of an array of them, in [`Program::uniform_blocks`].
    pub index: u32,
    /// From the start of the block.
    pub offset: u32,
    /// Between elements, or 0 if it is not an array.
    pub array_stride: u32,
    /// Between columns or rows, or 0 if it is not a matrix.
    pub matrix_stride: u32,
    /// Whether it is a matrix that is stored by rows.
    pub is_row_major: bool,
}

/// An attribute that live code uses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attribute {
    /// The user's name for it.
    pub name: String,
    /// Its name in [`Program::vertex_source`].
    pub driver_name: String,
    /// Its type.
    pub ty: VariableType,
    /// Where to bind it. A matrix takes one location for each column, starting here.
    pub location: u32,
}

/// A uniform that live code uses, or one field of such a structure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Uniform {
    /// The user's name for it, such as `lights[1].color`. An array's has no final `[0]`.
    pub name: String,
    /// The same name in the driver's sources.
    pub driver_name: String,
    /// Its type, or that of its elements.
    pub ty: VariableType,
    /// Its length, if it is an array.
    pub array_size: Option<u32>,
    /// Its place in a uniform block, if it is in one. It then has no location.
    pub block: Option<BlockMember>,
}

impl Uniform {
    /// Whether it is a field of `gl_DepthRange`, which is listed but has no location.
    pub fn is_builtin(&self) -> bool {
        self.name.starts_with("gl_")
    }
}

/// The type of an attribute or a uniform, named as in GLSL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each variant is the GLSL type of its name")]
pub enum VariableType {
    Float,
    Vec2,
    Vec3,
    Vec4,
    Int,
    IVec2,
    IVec3,
    IVec4,
    UInt,
    UVec2,
    UVec3,
    UVec4,
    Bool,
    BVec2,
    BVec3,
    BVec4,
    Mat2,
    Mat3,
    Mat4,
    Mat2x3,
    Mat2x4,
    Mat3x2,
    Mat3x4,
    Mat4x2,
    Mat4x3,
    Sampler2D,
    SamplerCube,
    Sampler3D,
    Sampler2DArray,
    Sampler2DShadow,
    SamplerCubeShadow,
    Sampler2DArrayShadow,
    ISampler2D,
    ISampler3D,
    ISamplerCube,
    ISampler2DArray,
    USampler2D,
    USampler3D,
    USamplerCube,
    USampler2DArray,
}

impl VariableType {
    pub(super) fn of(base: Base) -> Option<Self> {
        use VariableType as T;
        // In the order of `Sampler::ALL`.
        const SAMPLERS: [T; 15] = [
            T::Sampler2D,
            T::SamplerCube,
            T::Sampler3D,
            T::Sampler2DArray,
            T::Sampler2DShadow,
            T::SamplerCubeShadow,
            T::Sampler2DArrayShadow,
            T::ISampler2D,
            T::ISampler3D,
            T::ISamplerCube,
            T::ISampler2DArray,
            T::USampler2D,
            T::USampler3D,
            T::USamplerCube,
            T::USampler2DArray,
        ];
        let (family, size) = match base {
            Base::Void | Base::Struct(_) => return None,
            Base::Sampler(sampler) => return Some(SAMPLERS[sampler.position()]),
            Base::Vector(Scalar::UInt, size) => ([T::UInt, T::UVec2, T::UVec3, T::UVec4], size),
            Base::Vector(Scalar::Float, size) => ([T::Float, T::Vec2, T::Vec3, T::Vec4], size),
            Base::Vector(Scalar::Int, size) => ([T::Int, T::IVec2, T::IVec3, T::IVec4], size),
            Base::Vector(Scalar::Bool, size) => ([T::Bool, T::BVec2, T::BVec3, T::BVec4], size),
            Base::Matrix(2, rows) => ([T::Vec2, T::Mat2, T::Mat2x3, T::Mat2x4], rows),
            Base::Matrix(3, rows) => ([T::Vec3, T::Mat3x2, T::Mat3, T::Mat3x4], rows),
            Base::Matrix(_, rows) => ([T::Vec4, T::Mat4x2, T::Mat4x3, T::Mat4], rows),
        };
        Some(family[usize::from(size) - 1])
    }
}

/// Why two shaders do not link. `Display` gives the program's info log.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LinkError(pub(super) String);
