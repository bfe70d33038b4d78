//! What WebGL knows about each of GLSL's types.

use crate::{
    GLenum,
    driver::{Sampled, TextureTarget},
    formats::Numbers,
    gl,
    glsl::VariableType::{self, *},
};

/// What the components of a GLSL type are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Scalar {
    Float,
    /// Floats in this many columns, which only `uniform_matrix*` may set.
    Matrix(u8),
    Int,
    Uint,
    Bool,
    Sampler,
}

/// What one element of a uniform is, or what a `uniform*` call gives for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    pub scalar: Scalar,
    pub components: u8,
}

pub(crate) struct TypeInfo {
    pub gl_enum: GLenum,
    pub shape: Shape,
    pub glsl_name: &'static str,
    pub setter: &'static str,
}

impl TypeInfo {
    #[rustfmt::skip]
    pub fn of(ty: VariableType) -> Self {
        let (gl_enum, scalar, components, glsl_name, setter) = match ty {
            Float => (gl::FLOAT, Scalar::Float, 1, "float", "uniform1f"),
            Vec2 => (gl::FLOAT_VEC2, Scalar::Float, 2, "vec2", "uniform2f"),
            Vec3 => (gl::FLOAT_VEC3, Scalar::Float, 3, "vec3", "uniform3f"),
            Vec4 => (gl::FLOAT_VEC4, Scalar::Float, 4, "vec4", "uniform4f"),
            Int => (gl::INT, Scalar::Int, 1, "int", "uniform1i"),
            IVec2 => (gl::INT_VEC2, Scalar::Int, 2, "ivec2", "uniform2i"),
            IVec3 => (gl::INT_VEC3, Scalar::Int, 3, "ivec3", "uniform3i"),
            IVec4 => (gl::INT_VEC4, Scalar::Int, 4, "ivec4", "uniform4i"),
            UInt => (gl::UNSIGNED_INT, Scalar::Uint, 1, "uint", "uniform1ui"),
            UVec2 => (gl::UNSIGNED_INT_VEC2, Scalar::Uint, 2, "uvec2", "uniform2ui"),
            UVec3 => (gl::UNSIGNED_INT_VEC3, Scalar::Uint, 3, "uvec3", "uniform3ui"),
            UVec4 => (gl::UNSIGNED_INT_VEC4, Scalar::Uint, 4, "uvec4", "uniform4ui"),
            Bool => (gl::BOOL, Scalar::Bool, 1, "bool", "uniform1i"),
            BVec2 => (gl::BOOL_VEC2, Scalar::Bool, 2, "bvec2", "uniform2i"),
            BVec3 => (gl::BOOL_VEC3, Scalar::Bool, 3, "bvec3", "uniform3i"),
            BVec4 => (gl::BOOL_VEC4, Scalar::Bool, 4, "bvec4", "uniform4i"),
            Mat2 => (gl::FLOAT_MAT2, Scalar::Matrix(2), 4, "mat2", "uniform_matrix2fv"),
            Mat2x3 => (gl::FLOAT_MAT2x3, Scalar::Matrix(2), 6, "mat2x3", "uniform_matrix2x3fv"),
            Mat2x4 => (gl::FLOAT_MAT2x4, Scalar::Matrix(2), 8, "mat2x4", "uniform_matrix2x4fv"),
            Mat3x2 => (gl::FLOAT_MAT3x2, Scalar::Matrix(3), 6, "mat3x2", "uniform_matrix3x2fv"),
            Mat3 => (gl::FLOAT_MAT3, Scalar::Matrix(3), 9, "mat3", "uniform_matrix3fv"),
            Mat3x4 => (gl::FLOAT_MAT3x4, Scalar::Matrix(3), 12, "mat3x4", "uniform_matrix3x4fv"),
            Mat4x2 => (gl::FLOAT_MAT4x2, Scalar::Matrix(4), 8, "mat4x2", "uniform_matrix4x2fv"),
            Mat4x3 => (gl::FLOAT_MAT4x3, Scalar::Matrix(4), 12, "mat4x3", "uniform_matrix4x3fv"),
            Mat4 => (gl::FLOAT_MAT4, Scalar::Matrix(4), 16, "mat4", "uniform_matrix4fv"),
            Sampler2D => (gl::SAMPLER_2D, Scalar::Sampler, 1, "sampler2D", "uniform1i"),
            SamplerCube => (gl::SAMPLER_CUBE, Scalar::Sampler, 1, "samplerCube", "uniform1i"),
            Sampler3D => (gl::SAMPLER_3D, Scalar::Sampler, 1, "sampler3D", "uniform1i"),
            Sampler2DArray => (gl::SAMPLER_2D_ARRAY, Scalar::Sampler, 1, "sampler2DArray", "uniform1i"),
            ISampler2D => (gl::INT_SAMPLER_2D, Scalar::Sampler, 1, "isampler2D", "uniform1i"),
            ISamplerCube => (gl::INT_SAMPLER_CUBE, Scalar::Sampler, 1, "isamplerCube", "uniform1i"),
            ISampler3D => (gl::INT_SAMPLER_3D, Scalar::Sampler, 1, "isampler3D", "uniform1i"),
            ISampler2DArray => (gl::INT_SAMPLER_2D_ARRAY, Scalar::Sampler, 1, "isampler2DArray", "uniform1i"),
            USampler2D => (gl::UNSIGNED_INT_SAMPLER_2D, Scalar::Sampler, 1, "usampler2D", "uniform1i"),
            USamplerCube => (gl::UNSIGNED_INT_SAMPLER_CUBE, Scalar::Sampler, 1, "usamplerCube", "uniform1i"),
            USampler3D => (gl::UNSIGNED_INT_SAMPLER_3D, Scalar::Sampler, 1, "usampler3D", "uniform1i"),
            USampler2DArray => (gl::UNSIGNED_INT_SAMPLER_2D_ARRAY, Scalar::Sampler, 1, "usampler2DArray", "uniform1i"),
            Sampler2DShadow => (gl::SAMPLER_2D_SHADOW, Scalar::Sampler, 1, "sampler2DShadow", "uniform1i"),
            SamplerCubeShadow => (gl::SAMPLER_CUBE_SHADOW, Scalar::Sampler, 1, "samplerCubeShadow", "uniform1i"),
            Sampler2DArrayShadow => (gl::SAMPLER_2D_ARRAY_SHADOW, Scalar::Sampler, 1, "sampler2DArrayShadow", "uniform1i"),
        };
        Self { gl_enum, shape: Shape { scalar, components }, glsl_name, setter }
    }

    /// How many attribute locations it takes: one for each column.
    pub fn columns(&self) -> u32 {
        match self.shape.scalar {
            Scalar::Matrix(columns) => columns.into(),
            _ => 1,
        }
    }

    /// What an attribute or an output of this type is made of.
    pub fn numbers(&self) -> Numbers {
        match self.shape.scalar {
            Scalar::Int => Numbers::Int,
            Scalar::Uint => Numbers::Uint,
            _ => Numbers::Float,
        }
    }
}

/// What a sampler of this type reads, if it is a sampler.
pub(super) fn sampled_by(ty: VariableType) -> Option<(TextureTarget, Sampled)> {
    Some(match ty {
        Sampler2D => (TextureTarget::Texture2d, Sampled::Values(Numbers::Float)),
        SamplerCube => (TextureTarget::CubeMap, Sampled::Values(Numbers::Float)),
        Sampler3D => (TextureTarget::Texture3d, Sampled::Values(Numbers::Float)),
        Sampler2DArray => (TextureTarget::Array, Sampled::Values(Numbers::Float)),
        ISampler2D => (TextureTarget::Texture2d, Sampled::Values(Numbers::Int)),
        ISamplerCube => (TextureTarget::CubeMap, Sampled::Values(Numbers::Int)),
        ISampler3D => (TextureTarget::Texture3d, Sampled::Values(Numbers::Int)),
        ISampler2DArray => (TextureTarget::Array, Sampled::Values(Numbers::Int)),
        USampler2D => (TextureTarget::Texture2d, Sampled::Values(Numbers::Uint)),
        USamplerCube => (TextureTarget::CubeMap, Sampled::Values(Numbers::Uint)),
        USampler3D => (TextureTarget::Texture3d, Sampled::Values(Numbers::Uint)),
        USampler2DArray => (TextureTarget::Array, Sampled::Values(Numbers::Uint)),
        Sampler2DShadow => (TextureTarget::Texture2d, Sampled::Shadow),
        SamplerCubeShadow => (TextureTarget::CubeMap, Sampled::Shadow),
        Sampler2DArrayShadow => (TextureTarget::Array, Sampled::Shadow),
        _ => return None,
    })
}
