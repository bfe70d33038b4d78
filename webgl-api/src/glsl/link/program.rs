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
    /// The active uniforms, in the order of their declarations, the vertex shader's first.
    /// Built-in ones come last.
    pub uniforms: Vec<Uniform>,
    /// The names of the uniforms that are declared, but that one stage or both do not use.
    pub unused_uniforms: Vec<String>,
    /// The driver's name for the `int` uniform that stands for `gl_DrawID`, if that is used.
    pub draw_id_uniform: Option<String>,
    /// Bit `i` is set if the fragment shader writes draw buffer `i`. A shader that enables
    /// `GL_EXT_draw_buffers` and has any colour output writes them all.
    pub color_outputs: u32,
    /// Whether it writes `gl_SecondaryFragColorEXT` or `gl_SecondaryFragDataEXT`.
    pub secondary_output: bool,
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
    Bool,
    BVec2,
    BVec3,
    BVec4,
    Mat2,
    Mat3,
    Mat4,
    Sampler2D,
    SamplerCube,
}

impl VariableType {
    pub(super) fn of(base: Base) -> Option<Self> {
        use VariableType as T;
        let (family, size) = match base {
            Base::Void | Base::Struct(_) => return None,
            Base::Sampler2D => return Some(T::Sampler2D),
            Base::SamplerCube => return Some(T::SamplerCube),
            Base::Vector(Scalar::Float, size) => ([T::Float, T::Vec2, T::Vec3, T::Vec4], size),
            Base::Vector(Scalar::Int, size) => ([T::Int, T::IVec2, T::IVec3, T::IVec4], size),
            Base::Vector(Scalar::Bool, size) => ([T::Bool, T::BVec2, T::BVec3, T::BVec4], size),
            Base::Matrix(size) => ([T::Float, T::Mat2, T::Mat3, T::Mat4], size),
        };
        Some(family[usize::from(size) - 1])
    }
}

/// Why two shaders do not link. `Display` gives the program's info log.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LinkError(pub(super) String);
