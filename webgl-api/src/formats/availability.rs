//! What a context needs before it may use a row of a table.

use crate::{
    GLenum,
    diagnostics::{InvalidEnum, Result},
    gl::Named,
    registry::{ExtensionId, ExtensionSet, Version},
};

/// When something can be done with a format.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Availability {
    Always,
    Never,
    Webgl1,
    Webgl2,
    With(ExtensionId),
    Any(&'static [Self]),
    All(&'static [Self]),
}
use Availability::{All, Always, Any, Never, Webgl1, Webgl2, With};

impl Availability {
    pub fn holds(self, enabled: ExtensionSet) -> bool {
        match self {
            Always => true,
            Never => false,
            Webgl1 => !enabled.is_webgl2(),
            Webgl2 => enabled.is_webgl2(),
            With(extension) => enabled.contains(extension),
            Any(choices) => choices.iter().any(|it| it.holds(enabled)),
            All(parts) => parts.iter().all(|it| it.holds(enabled)),
        }
    }

    /// Whether extensions could make it hold in a context of this version.
    pub fn is_possible(self, version: Version) -> bool {
        match self {
            With(extension) if extension.belongs_to(version) => true,
            Any(choices) => choices.iter().any(|it| it.is_possible(version)),
            All(parts) => parts.iter().all(|it| it.is_possible(version)),
            _ => self.holds(ExtensionSet::core(version)),
        }
    }

    /// An extension to enable, if it does not hold and could.
    pub fn missing_extension(self, enabled: ExtensionSet) -> Option<ExtensionId> {
        match self {
            _ if self.holds(enabled) || !self.is_possible(enabled.version()) => None,
            With(extension) => Some(extension),
            Any(parts) | All(parts) => parts.iter().find_map(|it| it.missing_extension(enabled)),
            _ => None,
        }
    }
}

/// Checks that a constant may be given for `argument`, which needs one of `choices` to hold. `None`
/// if there are none, so that the constant is wrong in every context.
pub(super) fn require_any(
    mut choices: impl Iterator<Item = Availability> + Clone,
    enabled: ExtensionSet,
    argument: &'static str,
    value: GLenum,
) -> Option<Result> {
    if choices.clone().any(|it| it.holds(enabled)) {
        return Some(Ok(()));
    }
    choices.clone().next()?;
    let missing = choices.find_map(|it| it.missing_extension(enabled));
    Some(match (missing, enabled.version()) {
        (Some(extension), _) => enabled.require(extension, argument, value),
        (None, Version::Webgl1) => enabled.require_webgl2(argument, value),
        (None, Version::Webgl2) => Err(InvalidEnum::NotInWebgl2 {
            argument,
            value: Named(value),
        }
        .into()),
    })
}
