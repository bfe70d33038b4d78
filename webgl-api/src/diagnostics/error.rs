//! Why a call was refused, and the flag that it sets.

use super::{Failure, IncompleteFramebuffer, InvalidEnum, InvalidOperation, InvalidValue, Subject};
use crate::gl::{self, GLenum, Named};

/// The error is boxed so that a call that succeeds returns in registers.
pub(crate) type Result<T = ()> = std::result::Result<T, Box<Refusal>>;

/// An error on its way to the console.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{error}")]
pub struct Refusal {
    /// What is wrong.
    pub error: Error,
    /// The object at fault, where the context's state would not tell.
    pub(crate) subject: Option<Subject>,
}

macro_rules! boxed_from {
    ($($cause:ty),*) => {$(
        impl From<$cause> for Box<Refusal> {
            #[cold]
            #[inline(never)]
            fn from(cause: $cause) -> Self {
                let (error, subject) = (cause.into(), None);
 Box::new(Refusal { error, subject })
            }
        }
    )*};
}
boxed_from!(
    Error,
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
