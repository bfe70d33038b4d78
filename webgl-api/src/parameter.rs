//! The answer to a query, whose type depends on what was asked.

use std::{fmt, ops::Not};

use crate::{
    Int, WebGlBuffer, WebGlFramebuffer, WebGlProgram, WebGlQuery, WebGlRenderbuffer, WebGlSampler,
    WebGlTexture, WebGlTimerQuery, WebGlTransformFeedback, WebGlVertexArrayObject,
    arguments::SealedInt,
};

/// What `get_parameter` and the other queries return: JavaScript's `any`.
///
/// `!value` is true where JavaScript's `!` is, and `==` compares with a number, `bool` or string,
/// so `if !gl.get_shader_parameter(&shader, gl::COMPILE_STATUS)` reads as it does in a tutorial.
/// `&value` may be passed where a call takes an integer.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Parameter {
    /// `null`: nothing is bound, the query was invalid, or the context is lost.
    #[default]
    Null,
    /// A `GLboolean`.
    Bool(bool),
    /// A `GLint`, `GLuint`, `GLenum` or time in nanoseconds.
    Int(i64),
    /// A `GLfloat`.
    Float(f32),
    /// A `DOMString`.
    String(String),
    /// A sequence of `GLboolean`.
    Bools(Vec<bool>),
    /// A sequence of `GLint`, `GLuint` or `GLenum`.
    IntList(Vec<i64>),
    /// An `Int32Array`.
    Ints(Vec<i32>),
    /// A `Uint32Array`.
    Uints(Vec<u32>),
    /// A `Float32Array`.
    Floats(Vec<f32>),
    /// A buffer; never a null handle.
    Buffer(WebGlBuffer),
    /// A framebuffer; never a null handle.
    Framebuffer(WebGlFramebuffer),
    /// A program; never a null handle.
    Program(WebGlProgram),
    /// A query; never a null handle.
    Query(WebGlQuery),
    /// A sampler; never a null handle.
    Sampler(WebGlSampler),
    /// A transform feedback object; never a null handle.
    TransformFeedback(WebGlTransformFeedback),
    /// A renderbuffer; never a null handle.
    Renderbuffer(WebGlRenderbuffer),
    /// A texture; never a null handle.
    Texture(WebGlTexture),
    /// A timer query; never a null handle.
    TimerQuery(WebGlTimerQuery),
    /// A vertex array; never a null handle.
    VertexArray(WebGlVertexArrayObject),
}

impl Parameter {
    /// Whether this is `null`.
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// Whether JavaScript's `if` would take this as true.
    pub fn is_true(&self) -> bool {
        match self {
            Self::Null => false,
            Self::Bool(value) => *value,
            Self::Int(value) => *value != 0,
            Self::Float(value) => *value != 0.0 && !value.is_nan(),
            Self::String(value) => !value.is_empty(),
            _ => true,
        }
    }

    /// The integer, if this is one.
    pub fn as_i64(&self) -> Option<i64> {
        match self {
            Self::Int(value) => Some(*value),
            _ => None,
        }
    }

    /// The integer, if this is one and it fits.
    pub fn as_i32(&self) -> Option<i32> {
        self.as_i64()?.try_into().ok()
    }

    /// The integer or constant, if this is one and it fits.
    pub fn as_u32(&self) -> Option<u32> {
        self.as_i64()?.try_into().ok()
    }

    /// The number, if this is one.
    pub fn as_f32(&self) -> Option<f32> {
        match self {
            Self::Float(value) => Some(*value),
            _ => self.as_i64().map(|value| value as f32),
        }
    }
}

macro_rules! borrowed {
    ($($variant:ident($owned:ty): $accessor:ident -> $ty:ty;)*) => {$(
        impl Parameter {
            #[doc = concat!("The contents, if this is [`Self::", stringify!($variant), "`].")]
            pub fn $accessor(&self) -> Option<&$ty> {
                match self {
                    Self::$variant(value) => Some(value),
                    _ => None,
                }
            }
        }

        impl From<&$ty> for Parameter {
            fn from(value: &$ty) -> Self {
                Self::$variant(<$owned>::from(value))
            }
        }
    )*};
}
borrowed! {
    String(String): as_str -> str;
    Bools(Vec<bool>): as_bools -> [bool];
    IntList(Vec<i64>): as_int_list -> [i64];
    Ints(Vec<i32>): as_ints -> [i32];
    Uints(Vec<u32>): as_uints -> [u32];
    Floats(Vec<f32>): as_floats -> [f32];
}

macro_rules! handles {
    ($($variant:ident($handle:ty): $accessor:ident;)*) => {$(
        impl Parameter {
            #[doc = concat!("The handle if this is [`Self::", stringify!($variant), "`], or else a null one.")]
            pub fn $accessor(self) -> $handle {
                match self {
                    Self::$variant(handle) => handle,
                    _ => <$handle>::default(),
                }
            }
        }

        impl From<$handle> for Parameter {
            fn from(handle: $handle) -> Self {
                if handle.is_null() { Self::Null } else { Self::$variant(handle) }
            }
        }

        impl PartialEq<$handle> for Parameter {
            fn eq(&self, other: &$handle) -> bool {
                match self {
                    Self::$variant(handle) => handle == other,
                    _ => self.is_null() && other.is_null(),
                }
            }
        }
    )*};
}
handles! {
    Buffer(WebGlBuffer): into_buffer;
    Framebuffer(WebGlFramebuffer): into_framebuffer;
    Program(WebGlProgram): into_program;
    Query(WebGlQuery): into_query;
    Sampler(WebGlSampler): into_sampler;
    TransformFeedback(WebGlTransformFeedback): into_transform_feedback;
    Renderbuffer(WebGlRenderbuffer): into_renderbuffer;
    Texture(WebGlTexture): into_texture;
    TimerQuery(WebGlTimerQuery): into_timer_query;
    VertexArray(WebGlVertexArrayObject): into_vertex_array;
}

macro_rules! scalars {
    ($($ty:ty => $variant:ident, |$this:ident, $other:ident| $equal:expr;)*) => {$(
        impl From<$ty> for Parameter {
            fn from(value: $ty) -> Self {
                Self::$variant(value.into())
            }
        }

        impl PartialEq<$ty> for Parameter {
            fn eq(&self, other: &$ty) -> bool {
                let ($this, $other) = (self, *other);
                $equal
            }
        }
    )*};
}
scalars! {
    bool => Bool, |this, other| *this == Self::Bool(other);
    i32 => Int, |this, other| this.as_i32() == Some(other);
    u32 => Int, |this, other| this.as_u32() == Some(other);
    f32 => Float, |this, other| this.as_f32() == Some(other);
}

impl PartialEq<&str> for Parameter {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == Some(*other)
    }
}

impl SealedInt for &Parameter {}
/// As in JavaScript, what is not a number or `true` counts as 0.
impl Int for &Parameter {
    fn to_i64(self) -> i64 {
        match *self {
            Parameter::Int(value) => value,
            Parameter::Float(value) => value as i64,
            Parameter::Bool(value) => value.into(),
            _ => 0,
        }
    }
}

impl Not for Parameter {
    type Output = bool;

    fn not(self) -> bool {
        !self.is_true()
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(value) => value.fmt(f),
            Self::Int(value) => value.fmt(f),
            Self::Float(value) => value.fmt(f),
            Self::String(value) => value.fmt(f),
            Self::Bools(values) => write!(f, "{values:?}"),
            Self::IntList(values) => write!(f, "{values:?}"),
            Self::Ints(values) => write!(f, "{values:?}"),
            Self::Uints(values) => write!(f, "{values:?}"),
            Self::Floats(values) => write!(f, "{values:?}"),
            handle => write!(f, "{handle:?}"),
        }
    }
}
