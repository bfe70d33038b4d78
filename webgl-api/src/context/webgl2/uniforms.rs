//! Unsigned uniforms, matrices that are not square, and setting a uniform from part of a list.

use crate::{
    Float32List, Int, Int32List, Uint32List, WebGl2RenderingContext, WebGlUniformLocation,
    context::ranges,
    diagnostics::{Result, in_range},
    objects::Scalar,
    recording::record,
};

macro_rules! unsigned_setters {
    ($($count:literal: $($component:ident)* => $one:ident $list:ident;)*) => {$(
        #[doc = concat!("Sets a uniform of ", $count, " uints or bools in the program in use.")]
        #[track_caller]
        pub fn $one<'a>(&self, location: impl Into<Option<&'a WebGlUniformLocation>>, $($component: impl Int),*) {
            let location = location.into();
            record!(self; $one: location, $($component),*);
            let words = || Ok([$(unsigned(stringify!($component), $component.to_i64())?),*]);
            self.set_uniform::<$count, _>(stringify!($one), location, Scalar::Uint, words);
        }

        #[doc = concat!("As [`Self::", stringify!($one), "`], from a list, which may fill several elements of an array.")]
        #[track_caller]
        pub fn $list<'a>(&self, location: impl Into<Option<&'a WebGlUniformLocation>>, values: impl Uint32List) {
            let location = location.into();
            record!(self; $list: location, values.values());
            self.set_uniform::<$count, _>(stringify!($list), location, Scalar::Uint, || Ok(values.values()));
        }
    )*};
}

macro_rules! matrix_setters {
    ($($count:literal in $columns:literal: $glsl:literal => $name:ident $alias:literal;)*) => {$(
        #[doc = concat!("Sets a `", $glsl, "` uniform, or elements of an array of them, column by column.")]
        /// With `transpose` they are row by row.
        #[doc(alias = $alias)]
        #[track_caller]
        pub fn $name<'a>(&self, location: impl Into<Option<&'a WebGlUniformLocation>>, transpose: bool, values: impl Float32List) {
            let location = location.into();
            record!(self; $name: location, transpose, values.values());
            self.set_matrix::<$count>(stringify!($name), location, $columns, transpose, || Ok(values.values()));
        }
    )*};
}

macro_rules! vector_setters_with_offset {
    ($($scalar:ident from $list:ident: $($count:literal $name:ident $alias:literal),*;)*) => {$($(
        #[doc = concat!("As `", $alias, "`, from part of the list.")]
        #[doc(alias = $alias)]
        #[track_caller]
        pub fn $name<'a>(&self, location: impl Into<Option<&'a WebGlUniformLocation>>, values: impl $list, src_offset: impl Int, src_length: impl Int) {
            let location = location.into();
            record!(self; $name: location, values.values(), src_offset, src_length);
            let words = || part::<u32>(bytemuck::cast_slice(values.values()), src_offset.to_i64(), src_length.to_i64());
            self.set_uniform::<$count, _>(stringify!($name), location, Scalar::$scalar, words);
        }
    )*)*};
}

macro_rules! matrix_setters_with_offset {
    ($($count:literal in $columns:literal: $glsl:literal => $name:ident $alias:literal;)*) => {$(
        #[doc = concat!("Sets a `", $glsl, "` uniform, or elements of an array of them, from part of the list.")]
        #[doc(alias = $alias)]
        #[track_caller]
        pub fn $name<'a>(
            &self,
            location: impl Into<Option<&'a WebGlUniformLocation>>,
            transpose: bool,
            values: impl Float32List,
            src_offset: impl Int,
            src_length: impl Int,
        ) {
            let location = location.into();
            record!(self; $name: location, transpose, values.values(), src_offset, src_length);
            let values = || part(values.values(), src_offset.to_i64(), src_length.to_i64());
            self.set_matrix::<$count>(stringify!($name), location, $columns, transpose, values);
        }
    )*};
}

impl WebGl2RenderingContext {
    unsigned_setters! {
        1: x => uniform1ui uniform1uiv;
        2: x y => uniform2ui uniform2uiv;
        3: x y z => uniform3ui uniform3uiv;
        4: x y z w => uniform4ui uniform4uiv;
    }

    matrix_setters! {
        6 in 2: "mat2x3" => uniform_matrix2x3fv "uniformMatrix2x3fv";
        8 in 2: "mat2x4" => uniform_matrix2x4fv "uniformMatrix2x4fv";
        6 in 3: "mat3x2" => uniform_matrix3x2fv "uniformMatrix3x2fv";
        12 in 3: "mat3x4" => uniform_matrix3x4fv "uniformMatrix3x4fv";
        8 in 4: "mat4x2" => uniform_matrix4x2fv "uniformMatrix4x2fv";
        12 in 4: "mat4x3" => uniform_matrix4x3fv "uniformMatrix4x3fv";
    }

    vector_setters_with_offset! {
        Float from Float32List:
            1 uniform1fv_with_offset "uniform1fv",
            2 uniform2fv_with_offset "uniform2fv",
            3 uniform3fv_with_offset "uniform3fv",
            4 uniform4fv_with_offset "uniform4fv";
        Int from Int32List:
            1 uniform1iv_with_offset "uniform1iv",
            2 uniform2iv_with_offset "uniform2iv",
            3 uniform3iv_with_offset "uniform3iv",
            4 uniform4iv_with_offset "uniform4iv";
        Uint from Uint32List:
            1 uniform1uiv_with_offset "uniform1uiv",
            2 uniform2uiv_with_offset "uniform2uiv",
            3 uniform3uiv_with_offset "uniform3uiv",
            4 uniform4uiv_with_offset "uniform4uiv";
    }

    matrix_setters_with_offset! {
        4 in 2: "mat2" => uniform_matrix2fv_with_offset "uniformMatrix2fv";
        6 in 2: "mat2x3" => uniform_matrix2x3fv_with_offset "uniformMatrix2x3fv";
        8 in 2: "mat2x4" => uniform_matrix2x4fv_with_offset "uniformMatrix2x4fv";
        6 in 3: "mat3x2" => uniform_matrix3x2fv_with_offset "uniformMatrix3x2fv";
        9 in 3: "mat3" => uniform_matrix3fv_with_offset "uniformMatrix3fv";
        12 in 3: "mat3x4" => uniform_matrix3x4fv_with_offset "uniformMatrix3x4fv";
        8 in 4: "mat4x2" => uniform_matrix4x2fv_with_offset "uniformMatrix4x2fv";
        12 in 4: "mat4x3" => uniform_matrix4x3fv_with_offset "uniformMatrix4x3fv";
        16 in 4: "mat4" => uniform_matrix4fv_with_offset "uniformMatrix4fv";
    }
}

/// Checks that `value` fits a `GLuint`.
pub(super) fn unsigned(argument: &'static str, value: i64) -> Result<u32> {
    Ok(in_range(argument, value, 0, u32::MAX.into())? as u32)
}

fn part<T>(values: &[T], offset: i64, length: i64) -> Result<&[T]> {
    Ok(&values[ranges::elements(values.len(), offset, length)?])
}
