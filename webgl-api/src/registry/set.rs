//! The extensions that a driver backs, or that a context has enabled.

use super::ExtensionId;
use crate::{
    diagnostics::{InvalidEnum, Result, ensure},
    gl::{GLenum, Named},
};

/// Some of the extensions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExtensionSet(u64);

impl ExtensionSet {
    /// Whether `extension` is one of them.
    #[inline]
    pub fn contains(self, extension: ExtensionId) -> bool {
        self.0 >> extension as u32 & 1 != 0
    }

    pub(crate) fn insert(&mut self, extension: ExtensionId) {
        self.0 |= 1 << extension as u32;
    }

    /// Takes `extension` out.
    pub fn remove(&mut self, extension: ExtensionId) {
        self.0 &= !(1 << extension as u32);
    }

    /// Checks that the extension that adds this constant is one of them.
    #[inline]
    pub(crate) fn require(
        self,
        extension: ExtensionId,
        argument: &'static str,
        value: GLenum,
    ) -> Result {
        ensure!(
            self.contains(extension),
            InvalidEnum::NeedsExtension {
                argument,
                value: Named(value),
                extension: extension.name()
            }
        );
        Ok(())
    }
}

impl FromIterator<ExtensionId> for ExtensionSet {
    fn from_iter<I: IntoIterator<Item = ExtensionId>>(extensions: I) -> Self {
        Self(
            extensions
                .into_iter()
                .fold(0, |bits, extension| bits | 1 << extension as u32),
        )
    }
}
