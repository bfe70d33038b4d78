//! A built-in function: its overloads, and its value for constant arguments.

use super::Availability;
use super::patterns::{GEN, Generics, Pattern};
use crate::glsl::sampler::Sampler;
use crate::glsl::types::{Base, Type};

pub type Overloads = &'static [&'static [Pattern]];

pub const ONE: Overloads = &[&[GEN]];

#[derive(Debug)]
pub struct BuiltinFunction {
    pub name: &'static str,
    pub availability: Availability,
    returns: Pattern,
    overloads: Overloads,
    evaluate: Evaluate,
}

#[derive(Clone, Copy, Debug)]
pub enum Evaluate {
    /// Each component comes from the same component of each argument. A scalar serves for all.
    Components(fn(&[f64]) -> f64),
    Vectors(fn(&[&[f64]]) -> Vec<f64>),
    /// Takes the columns of a matrix.
    Columns(fn(&[&[f64]]) -> Vec<f64>),
    /// Never constant. Holds the function's name in GLSL ES 3.00 and GLSL 3.30.
    Texture(&'static str),
    /// Its last parameter is `out`.
    Writes,
    /// Its first argument is an input of the shader.
    Interpolates,
}

pub const fn row(
    name: &'static str,
    returns: Pattern,
    overloads: Overloads,
    evaluate: Evaluate,
) -> BuiltinFunction {
    BuiltinFunction {
        name,
        availability: Availability::EVERYWHERE,
        returns,
        overloads,
        evaluate,
    }
}

/// A function of floats that works on each component.
pub const fn each(
    name: &'static str,
    overloads: Overloads,
    function: fn(&[f64]) -> f64,
) -> BuiltinFunction {
    row(name, GEN, overloads, Evaluate::Components(function))
}

/// Where GLSL leaves a result undefined, Chromium folds it to zero.
pub fn unless(is_undefined: bool, result: f64) -> f64 {
    if is_undefined { 0.0 } else { result }
}

impl BuiltinFunction {
    pub(super) const fn only(self, availability: Availability) -> Self {
        Self {
            availability,
            ..self
        }
    }

    /// The result of the overload that takes exactly these types.
    pub fn result(&self, arguments: &[Type]) -> Option<Type> {
        let mut overloads = self.overloads.iter();
        let generics = overloads.find_map(|parameters| Generics::of(parameters, arguments))?;
        generics.apply(self.returns).map(Type::of)
    }

    /// The overloads as the specification writes them, for the sampler that a call has given.
    pub fn signatures(&self, given: &[Type]) -> impl Iterator<Item = String> {
        let generics = Generics::of_sampler(match given.first().map(|ty| ty.base) {
            Some(Base::Sampler(sampler)) => sampler,
            _ => Sampler::FLAT,
        });
        self.overloads.iter().filter_map(move |patterns| {
            let names: Option<Vec<_>> = patterns.iter().map(|&it| generics.spell(it)).collect();
            Some(format!("{}({})", self.name, names?.join(", ")))
        })
    }

    pub fn is_texture_lookup(&self) -> bool {
        matches!(self.evaluate, Evaluate::Texture(_))
    }

    /// Whether its last parameter is `out`.
    pub fn writes(&self) -> bool {
        matches!(self.evaluate, Evaluate::Writes)
    }

    /// Whether its first argument must be an input of the shader.
    pub fn interpolates(&self) -> bool {
        matches!(self.evaluate, Evaluate::Interpolates)
    }

    /// Which argument is an offset in texels, and so must be constant.
    pub fn offset_position(&self) -> Option<usize> {
        let mut parameters = self.overloads[0].iter();
        parameters.position(|pattern| matches!(pattern, Pattern::TexelOffset))
    }

    /// The name in GLSL ES 3.00 and GLSL 3.30.
    pub fn modern_name(&self) -> &'static str {
        match self.evaluate {
            Evaluate::Texture(name) => name,
            _ => self.name,
        }
    }

    /// `first` is the type of the first argument.
    pub fn evaluate(&self, first: Type, arguments: &[&[f64]]) -> Option<Vec<f64>> {
        match self.evaluate {
            Evaluate::Components(function) => {
                let size = arguments.iter().map(|argument| argument.len()).max()?;
                let component = |index: usize| {
                    let each = arguments.iter().map(|value| value[index % value.len()]);
                    function(&each.collect::<Vec<_>>())
                };
                Some((0..size).map(component).collect())
            }
            Evaluate::Vectors(function) => Some(function(arguments)),
            Evaluate::Columns(function) => {
                let rows = arguments[0].len() / first.indexed()?.1 as usize;
                Some(function(&arguments[0].chunks(rows).collect::<Vec<_>>()))
            }
            Evaluate::Texture(_) | Evaluate::Writes | Evaluate::Interpolates => None,
        }
    }
}
