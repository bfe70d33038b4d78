//! What went wrong, as typed values that explain themselves.
//!
//! Validation returns an [`Error`]. A legal call with a surprising result gives a [`Warning`].
//! Both go to [`log`], with the caller's file and line, under the target `webgl`, or to
//! standard error while there is no logger.

mod console;
mod failure;
mod incomplete;
mod invalid_operation;
mod invalid_value;
mod output;
mod warning;

pub(crate) use console::Console;
pub use failure::Failure;
pub use incomplete::{IncompleteFramebuffer, IncompleteTexture};
pub use invalid_operation::InvalidOperation;
pub use invalid_value::InvalidValue;
pub(crate) use output::is_wanted;
pub use output::{report, use_stderr};
pub use warning::Warning;

use crate::gl::{self, GLenum, Named};

/// The error is boxed so that a call that succeeds returns in registers.
pub(crate) type Result<T = ()> = std::result::Result<T, Box<Error>>;

macro_rules! boxed_from {
    ($($cause:ty),*) => {$(
        impl From<$cause> for Box<Error> {
            #[cold]
            #[inline(never)]
            fn from(cause: $cause) -> Self {
                Box::new(cause.into())
            }
        }
    )*};
}
boxed_from!(
    InvalidEnum,
    InvalidValue,
    InvalidOperation,
    IncompleteFramebuffer,
    Failure
);

/// Why a call was refused. There is one variant for each code that `get_error` can return.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    /// `INVALID_ENUM`
    #[error(transparent)]
    InvalidEnum(#[from] InvalidEnum),
    /// `INVALID_VALUE`
    #[error(transparent)]
    InvalidValue(#[from] InvalidValue),
    /// `INVALID_OPERATION`
    #[error(transparent)]
    InvalidOperation(#[from] InvalidOperation),
    /// `INVALID_FRAMEBUFFER_OPERATION`
    #[error("the bound framebuffer is incomplete: {0}")]
    InvalidFramebufferOperation(#[from] IncompleteFramebuffer),
    /// `OUT_OF_MEMORY`
    #[error("there is not enough memory")]
    OutOfMemory,
    /// `CONTEXT_LOST_WEBGL`
    #[error("the context is lost; calls do nothing until it is restored")]
    ContextLost,
}

impl Error {
    /// The code that `get_error` returns for this error.
    pub fn code(&self) -> GLenum {
        match self {
            Self::InvalidEnum(_) => gl::INVALID_ENUM,
            Self::InvalidValue(_) => gl::INVALID_VALUE,
            Self::InvalidOperation(_) => gl::INVALID_OPERATION,
            Self::InvalidFramebufferOperation(_) => gl::INVALID_FRAMEBUFFER_OPERATION,
            Self::OutOfMemory => gl::OUT_OF_MEMORY,
            Self::ContextLost => gl::CONTEXT_LOST_WEBGL,
        }
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::OutOfMemory => Self::OutOfMemory,
            Failure::Refused(code) => InvalidOperation::DriverRefused(Named(code)).into(),
            Failure::ContextLost => Self::ContextLost,
        }
    }
}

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

/// The error for a constant that is not one of those `expected`.
#[cold]
pub(crate) fn bad_enum(
    argument: &'static str,
    value: GLenum,
    expected: &'static str,
) -> Box<Error> {
    InvalidEnum::Unexpected {
        argument,
        value: Named(value),
        expected,
    }
    .into()
}

/// Checks that the variable holds one of the constants, and names them all if it does not.
macro_rules! one_of {
    ($value:ident: $first:ident $(| $other:ident)*) => {
        match $value {
            $crate::gl::$first $(| $crate::gl::$other)* => Ok(()),
            _ => Err($crate::diagnostics::bad_enum(
                stringify!($value),
                $value,
                concat!(stringify!($first) $(, " or ", stringify!($other))*),
            )),
        }
    };
}
pub(crate) use one_of;

/// Returns the error unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $error:expr $(,)?) => {
        let holds: bool = $condition;
        if !holds {
            std::hint::cold_path();
            return Err($error.into());
        }
    };
}
pub(crate) use ensure;
