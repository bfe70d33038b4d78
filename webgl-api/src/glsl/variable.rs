//! A variable, and its qualifiers.

use super::builtins::BuiltinVariable;
use super::ids::ExpressionId;
use super::types::Declared;

#[derive(Clone, Debug)]
pub struct Variable {
    pub declared: Declared,
    pub storage: Storage,
    pub initializer: Option<ExpressionId>,
    pub invariant: bool,
    pub interpolation: Interpolation,
    pub sampling: Sampling,
    /// From `layout(location = ...)`.
    pub location: Option<u32>,
    /// Whether it has `layout(index = 1)`.
    pub is_secondary: bool,
    /// How many expressions may change it.
    pub writes: u32,
    /// How many expressions name it. The specification's "static use" is one or more.
    pub mentions: u32,
    /// Whether code that is not dead names it.
    pub active: bool,
    /// Whether `main` is sure to assign all of it before anything reads it.
    pub assigned_first: bool,
}

impl Variable {
    pub fn new(declared: Declared, storage: Storage) -> Self {
        Self {
            declared,
            storage,
            initializer: None,
            invariant: false,
            interpolation: Interpolation::Smooth,
            sampling: Sampling::Center,
            location: None,
            is_secondary: false,
            writes: 0,
            mentions: 0,
            active: false,
            assigned_first: false,
        }
    }

    /// Whether its declaration can be left out.
    pub fn is_unused(&self) -> bool {
        !self.active && self.initializer.is_none()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Const,
    Global,
    Local,
    /// `below` is set if the index is known to stay in `0..below`.
    LoopIndex {
        below: Option<u32>,
    },
    Parameter(Passing),
    Attribute,
    Uniform,
    /// An instance of a uniform block. It has no name if its members are used by theirs.
    Block,
    Varying,
    /// An `out` variable of a fragment shader.
    Output,
    Builtin(BuiltinVariable),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    In,
    ConstIn,
    Out,
    InOut,
}

impl Passing {
    pub fn writes(self) -> bool {
        matches!(self, Self::Out | Self::InOut)
    }
}

/// How a varying changes across a primitive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Interpolation {
    #[default]
    Smooth,
    Flat,
    NoPerspective,
}

impl Interpolation {
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Smooth => "smooth",
            Self::Flat => "flat",
            Self::NoPerspective => "noperspective",
        }
    }
}

/// Where in a pixel a varying is taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sampling {
    #[default]
    Center,
    Centroid,
    Sample,
}
