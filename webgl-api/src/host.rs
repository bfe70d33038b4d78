//! What a context needs of its canvas, so that only the canvas knows of the other.

use std::{cell::Cell, fmt, time::Instant};

use crate::{ContextAttributes, driver::Platform, registry::Version};

/// Where a context is on the way from lost to restored.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Loss {
    /// Not lost, or lost for good.
    #[default]
    Settled,
    /// The lost event has yet to be handled.
    Unreported { on_purpose: bool },
    /// Waiting for `restore_context`.
    Restorable,
    /// To be restored when events are next dispatched.
    Restoring,
    /// As `Restoring`, after an attempt that failed at this time. A GPU that has been reset may
    /// give no contexts for some seconds.
    Retrying(Instant),
}

/// What lasts through every life of a canvas's context.
#[derive(Default)]
pub(crate) struct Host {
    /// `None` for a default value, which never has a context.
    pub platform: Option<Box<dyn Platform>>,
    pub size: Cell<(u32, u32)>,
    pub client_size: Cell<Option<(u32, u32)>>,
    /// Whether images are on their way, so that a texture without one is no mistake.
    pub loading: Cell<bool>,
    /// Set by the first successful `get_context`.
    pub requested: Cell<Option<(Version, ContextAttributes)>>,
    pub loss: Cell<Loss>,
}

impl fmt::Debug for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = self.size.get();
        write!(f, "Canvas({width}x{height})")
    }
}
