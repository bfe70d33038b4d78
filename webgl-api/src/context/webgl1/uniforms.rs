//! Setting and reading the values of uniforms.

use std::cell::Cell;

use super::programs::linked;
use crate::{
    Float, Float32List, Int, Int32List, Parameter, WebGlProgram, WebGlRenderingContext,
    WebGlUniformLocation,
    diagnostics::{InvalidOperation, InvalidValue, Result, Warning, ensure, int},
    objects::Scalar,
    recording::record,
};

macro_rules! vector_setters {
    ($($count:literal: $($component:ident)* => $f:ident $i:ident $fv:ident $iv:ident;)*) => {$(
        #[doc = concat!("Sets a uniform of ", $count, " floats or bools in the program in use.")]
        #[track_caller]
        pub fn $f<'a>(&self, location: impl Into<Option<&'a WebGlUniformLocation>>, $($component: impl Float),*) {
            let location = location.into();
            record!(self; $f: location, $($component.narrow()),*);
            let words = [$($component.narrow().to_bits()),*];
            self.set_uniform::<$count, _>(stringify!($f), location, Scalar::Float, || Ok(words));
        }

        #[doc = concat!("Sets a uniform of ", $count, " ints, bools or sampler units in the program in use.")]
        #[track_caller]
        pub fn $i<'a>(&self, location: impl Into<Option<&'a WebGlUniformLocation>>, $($component: impl Int),*) {
            let location = location.into();
            record!(self; $i: location, $($component),*);
            let words = || Ok([$(int(stringify!($component), $component.to_i64())?.cast_unsigned()),*]);
            self.set_uniform::<$count, _>(stringify!($i), location, Scalar::Int, words);
        }

        #[doc = concat!("As [`Self::", stringify!($f), "`], from a list, which may fill several elements of an array.")]
        #[track_caller]
        pub fn $fv<'a>(&self, location: impl Into<Option<&'a WebGlUniformLocation>>, values: impl Float32List) {
            let location = location.into();
            record!(self; $fv: location, values.values());
            let words: &[u32] = bytemuck::cast_slice(values.values());
            self.set_uniform::<$count, _>(stringify!($fv), location, Scalar::Float, || Ok(words));
        }

        #[doc = concat!("As [`Self::", stringify!($i), "`], from a list, which may fill several elements of an array.")]
        #[track_caller]
        pub fn $iv<'a>(&self, location: impl Into<Option<&'a WebGlUniformLocation>>, values: impl Int32List) {
            let location = location.into();
            record!(self; $iv: location, values.values());
            let words: &[u32] = bytemuck::cast_slice(values.values());
            self.set_uniform::<$count, _>(stringify!($iv), location, Scalar::Int, || Ok(words));
        }
    )*};
}

macro_rules! matrix_setters {
    ($($count:literal in $columns:literal: $glsl:literal => $name:ident $alias:literal;)*) => {$(
        #[doc = concat!("Sets a `", $glsl, "` uniform, or elements of an array of them, column by column.")]
        /// With `transpose`, which only WebGL 2 allows, they are row by row.
        #[doc(alias = $alias)]
        #[track_caller]
        pub fn $name<'a>(&self, location: impl Into<Option<&'a WebGlUniformLocation>>, transpose: bool, values: impl Float32List) {
            let location = location.into();
            record!(self; $name: location, transpose, values.values());
            self.set_matrix::<$count>(stringify!($name), location, $columns, transpose, || Ok(values.values()));
        }
    )*};
}

impl WebGlRenderingContext {
    vector_setters! {
        1: x => uniform1f uniform1i uniform1fv uniform1iv;
        2: x y => uniform2f uniform2i uniform2fv uniform2iv;
        3: x y z => uniform3f uniform3i uniform3fv uniform3iv;
        4: x y z w => uniform4f uniform4i uniform4fv uniform4iv;
    }

    matrix_setters! {
        4 in 2: "mat2" => uniform_matrix2fv "uniformMatrix2fv";
        9 in 3: "mat3" => uniform_matrix3fv "uniformMatrix3fv";
        16 in 4: "mat4" => uniform_matrix4fv "uniformMatrix4fv";
    }

    /// The value of a uniform in a program, which need not be in use.
    #[doc(alias = "getUniform")]
    #[track_caller]
    pub fn get_uniform(
        &self,
        program: &WebGlProgram,
        location: &WebGlUniformLocation,
    ) -> Parameter {
        self.call("get_uniform", |state| {
            let linked = linked(state, program)?;
            let location = location.0.as_ref().ok_or(InvalidValue::Null("location"))?;
            ensure!(
                location.link == linked.link,
                InvalidOperation::ForeignLocation
            );
            let words = &linked.words(location)[..location.shape.components.into()];
            let words = &words.iter().map(Cell::get).collect::<Vec<_>>()[..];
            Ok(match (location.shape.scalar, words) {
                (Scalar::Float, &[word]) => f32::from_bits(word).into(),
                (Scalar::Int | Scalar::Sampler, &[word]) => word.cast_signed().into(),
                (Scalar::Uint, &[word]) => word.into(),
                (Scalar::Uint, _) => words.into(),
                (Scalar::Bool, &[word]) => (word != 0).into(),
                (Scalar::Float | Scalar::Matrix(_), _) => {
                    bytemuck::cast_slice::<_, f32>(words).into()
                }
                (Scalar::Int | Scalar::Sampler, _) => bytemuck::cast_slice::<_, i32>(words).into(),
                (Scalar::Bool, _) => {
                    Parameter::Bools(words.iter().map(|&word| word != 0).collect())
                }
            })
        })
    }

    #[inline]
    #[track_caller]
    pub(in crate::context) fn set_matrix<'a, const COMPONENTS: usize>(
        &self,
        name: &'static str,
        location: Option<&WebGlUniformLocation>,
        columns: u8,
        transpose: bool,
        values: impl FnOnce() -> Result<&'a [f32]>,
    ) {
        let scalar = Scalar::Matrix(columns);
        if transpose {
            let is_allowed = self.peek(|state| state.device.is_webgl2());
            return self.set_uniform::<COMPONENTS, _>(name, location, scalar, || {
                ensure!(is_allowed, InvalidValue::Transpose);
                Ok(transposed(values()?, COMPONENTS, columns.into()))
            });
        }
        self.set_uniform::<COMPONENTS, _>(name, location, scalar, || {
            Ok(bytemuck::cast_slice::<_, u32>(values()?))
        });
    }

    /// A null location is ignored, whatever else is wrong with the call.
    #[inline]
    #[track_caller]
    pub(in crate::context) fn set_uniform<const COMPONENTS: usize, W: AsRef<[u32]>>(
        &self,
        name: &'static str,
        location: Option<&WebGlUniformLocation>,
        scalar: Scalar,
        words: impl FnOnce() -> Result<W>,
    ) {
        if let Some(WebGlUniformLocation(Some(location))) = location {
            let warning = self.call(name, |state| {
                state.program.set_uniform::<COMPONENTS>(
                    &state.device,
                    location,
                    scalar,
                    words()?.as_ref(),
                )
            });
            if let Some(warning) = warning {
                self.warn_of_value(name, warning);
            }
        } else {
            self.note_null_location(name);
        }
    }

    #[cold]
    #[inline(never)]
    #[track_caller]
    fn warn_of_value(&self, name: &'static str, warning: Box<Warning>) {
        self.with_state(|state| state.warnings.push_back(*warning));
        self.log_warnings(name);
    }
}

/// The bits of matrices column by column, given them row by row. What is left over stays as it is.
#[cold]
fn transposed(values: &[f32], components: usize, columns: usize) -> Vec<u32> {
    let (rows, whole) = (components / columns, values.len() / components * components);
    let source = |index: usize| match index % components {
        _ if index >= whole => index,
        place => index - place + place % rows * columns + place / rows,
    };
    (0..values.len())
        .map(|index| values[source(index)].to_bits())
        .collect()
}
