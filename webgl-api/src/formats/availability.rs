//! What a context needs before it may use a row of a table.

use crate::{
    GLenum,
    diagnostics::Result,
    registry::{ExtensionId, ExtensionSet},
};

/// When something can be done with a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Availability {
    Always,
    With(ExtensionId),
    Never,
}
use Availability::{Always, Never, With};

impl Availability {
    pub fn holds(self, enabled: ExtensionSet) -> bool {
        match self {
            Always => true,
            With(extension) => enabled.contains(extension),
            Never => false,
        }
    }

    /// Checks that a constant with this availability may be given for `argument`.
    pub fn require(self, enabled: ExtensionSet, argument: &'static str, value: GLenum) -> Result {
        match self {
            With(extension) => enabled.require(extension, argument, value),
            _ => Ok(()),
        }
    }
}
