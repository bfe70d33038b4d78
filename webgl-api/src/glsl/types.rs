//! The types of GLSL ES.

pub use super::scalar::Scalar;

use super::environment::Version;
use super::sampler::Sampler;
use super::source::Offset;

/// The place of a [`Struct`] among those of its shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StructId(pub u32);

/// A type that is not an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Base {
    Void,
    /// A scalar is a vector of one.
    Vector(Scalar, u8),
    /// Columns, and rows.
    Matrix(u8, u8),
    Sampler(Sampler),
    Struct(StructId),
}

impl Base {
    pub fn from_keyword(word: &str, version: Version) -> Option<Self> {
        let is_es300 = version == Version::Es300;
        Some(match word.as_bytes() {
            b"void" => Self::Void,
            b"float" => Self::Vector(Scalar::Float, 1),
            b"int" => Self::Vector(Scalar::Int, 1),
            b"uint" if is_es300 => Self::Vector(Scalar::UInt, 1),
            b"bool" => Self::Vector(Scalar::Bool, 1),
            b"sampler2D" => Self::Sampler(Sampler::FLAT),
            b"samplerCube" => Self::Sampler(Sampler::CUBE),
            [family @ .., digit @ b'2'..=b'4'] => match (family, digit - b'0') {
                (b"vec", size) => Self::Vector(Scalar::Float, size),
                (b"ivec", size) => Self::Vector(Scalar::Int, size),
                (b"uvec", size) if is_es300 => Self::Vector(Scalar::UInt, size),
                (b"bvec", size) => Self::Vector(Scalar::Bool, size),
                (b"mat", size) => Self::Matrix(size, size),
                ([b'm', b'a', b't', columns @ b'2'..=b'4', b'x'], rows) if is_es300 => {
                    Self::Matrix(columns - b'0', rows)
                }
                _ => return None,
            },
            _ if is_es300 => Self::Sampler(Sampler::from_keyword(word)?),
            _ => return None,
        })
    }

    pub fn keyword(self) -> &'static str {
        let (family, size) = match self {
            Self::Void => return "void",
            Self::Sampler(sampler) => return sampler.keyword(),
            Self::Struct(_) => return "struct",
            Self::Vector(Scalar::Float, size) => (["float", "vec2", "vec3", "vec4"], size),
            Self::Vector(Scalar::Int, size) => (["int", "ivec2", "ivec3", "ivec4"], size),
            Self::Vector(Scalar::UInt, size) => (["uint", "uvec2", "uvec3", "uvec4"], size),
            Self::Vector(Scalar::Bool, size) => (["bool", "bvec2", "bvec3", "bvec4"], size),
            Self::Matrix(2, rows) => (["", "mat2", "mat2x3", "mat2x4"], rows),
            Self::Matrix(3, rows) => (["", "mat3x2", "mat3", "mat3x4"], rows),
            Self::Matrix(_, rows) => (["", "mat4x2", "mat4x3", "mat4"], rows),
        };
        family[usize::from(size) - 1]
    }

    /// What a scalar, vector or matrix is made of.
    pub fn scalar(self) -> Option<Scalar> {
        match self {
            Self::Vector(scalar, _) => Some(scalar),
            Self::Matrix(..) => Some(Scalar::Float),
            _ => None,
        }
    }

    pub fn is_sampler(self) -> bool {
        matches!(self, Self::Sampler(_))
    }

    /// The type whose `precision` statement covers this one, if it has a precision at all.
    pub fn precision_class(self) -> Option<Self> {
        match self.scalar() {
            Some(Scalar::Bool) => None,
            Some(Scalar::UInt) => Some(Type::INT.base),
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
    pub const UINT: Self = Self::vector(Scalar::UInt, 1);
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
            (None, Base::Matrix(columns, rows)) => {
                Some((Self::vector(Scalar::Float, rows), columns.into()))
            }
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
    /// The members of a uniform block.
    Block(String),
}

#[derive(Clone, Debug)]
pub struct Field {
    pub declared: Declared,
    /// The scalars in the fields before it.
    pub start: u32,
    /// Whether its matrices are stored by rows. Only a member of a block has a say.
    pub is_row_major: bool,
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
