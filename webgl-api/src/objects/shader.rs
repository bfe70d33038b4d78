//! The state of a shader. The driver sees it only when a program is linked.

use std::cell::RefCell;

use super::Kind;
use crate::{GLenum, driver::ResourceKind, glsl};

#[derive(Default)]
pub(crate) struct Shader {
    pub ty: GLenum,
    pub source: RefCell<String>,
    /// The result of the last compilation, if it succeeded.
    pub compiled: RefCell<Option<glsl::Shader>>,
    pub info_log: RefCell<String>,
}

impl Kind for Shader {
    const NOUN: &'static str = "shader";
    const RESOURCE: Option<ResourceKind> = None;

    fn release(&self) {
        self.source.take();
        self.compiled.take();
    }
}
