//! An operation, as a list of facts.

use std::borrow::Cow;
use std::rc::Rc;

use webgl_native::GLenum;

use super::{Image, Shader, Stream};
use crate::compare::history::{Cause, Key};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Draw,
    /// Of one attachment point, so `clear` may make several.
    Clear(GLenum),
    Blit,
    /// From a framebuffer to a texture or a buffer.
    Copy,
}

impl Kind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Draw => "draw",
            Self::Clear(_) => "clear",
            Self::Blit => "blit",
            Self::Copy => "copy",
        }
    }

    /// What comes before the name of its call, in a message.
    pub fn done_by(self) -> &'static str {
        match self {
            Self::Draw => "drawn by",
            Self::Clear(_) => "cleared by",
            Self::Blit | Self::Copy => "copied by",
        }
    }

    pub fn is_clear(self) -> bool {
        matches!(self, Self::Clear(_))
    }
}

pub struct Operation {
    pub kind: Kind,
    /// Tells it from the others in its context.
    pub serial: usize,
    /// Such as "draw 2 of frame 1".
    pub title: Rc<str>,
    pub frame: usize,
    /// Its index in the recording.
    pub call: usize,
    /// Whether it changes the canvas, and nothing else.
    pub is_for_canvas: bool,
    /// Whether it is a clear that leaves nothing of what was there.
    pub wipes: bool,
    /// Causes come before what follows from them. A fact that cannot matter is left out.
    pub facts: Vec<Fact>,
}

/// What a context has done in a frame.
#[derive(Default, Clone)]
pub struct Work {
    pub operations: Vec<Rc<Operation>>,
    pub idle: Vec<Idle>,
}

/// A call that would have been an operation, but did nothing.
#[derive(Clone)]
pub struct Idle {
    pub kind: Kind,
    pub call: usize,
    pub why: String,
    /// What it would have seen, if it is a draw that got so far.
    pub facts: Rc<[Fact]>,
}

/// The facts of two operations correspond if they have the same name and their owners do.
pub struct Fact {
    pub name: Cow<'static, str>,
    pub owner: Option<Rc<Owner>>,
    pub value: Value,
    pub key: Key,
}

/// A texture, block or attachment that several facts are about.
pub struct Owner {
    /// What is the same on both sides, such as the name of the sampler.
    pub name: String,
    /// What to call it, such as "the texture on unit 0".
    pub words: String,
    /// The unit, if it is a texture.
    pub unit: Option<u32>,
    /// What chose it.
    pub causes: Vec<Cause>,
}

pub enum Value {
    Bool(bool),
    /// A test that is on, but has no buffer to work with.
    Moot(&'static str),
    Constant(GLenum),
    Text(Cow<'static, str>),
    /// Compared exactly.
    Integers(Vec<f64>),
    /// A number or a vector.
    Floats(Vec<f64>),
    /// Column by column, with the number of rows.
    Matrix(Vec<f64>, usize),
    Shader(Rc<Shader>),
    Stream(Box<Stream>),
    Image(Option<Rc<Image>>),
}

impl Value {
    pub fn integer(value: impl Into<i64>) -> Self {
        Self::Integers(vec![value.into() as f64])
    }

    pub fn integers(values: &[i64]) -> Self {
        Self::Integers(values.iter().map(|&it| it as f64).collect())
    }

    pub fn text(text: impl Into<Cow<'static, str>>) -> Self {
        Self::Text(text.into())
    }
}

impl Fact {
    pub fn new(name: impl Into<Cow<'static, str>>, value: Value, key: Key) -> Self {
        Self {
            name: name.into(),
            owner: None,
            value,
            key,
        }
    }

    pub fn of(self, owner: &Rc<Owner>) -> Self {
        Self {
            owner: Some(owner.clone()),
            ..self
        }
    }

    pub fn corresponds_to(&self, other: &Self) -> bool {
        self.name == other.name && self.owner_name() == other.owner_name()
    }

    pub fn owner_name(&self) -> Option<&str> {
        Some(&self.owner.as_ref()?.name)
    }
}

impl Owner {
    pub fn new(words: String, causes: Vec<Cause>) -> Rc<Self> {
        Rc::new(Self {
            name: words.clone(),
            words,
            unit: None,
            causes,
        })
    }
}
