//! The extensions that a driver backs, or that a context has enabled.

use super::{EXTENSIONS, ExtensionId, Version, ids::Scope};
use crate::{
    diagnostics::{InvalidEnum, Result, ensure},
    gl::{GLenum, Named},
};

/// WebGL 2 counts as one more extension.
const WEBGL2: u64 = 1 << 63;
const _: () = assert!(EXTENSIONS.len() < 64);

/// Some of the extensions. Those of a context also say which version of WebGL it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExtensionSet(u64);

impl ExtensionSet {
    /// Every extension.
    pub fn all() -> Self {
        EXTENSIONS.iter().map(|it| it.id).collect()
    }

    /// What a new context has.
    pub(crate) fn core(version: Version) -> Self {
        let promoted = EXTENSIONS.iter().filter(|it| it.scope == Scope::Promoted);
        match version {
            Version::Webgl1 => Self(0),
            Version::Webgl2 => Self(WEBGL2 | promoted.map(|it| it.id).collect::<Self>().0),
        }
    }

    #[inline]
    pub(crate) fn is_webgl2(self) -> bool {
        self.0 & WEBGL2 != 0
    }

    pub(crate) fn version(self) -> Version {
        if self.is_webgl2() {
            Version::Webgl2
        } else {
            Version::Webgl1
        }
    }

    /// Checks that a constant which WebGL 2 adds is given to a context of that version.
    #[inline]
    pub(crate) fn require_webgl2(self, argument: &'static str, value: GLenum) -> Result {
        let value = Named(value);
        ensure!(
            self.is_webgl2(),
            InvalidEnum::NeedsWebgl2 { argument, value }
        );
        Ok(())
    }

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
            self.lacking(extension, argument, Named(value))
        );
        Ok(())
    }

    #[cold]
    fn lacking(self, extension: ExtensionId, argument: &'static str, value: Named) -> InvalidEnum {
        match self.version() {
            version if extension.belongs_to(version) => {
                let extension = extension.name();
                InvalidEnum::NeedsExtension {
                    argument,
                    value,
                    extension,
                }
            }
            Version::Webgl1 => InvalidEnum::NeedsWebgl2 { argument, value },
            Version::Webgl2 => InvalidEnum::NotInWebgl2 { argument, value },
        }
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
