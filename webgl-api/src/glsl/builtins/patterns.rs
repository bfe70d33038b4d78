//! The generic types in the signatures of built-in functions.

use crate::glsl::sampler::{Sampler, Shape};
use crate::glsl::types::{Base, Scalar, Type};

/// A type in a signature. The generic ones in one signature agree on their sizes.
#[derive(Clone, Copy, Debug)]
pub enum Pattern {
    Exactly(Base),
    /// A scalar or a vector.
    Gen(Scalar),
    Vector(Scalar),
    /// With a column for each component of a `Vector`.
    Matrix,
    Square,
    Transposed,
    /// One column of a `Matrix`.
    Column,
    /// Any sampler that passes the test. The patterns below depend on it.
    Sampler(fn(Sampler) -> bool),
    Coordinates,
    TexelPosition,
    Gradient,
    TexelOffset,
    Texel,
    TextureSize,
}

/// What the generic types of a signature stand for in one call.
#[derive(Clone, Copy, Default)]
pub struct Generics {
    size: Option<u8>,
    rows: Option<u8>,
    sampler: Option<Sampler>,
}

impl Generics {
    /// `None` if the arguments do not fit the parameters.
    pub fn of(parameters: &[Pattern], arguments: &[Type]) -> Option<Self> {
        let mut generics = Self::default();
        let fits = |(&pattern, argument): (&Pattern, &Type)| {
            generics.learn(pattern, argument.base);
            generics.apply(pattern).map(Type::of) == Some(*argument)
        };
        let all_fit =
            parameters.len() == arguments.len() && parameters.iter().zip(arguments).all(fits);
        all_fit.then_some(generics)
    }

    pub fn of_sampler(sampler: Sampler) -> Self {
        Self {
            sampler: Some(sampler),
            ..Self::default()
        }
    }

    fn learn(&mut self, pattern: Pattern, argument: Base) {
        match (pattern, argument) {
            (Pattern::Gen(_) | Pattern::Vector(_), Base::Vector(_, size)) => {
                self.size.get_or_insert(size);
            }
            (Pattern::Column, Base::Vector(_, rows)) => self.rows = Some(rows),
            (Pattern::Matrix | Pattern::Square, Base::Matrix(columns, rows)) => {
                self.size.get_or_insert(columns);
                self.rows.get_or_insert(rows);
            }
            (Pattern::Sampler(_), Base::Sampler(sampler)) => self.sampler = Some(sampler),
            _ => {}
        }
    }

    pub fn apply(self, pattern: Pattern) -> Option<Base> {
        use Scalar::{Float, Int};
        let several = |count: Option<u8>| count.filter(|&count| count > 1);
        let (size, rows, sampler) = (several(self.size), several(self.rows), self.sampler);
        Some(match pattern {
            Pattern::Exactly(base) => base,
            Pattern::Gen(scalar) => Base::Vector(scalar, self.size?),
            Pattern::Vector(scalar) => Base::Vector(scalar, size?),
            Pattern::Matrix => Base::Matrix(size?, rows?),
            Pattern::Square => Base::Matrix(size?, size?),
            Pattern::Transposed => Base::Matrix(rows?, size?),
            Pattern::Column => Base::Vector(Float, rows?),
            Pattern::Sampler(test) => Base::Sampler(sampler.filter(|&it| test(it))?),
            Pattern::Coordinates => Base::Vector(Float, sampler?.coordinates()),
            Pattern::TexelPosition => Base::Vector(Int, sampler?.coordinates()),
            Pattern::Gradient => Base::Vector(Float, sampler?.dimensions()),
            Pattern::TexelOffset => Base::Vector(Int, sampler?.dimensions()),
            Pattern::Texel if sampler?.is_shadow() => Type::FLOAT.base,
            Pattern::Texel => Base::Vector(sampler?.texel, 4),
            Pattern::TextureSize => match sampler?.shape {
                Shape::Flat | Shape::Cube => Base::Vector(Int, 2),
                Shape::Volume | Shape::Layers => Base::Vector(Int, 3),
            },
        })
    }

    /// A type as the specification writes it. `None` if this is the wrong sampler for it.
    pub fn spell(self, pattern: Pattern) -> Option<&'static str> {
        Some(match pattern {
            Pattern::Gen(Scalar::Float) => "genType",
            Pattern::Gen(Scalar::Int) => "genIType",
            Pattern::Gen(Scalar::UInt) => "genUType",
            Pattern::Gen(Scalar::Bool) => "genBType",
            Pattern::Vector(Scalar::Float) | Pattern::Column => "vec",
            Pattern::Vector(Scalar::Int) => "ivec",
            Pattern::Vector(Scalar::UInt) => "uvec",
            Pattern::Vector(Scalar::Bool) => "bvec",
            Pattern::Matrix | Pattern::Square | Pattern::Transposed => "mat",
            _ => self.apply(pattern)?.keyword(),
        })
    }
}

pub const FLOAT: Pattern = Pattern::Exactly(Type::FLOAT.base);
pub const INT: Pattern = Pattern::Exactly(Type::INT.base);
pub const UINT: Pattern = Pattern::Exactly(Type::UINT.base);
pub const BOOL: Pattern = Pattern::Exactly(Type::BOOL.base);
pub const VEC2: Pattern = Pattern::Exactly(Base::Vector(Scalar::Float, 2));
pub const VEC3: Pattern = Pattern::Exactly(Base::Vector(Scalar::Float, 3));
pub const VEC4: Pattern = Pattern::Exactly(Base::Vector(Scalar::Float, 4));
pub const GEN: Pattern = Pattern::Gen(Scalar::Float);
pub const IGEN: Pattern = Pattern::Gen(Scalar::Int);
pub const UGEN: Pattern = Pattern::Gen(Scalar::UInt);
pub const BGEN: Pattern = Pattern::Gen(Scalar::Bool);
pub const VEC: Pattern = Pattern::Vector(Scalar::Float);
pub const IVEC: Pattern = Pattern::Vector(Scalar::Int);
pub const UVEC: Pattern = Pattern::Vector(Scalar::UInt);
pub const BVEC: Pattern = Pattern::Vector(Scalar::Bool);
