//! The causes of `INVALID_ENUM`.

use crate::gl::Named;

/// A constant that the argument does not accept.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant and fields")]
pub enum InvalidEnum {
    #[error("{argument} is {value}; it must be {expected}")]
    Unexpected {
        argument: &'static str,
        value: Named,
        expected: &'static str,
    },
    #[error(
        "{argument} is {value}, which needs the extension {extension}; call get_extension first"
    )]
    NeedsExtension {
        argument: &'static str,
        value: Named,
        extension: &'static str,
    },
}
