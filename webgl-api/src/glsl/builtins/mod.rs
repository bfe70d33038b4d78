//! The functions, variables and constants that the language and its extensions declare.

mod functions;
mod variables;

pub use functions::BuiltinFunction;
pub use variables::{BuiltinVariable, DEPTH_RANGE_TYPE, builtin_constant};

use super::environment::Extension;
use super::{Extensions, Stage};

/// Which shaders can see a built-in.
#[derive(Clone, Copy, Debug)]
pub struct Availability {
    pub stage: Option<Stage>,
    pub extension: Option<Extension>,
}

impl Availability {
    const EVERYWHERE: Self = Self {
        stage: None,
        extension: None,
    };
    const VERTEX: Self = Self {
        stage: Some(Stage::Vertex),
        extension: None,
    };
    const FRAGMENT: Self = Self {
        stage: Some(Stage::Fragment),
        extension: None,
    };

    const fn with(self, extension: Extension) -> Self {
        Self {
            extension: Some(extension),
            ..self
        }
    }

    pub fn includes(self, stage: Stage, extensions: Extensions) -> bool {
        self.stage.is_none_or(|only| only == stage)
            && self.extension.is_none_or(|only| extensions.contains(only))
    }
}
