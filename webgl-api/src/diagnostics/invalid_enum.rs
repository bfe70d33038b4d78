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
        "{argument} is {}, which needs the extension {extension}; call get_extension first",
        value.in_extension()
    )]
    NeedsExtension {
        argument: &'static str,
        value: Named,
        extension: &'static str,
    },
    #[error(
        "{argument} is {value}, which needs WebGL 2; call get_context2 in place of get_context"
    )]
    NeedsWebgl2 {
        argument: &'static str,
        value: Named,
    },
    #[error("{argument} is {}, from an extension that WebGL 2 does not have", value.in_extension())]
    NotInWebgl2 {
        argument: &'static str,
        value: Named,
    },
    #[error("a picture cannot be converted to {format} and {ty}")]
    PictureFormat { format: Named, ty: Named },
    #[error("internalformat is {0}; it must be a sized format, such as RGBA8")]
    UnsizedFormat(Named),
}
