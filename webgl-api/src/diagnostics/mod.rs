//! What went wrong, as typed values that explain themselves.
//!
//! Validation returns an [`Error`]. A legal call with a surprising result gives a [`Warning`].
//! Both go to [`log`], with the caller's file and line, under the target `webgl`, or to
//! standard error while there is no logger.

mod checks;
mod console;
mod error;
mod failure;
mod incomplete;
mod invalid_enum;
mod invalid_operation;
mod invalid_value;
mod output;
mod ration;
mod spelling;
mod subject;
mod warning;

pub(crate) use checks::{
    bad_enum, check_aligned, ensure, in_range, int, non_negative, nothing_bound, one_of,
};
pub(crate) use console::Console;
pub use error::Error;
pub(crate) use error::{Refusal, Result};
pub use failure::Failure;
pub use incomplete::{IncompleteFramebuffer, IncompleteTexture};
pub use invalid_enum::InvalidEnum;
pub use invalid_operation::InvalidOperation;
pub use invalid_value::InvalidValue;
pub(crate) use output::is_wanted;
pub use output::{report, use_stderr};
pub use ration::{Permit, Ration};
pub use spelling::is_misspelling;
pub(crate) use subject::Subject;
pub use warning::Warning;
