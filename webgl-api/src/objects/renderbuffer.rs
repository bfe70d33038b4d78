//! The state of a renderbuffer.

use std::cell::Cell;

use super::{Kind, Object};
use crate::{
    GLenum,
    diagnostics::Failure,
    driver::{Driver, ResourceKind},
    formats::StorageFormat,
};

/// What `renderbuffer_storage` made.
#[derive(Clone, Copy)]
pub(crate) struct RenderbufferImage {
    /// As the caller named it.
    pub internal_format: GLenum,
    pub format: &'static StorageFormat,
    pub size: (u32, u32),
    pub samples: u32,
}

#[derive(Default)]
pub(crate) struct Renderbuffer {
    image: Cell<Option<RenderbufferImage>>,
    /// New storage is cleared when a framebuffer first uses it.
    initialized: Cell<bool>,
}

impl Kind for Renderbuffer {
    const NOUN: &'static str = "renderbuffer";
    const RESOURCE: Option<ResourceKind> = Some(ResourceKind::Renderbuffer);
}

impl Object<Renderbuffer> {
    pub fn image(&self) -> Option<RenderbufferImage> {
        self.image.get()
    }

    /// Gives it new storage, which is empty if that fails.
    pub fn define(&self, driver: &dyn Driver, image: RenderbufferImage) -> Result<(), Failure> {
        let outcome =
            driver.renderbuffer_storage(self.name(), image.format, image.size, image.samples);
        let size = outcome.map_or((0, 0), |()| image.size);
        self.image.set(Some(RenderbufferImage { size, ..image }));
        self.initialized.set(false);
        self.note_redefined();
        outcome
    }

    /// Notes that it is being written, and says whether it ever had been.
    pub(super) fn mark_initialized(&self) -> bool {
        self.initialized.replace(true)
    }
}
