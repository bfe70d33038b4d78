//! The state of a renderbuffer.

use std::cell::Cell;

use super::Kind;
use crate::{driver::ResourceKind, pixels::RenderbufferFormat};

#[derive(Default)]
pub(crate) struct Renderbuffer {
    pub has_been_bound: Cell<bool>,
    pub format: Cell<Option<&'static RenderbufferFormat>>,
    pub size: Cell<(u32, u32)>,
    /// New storage is cleared when a framebuffer first uses it.
    pub initialized: Cell<bool>,
}

impl Kind for Renderbuffer {
    const NOUN: &'static str = "renderbuffer";
    const RESOURCE: Option<ResourceKind> = Some(ResourceKind::Renderbuffer);
}
