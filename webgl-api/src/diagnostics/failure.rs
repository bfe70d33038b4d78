//! How a valid command can fail.

use crate::GLenum;

/// Why a valid command was not carried out. What it was to define or write is then undefined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// There is no memory for it.
    OutOfMemory,
    /// GL raised this error, which is a bug in the driver or in this library.
    Refused(GLenum),
    /// The context no longer works, and every object in it is gone. This is permanent.
    ContextLost,
}
