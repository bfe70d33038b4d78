//! Setting and reading the values of uniforms.

use std::cell::Cell;

use super::{Dirty, State, WebGlRenderingContext};
use crate::{
    Error, Float, Float32List, Int, Int32List, Parameter, WebGlProgram, WebGlUniformLocation,
    arguments::{in_range, int},
    diagnostics::{InvalidOperation, InvalidValue, Result, ensure},
    gl,
    objects::{Executable, Location, Scalar, Shape, TypeInfo},
};

macro_rules! vector_setters {
    ($($count:literal: $($component:ident)* => $f:ident $i:ident $fv:ident $iv:ident;)*) => {$(
        #[doc = concat!("Sets a uniform of ", $count, " floats or bools in the program in use.")]
        #[track_caller]
        pub fn $f<'a>(&self, location: impl Into<Option<&'a WebGlUniformLocation>>, $($component: impl Float),*) {
            let words = [$($component.narrow().to_bits()),*];
            self.set_uniform::<$count, _>(stringify!($f), location.into(), Scalar::Float, || Ok(words));
        }

        #[doc = concat!("Sets a uniform of ", $count, " ints, bools or sampler units in the program in use.")]
        #[track_caller]
        pub fn $i<'a>(&self, location: impl Into<Option<&'a WebGlUniformLocation>>, $($component: impl Int),*) {
            let words = || Ok([$(int(stringify!($component), $component.to_i64())?.cast_unsigned()),*]);
            self.set_uniform::<$count, _>(stringify!($i), location.into(), Scalar::Int, words);
        }

        #[doc = concat!("As [`Self::", stringify!($f), "`], from a list, which may fill several elements of an array.")]
        #[track_caller]
        pub fn $fv<'a>(&self, location: impl Into<Option<&'a WebGlUniformLocation>>, values: impl Float32List) {
            let words: &[u32] = bytemuck::cast_slice(values.values());
            self.set_uniform::<$count, _>(stringify!($fv), location.into(), Scalar::Float, || Ok(words));
        }

        #[doc = concat!("As [`Self::", stringify!($i), "`], from a list, which may fill several elements of an array.")]
        #[track_caller]
        pub fn $iv<'a>(&self, location: impl Into<Option<&'a WebGlUniformLocation>>, values: impl Int32List) {
            let words: &[u32] = bytemuck::cast_slice(values.values());
            self.set_uniform::<$count, _>(stringify!($iv), location.into(), Scalar::Int, || Ok(words));
        }
    )*};
}

macro_rules! matrix_setters {
    ($($count:literal: $glsl:literal => $name:ident $alias:literal;)*) => {$(
        #[doc = concat!("Sets a `", $glsl, "` uniform, or elements of an array of them, column by column.")]
        /// `transpose` must be false.
        #[doc(alias = $alias)]
        #[track_caller]
        pub fn $name<'a>(&self, location: impl Into<Option<&'a WebGlUniformLocation>>, transpose: bool, values: impl Float32List) {
            let words: &[u32] = bytemuck::cast_slice(values.values());
            self.set_uniform::<$count, _>(stringify!($name), location.into(), Scalar::Matrix, || {
                ensure!(!transpose, InvalidValue::Transpose);
                Ok(words)
            });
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
        4: "mat2" => uniform_matrix2fv "uniformMatrix2fv";
        9: "mat3" => uniform_matrix3fv "uniformMatrix3fv";
        16: "mat4" => uniform_matrix4fv "uniformMatrix4fv";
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
            let linked = state.linked(program)?;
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
                (Scalar::Bool, &[word]) => (word != 0).into(),
                (Scalar::Float | Scalar::Matrix, _) => bytemuck::cast_slice::<_, f32>(words).into(),
                (Scalar::Int | Scalar::Sampler, _) => bytemuck::cast_slice::<_, i32>(words).into(),
                (Scalar::Bool, _) => {
                    Parameter::Bools(words.iter().map(|&word| word != 0).collect())
                }
            })
        })
    }

    /// A null location is ignored, whatever else is wrong with the call.
    #[inline]
    #[track_caller]
    fn set_uniform<const COMPONENTS: usize, W: AsRef<[u32]>>(
        &self,
        name: &'static str,
        location: Option<&WebGlUniformLocation>,
        scalar: Scalar,
        words: impl FnOnce() -> Result<W>,
    ) {
        if let Some(WebGlUniformLocation(Some(location))) = location {
            self.call(name, |state| {
                state.set_uniform::<COMPONENTS>(location, scalar, words()?.as_ref())
            });
        }
    }
}

impl State {
    /// Handles the usual case, one element of just the uniform's type, with sizes that are known
    /// at compile time.
    #[inline]
    fn set_uniform<const COMPONENTS: usize>(
        &mut self,
        location: &Location,
        scalar: Scalar,
        words: &[u32],
    ) -> Result {
        let components = COMPONENTS as u8;
        if let Some(linked) = &self.executable
            && linked.link == location.link
            && location.shape.components == components
            && let Ok(new) = <&[u32; COMPONENTS]>::try_from(words)
            && let Some(stored) = linked.words(location).first_chunk::<COMPONENTS>()
        {
            let update = |new: &[u32; COMPONENTS]| {
                if differs(stored, new) {
                    store(stored, new);
                    self.send_uniform(linked, location, new);
                }
                Ok(())
            };
            match (location.shape.scalar, scalar) {
                (wanted, given) if wanted == given => return update(new),
                (Scalar::Bool, Scalar::Float | Scalar::Int) => {
                    return update(&new.map(|word| truth(scalar, word)));
                }
                (Scalar::Sampler, Scalar::Int) if !differs(stored, new) => return Ok(()),
                _ => {}
            }
        }
        self.set_any_uniform(location, Shape { scalar, components }, words)
    }

    fn set_any_uniform(&mut self, location: &Location, given: Shape, words: &[u32]) -> Result {
        let linked = self.current_executable()?;
        ensure!(
            linked.link == location.link,
            InvalidOperation::ForeignLocation
        );
        let (length, components) = (words.len(), usize::from(given.components));
        ensure!(
            length > 0 && length.is_multiple_of(components),
            InvalidValue::ListLength { length, components }
        );
        let scalar = location.shape.scalar;
        let suits = match (scalar, given.scalar) {
            (Scalar::Bool, Scalar::Float | Scalar::Int) | (Scalar::Sampler, Scalar::Int) => true,
            (wanted, given) => wanted == given,
        };
        ensure!(
            suits && location.shape.components == given.components,
            wrong_type(linked, location)
        );
        ensure!(
            location.is_array || length == components,
            InvalidOperation::UniformNotArray {
                name: linked.uniforms[location.uniform].name.clone(),
                count: length / components
            }
        );
        // Values past the end of an array are ignored.
        let words = &words[..length.min(location.words.len())];
        if scalar == Scalar::Sampler {
            let last = i64::from(self.limits.max_combined_texture_image_units) - 1;
            for unit in words {
                ensure!(
                    !(gl::TEXTURE0..=gl::TEXTURE31).contains(unit),
                    InvalidValue::UnitAsEnum(unit - gl::TEXTURE0)
                );
                in_range("the texture unit", unit.cast_signed().into(), 0, last)?;
            }
        }

        let bools: Vec<u32>;
        let words = if scalar == Scalar::Bool {
            bools = words
                .iter()
                .map(|&word| truth(given.scalar, word))
                .collect();
            &bools
        } else {
            words
        };
        let stored = linked.words(location);
        if !differs(stored, words) {
            return Ok(());
        }
        store(stored, words);
        self.send_uniform(linked, location, words);
        if scalar == Scalar::Sampler {
            self.dirty |= Dirty::TEXTURES;
        }
        Ok(())
    }

    #[inline]
    fn send_uniform(&self, linked: &Executable, location: &Location, words: &[u32]) {
        if let Some(place) = location.driver_location {
            self.driver
                .set_uniform(linked.name(), place, location.ty, words);
        }
    }
}

/// A float or an int as a bool uniform stores it.
#[inline]
fn truth(given: Scalar, word: u32) -> u32 {
    u32::from(match given {
        Scalar::Float => f32::from_bits(word) != 0.0,
        _ => word != 0,
    })
}

/// With no early exit, this is a few vector instructions where `!=` would call `memcmp`.
#[inline]
fn differs(stored: &[Cell<u32>], new: &[u32]) -> bool {
    let pairs = stored.iter().zip(new);
    pairs.fold(0, |bits, (old, new)| bits | old.get() ^ new) != 0
}

#[inline]
fn store(stored: &[Cell<u32>], new: &[u32]) {
    stored.iter().zip(new).for_each(|(old, &new)| old.set(new));
}

#[cold]
fn wrong_type(linked: &Executable, location: &Location) -> Box<Error> {
    let uniform = &linked.uniforms[location.uniform];
    let TypeInfo {
        glsl_name, setter, ..
    } = TypeInfo::of(uniform.ty);
    InvalidOperation::UniformType {
        name: uniform.name.clone(),
        glsl_type: glsl_name,
        setter,
    }
    .into()
}
