//! What the helpers need to know of the type of an attribute or a uniform.

use webgl_api::{GLenum, gl};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Float,
    Int,
    Uint,
    Bool,
    /// With the target that its textures are bound to.
    Sampler(GLenum),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub kind: Kind,
    pub columns: usize,
    pub rows: usize,
}

impl Shape {
    pub fn of(ty: GLenum) -> Self {
        use Kind::{Bool, Float, Int, Sampler, Uint};
        #[rustfmt::skip]
        const NUMBERS: [(Kind, usize, [GLenum; 4]); 7] = [
            (Float, 1, [gl::FLOAT, gl::FLOAT_VEC2, gl::FLOAT_VEC3, gl::FLOAT_VEC4]),
            (Int, 1, [gl::INT, gl::INT_VEC2, gl::INT_VEC3, gl::INT_VEC4]),
            (Uint, 1, [gl::UNSIGNED_INT, gl::UNSIGNED_INT_VEC2, gl::UNSIGNED_INT_VEC3, gl::UNSIGNED_INT_VEC4]),
            (Bool, 1, [gl::BOOL, gl::BOOL_VEC2, gl::BOOL_VEC3, gl::BOOL_VEC4]),
            (Float, 2, [gl::NONE, gl::FLOAT_MAT2, gl::FLOAT_MAT2x3, gl::FLOAT_MAT2x4]),
            (Float, 3, [gl::NONE, gl::FLOAT_MAT3x2, gl::FLOAT_MAT3, gl::FLOAT_MAT3x4]),
            (Float, 4, [gl::NONE, gl::FLOAT_MAT4x2, gl::FLOAT_MAT4x3, gl::FLOAT_MAT4]),
        ];
        let numbers = NUMBERS.iter().find_map(|&(kind, columns, types)| {
            Some((kind, columns, 1 + types.iter().position(|&it| it == ty)?))
        });
        let (kind, columns, rows) = numbers.unwrap_or((Sampler(sampled_target(ty)), 1, 1));
        Self {
            kind,
            columns,
            rows,
        }
    }

    pub fn components(self) -> usize {
        self.columns * self.rows
    }
}

fn sampled_target(ty: GLenum) -> GLenum {
    match ty {
        gl::SAMPLER_CUBE
        | gl::SAMPLER_CUBE_SHADOW
        | gl::INT_SAMPLER_CUBE
        | gl::UNSIGNED_INT_SAMPLER_CUBE => gl::TEXTURE_CUBE_MAP,
        gl::SAMPLER_3D | gl::INT_SAMPLER_3D | gl::UNSIGNED_INT_SAMPLER_3D => gl::TEXTURE_3D,
        gl::SAMPLER_2D_ARRAY
        | gl::SAMPLER_2D_ARRAY_SHADOW
        | gl::INT_SAMPLER_2D_ARRAY
        | gl::UNSIGNED_INT_SAMPLER_2D_ARRAY => gl::TEXTURE_2D_ARRAY,
        _ => gl::TEXTURE_2D,
    }
}
