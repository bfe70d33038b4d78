//! The types of GLSL ES 1.00.

use super::source::Offset;

/// The place of a [`Struct`] among those of its shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StructId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Float,
    Int,
    Bool,
}

impl Scalar {
    /// Converts as a constructor does. Constants of every type are held as `f64`, which is exact
    /// for each `f32`, `i32` and `bool`.
    pub fn convert(self, value: f64) -> f64 {
        match self {
            Self::Float => f64::from(value as f32),
            // As in Chromium, what has no `int` becomes the lowest.
            Self::Int if value.is_nan() || value >= -f64::from(i32::MIN) => i32::MIN.into(),
            Self::Int => f64::from(value as i32),
            Self::Bool => f64::from(value != 0.0),
        }
    }
}

/// A type that is not an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Base {
    Void,
    /// A scalar is a vector of one.
    Vector(Scalar, u8),
    Matrix(u8),
    Sampler2D,
    SamplerCube,
    Struct(StructId),
}

impl Base {
    pub fn from_keyword(word: &str) -> Option<Self> {
        Some(match word.as_bytes() {
            b"void" => Self::Void,
            b"float" => Self::Vector(Scalar::Float, 1),
            b"int" => Self::Vector(Scalar::Int, 1),
            b"bool" => Self::Vector(Scalar::Bool, 1),
            b"sampler2D" => Self::Sampler2D,
            b"samplerCube" => Self::SamplerCube,
            [family @ .., digit @ b'2'..=b'4'] => match (family, digit - b'0') {
                (b"vec", size) => Self::Vector(Scalar::Float, size),
                (b"ivec", size) => Self::Vector(Scalar::Int, size),
                (b"bvec", size) => Self::Vector(Scalar::Bool, size),
                (b"mat", size) => Self::Matrix(size),
                _ => return None,
            },
            _ => return None,
        })
    }

    pub fn keyword(self) -> &'static str {
        let (family, size) = match self {
            Self::Void => return "void",
            Self::Sampler2D => return "sampler2D",
            Self::SamplerCube => return "samplerCube",
            Self::Struct(_) => return "struct",
            Self::Vector(Scalar::Float, size) => (["float", "vec2", "vec3", "vec4"], size),
            Self::Vector(Scalar::Int, size) => (["int", "ivec2", "ivec3", "ivec4"], size),
            Self::Vector(Scalar::Bool, size) => (["bool", "bvec2", "bvec3", "bvec4"], size),
            Self::Matrix(size) => (["float", "mat2", "mat3", "mat4"], size),
        };
        family[usize::from(size) - 1]
    }

    /// What a scalar, vector or matrix is made of.
    pub fn scalar(self) -> Option<Scalar> {
        match self {
            Self::Vector(scalar, _) => Some(scalar),
            Self::Matrix(_) => Some(Scalar::Float),
            _ => None,
        }
    }

    pub fn is_sampler(self) -> bool {
        matches!(self, Self::Sampler2D | Self::SamplerCube)
    }

    /// The type whose `precision` statement covers this one, if it has a precision at all.
    pub fn precision_class(self) -> Option<Self> {
        match self.scalar() {
            Some(Scalar::Bool) => None,
            Some(scalar) => Some(Self::Vector(scalar, 1)),
            None => self.is_sampler().then_some(self),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type {
    pub base: Base,
    /// The length, if this is an array.
    pub array: Option<u32>,
}

impl Type {
    pub const VOID: Self = Self::of(Base::Void);
    pub const FLOAT: Self = Self::vector(Scalar::Float, 1);
    pub const INT: Self = Self::vector(Scalar::Int, 1);
    pub const BOOL: Self = Self::vector(Scalar::Bool, 1);

    pub const fn of(base: Base) -> Self {
        Self { base, array: None }
    }

    pub const fn vector(scalar: Scalar, size: u8) -> Self {
        Self::of(Base::Vector(scalar, size))
    }

    /// The length of an array, or 1.
    pub fn elements(self) -> u32 {
        self.array.unwrap_or(1)
    }

    /// The base of a type that is not an array.
    pub fn plain(self) -> Option<Base> {
        self.array.is_none().then_some(self.base)
    }

    /// What a scalar, vector or matrix is made of. An array has no answer.
    pub fn scalar(self) -> Option<Scalar> {
        self.plain()?.scalar()
    }

    /// The type and number of the parts that `[]` chooses from.
    pub fn indexed(self) -> Option<(Self, u32)> {
        match (self.array, self.base) {
            (Some(length), base) => Some((Self::of(base), length)),
            (None, Base::Matrix(size)) => Some((Self::vector(Scalar::Float, size), size.into())),
            (None, Base::Vector(scalar, size @ 2..)) => {
                Some((Self::vector(scalar, 1), size.into()))
            }
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Precision {
    Low,
    Medium,
    High,
}

impl Precision {
    pub fn from_keyword(word: &str) -> Option<Self> {
        let mut all = [Self::Low, Self::Medium, Self::High].into_iter();
        all.find(|precision| precision.keyword() == word)
    }

    pub fn keyword(self) -> &'static str {
        match self {
            Self::Low => "lowp",
            Self::Medium => "mediump",
            Self::High => "highp",
        }
    }
}

/// A name with a type: a variable, a field, or a function with the type that it returns.
#[derive(Clone, Debug)]
pub struct Declared {
    pub name: String,
    pub offset: Offset,
    pub ty: Type,
    pub precision: Option<Precision>,
}

#[derive(Clone, Debug)]
pub struct Struct {
    pub name: StructName,
    pub fields: Vec<Field>,
    pub contents: Contents,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StructName {
    /// `gl_DepthRangeParameters`.
    DepthRange,
    Global(String),
    Local(String),
    Anonymous,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub declared: Declared,
    /// The scalars in the fields before it.
    pub start: u32,
}

/// What a type holds, at any depth.
#[derive(Clone, Copy, Debug, Default)]
pub struct Contents {
    /// A sampler counts as one.
    pub scalars: u64,
    pub samplers: u64,
    pub has_array: bool,
    pub struct_nesting: u32,
}
