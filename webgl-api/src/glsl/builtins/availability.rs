//! Which shaders can see a built-in.

use crate::glsl::extensions::Extension;
use crate::glsl::{Extensions, Stage};

#[derive(Clone, Copy, Debug)]
pub struct Availability {
    pub stage: Option<Stage>,
    pub extension: Option<Extension>,
}

impl Availability {
    pub(super) const EVERYWHERE: Self = Self {
        stage: None,
        extension: None,
    };
    pub(super) const VERTEX: Self = Self {
        stage: Some(Stage::Vertex),
        extension: None,
    };
    pub(super) const FRAGMENT: Self = Self {
        stage: Some(Stage::Fragment),
        extension: None,
    };

    pub(super) const fn with(self, extension: Extension) -> Self {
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
