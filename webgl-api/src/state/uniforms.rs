//! Setting the uniforms of the program in use.

use std::cell::Cell;

use super::{Device, program::ProgramInUse};
use crate::{
    diagnostics::{InvalidOperation, InvalidValue, Refusal, Result, Warning, ensure},
    objects::{Executable, History, Location, Scalar, Shape, TypeInfo},
    owner::Change,
};

impl ProgramInUse {
    /// Handles the usual case, one element of just the uniform's type, with sizes that are known
    /// at compile time. The answer is a warning about the value.
    #[inline(always)]
    pub fn set_uniform<const COMPONENTS: usize>(
        &self,
        device: &Device,
        location: &Location,
        scalar: Scalar,
        words: &[u32],
    ) -> Result<Option<Box<Warning>>> {
        let components = COMPONENTS as u8;
        if let Some(linked) = self.linked()
            && linked.unwatched_link.get() == location.link
            && location.shape.components == components
            && let Ok(new) = <&[u32; COMPONENTS]>::try_from(words)
            && let Some(stored) = linked.words(location).first_chunk::<COMPONENTS>()
        {
            let update = |new: &[u32; COMPONENTS]| {
                if differs(stored, new) {
                    store(stored, new);
                    send(device, linked, location, new);
                }
                Ok(None)
            };
            match (location.shape.scalar, scalar) {
                (wanted, given) if wanted == given => return update(new),
                (Scalar::Bool, Scalar::Float | Scalar::Int | Scalar::Uint) => {
                    return update(&new.map(|word| truth(scalar, word)));
                }
                (Scalar::Sampler, Scalar::Int) if !differs(stored, new) => return Ok(None),
                _ => {}
            }
        }
        self.set_and_watch(device, location, Shape { scalar, components }, words)
    }

    #[inline(never)]
    fn set_and_watch(
        &self,
        device: &Device,
        location: &Location,
        given: Shape,
        words: &[u32],
    ) -> Result<Option<Box<Warning>>> {
        self.set_any_uniform(device, location, given, words)?;
        let Some(linked) = self
            .linked()
            .filter(|it| it.unwatched_link.get() != it.link)
        else {
            return Ok(None);
        };
        if !linked.probation.note_set(location.uniform) {
            linked.unwatched_link.set(linked.link);
        }
        Ok(warn_if_not_finite(linked, location.uniform).map(Box::new))
    }

    fn set_any_uniform(
        &self,
        device: &Device,
        location: &Location,
        given: Shape,
        words: &[u32],
    ) -> Result {
        let linked = self.executable()?;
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
            (Scalar::Bool, Scalar::Float | Scalar::Int | Scalar::Uint)
            | (Scalar::Sampler, Scalar::Int) => true,
            (wanted, given) => wanted == given,
        };
        ensure!(
            suits && location.shape.components == given.components,
            wrong_type(linked, location)
        );
        ensure!(
            location.is_array || length == components,
            InvalidOperation::UniformNotArray {
                name: linked.interface.uniforms[location.uniform].name.clone(),
                count: length / components
            }
        );
        // Values past the end of an array are ignored.
        let words = &words[..length.min(location.words.len())];
        if scalar == Scalar::Sampler {
            for unit in words {
                device.texture_unit(unit.cast_signed().into())?;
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
        // A long array that has changed mostly shows that at its start.
        if !differs(stored, &words[..words.len().min(16)]) && !differs(stored, words) {
            return Ok(());
        }
        store_many(stored, words);
        send(device, linked, location, words);
        if scalar == Scalar::Sampler {
            linked.note_units_set();
            device.owner().note(Change::Sampling);
        }
        Ok(())
    }
}

/// Warns once of NaN in a uniform's first element, or of infinity if it is a matrix.
pub(crate) fn warn_if_not_finite(linked: &Executable, index: usize) -> Option<Warning> {
    let (uniform, history) = (
        &linked.interface.uniforms[index],
        &linked.probation.history[index],
    );
    let mut values = (linked.words_of(index).iter()).map(|word| f32::from_bits(word.get()));
    let what = match TypeInfo::of(uniform.ty).shape.scalar {
        Scalar::Float | Scalar::Matrix(_) if values.clone().any(f32::is_nan) => "NaN",
        Scalar::Matrix(_) if values.any(f32::is_infinite) => "infinity",
        _ => return None,
    };
    (history.replace(History::Mentioned) != History::Mentioned).then(|| {
        let name = uniform.name.clone();
        Warning::NotFinite { name, what }
    })
}

#[inline]
fn send(device: &Device, linked: &Executable, location: &Location, words: &[u32]) {
    if let Some(place) = location.driver_location {
        device
            .driver()
            .set_uniform(linked.name(), place, location.ty, words);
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

/// Out of line, the compiler can see that the two do not overlap, and copies them as a block.
#[inline(never)]
fn store_many(stored: &[Cell<u32>], new: &[u32]) {
    store(stored, new);
}

#[cold]
fn wrong_type(linked: &Executable, location: &Location) -> Box<Refusal> {
    let uniform = &linked.interface.uniforms[location.uniform];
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
