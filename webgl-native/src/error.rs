//! The errors of everything around the context. A bad GL call is not one: it sets the GL error
//! flag and is logged, as in a browser.

use std::fmt;
use std::path::{Path, PathBuf};

type Cause = Box<dyn std::error::Error + Send + Sync>;

/// `std`'s `Result` with defaults, so that a program can begin `fn main() -> Result`.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Why a program cannot go on.
///
/// `Debug` prints the same plain message as `Display`, because that is what Rust shows when `main`
/// returns an error. A string converts into one, so `throw new Error(log)` becomes
/// `return Err(log.into())`.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no WebGL context to be had.
    #[error(transparent)]
    Context(#[from] webgl_api::ContextError),
    /// The window could not be opened.
    #[error("cannot open the window: {0}")]
    Window(String),
    /// The display server went away.
    #[error("the connection to the display was lost")]
    DisplayLost,
    /// A file could not be read or decoded.
    #[error("cannot load {}: {cause}", path.display())]
    Load {
        /// The file, as it was asked for.
        path: PathBuf,
        /// What is wrong with it.
        cause: Cause,
    },
    /// A picture could not be saved.
    #[error("cannot save {}: {cause}", path.display())]
    Save {
        /// The file, as it was asked for.
        path: PathBuf,
        /// What went wrong.
        cause: Cause,
    },
    /// Bytes in memory are not a usable image.
    #[error("cannot decode the image: {0}")]
    Decode(Cause),
    /// An error of the program's own.
    #[error(transparent)]
    Other(#[from] Cause),
}

impl Error {
    pub(crate) fn save(path: &Path, cause: impl Into<Cause>) -> Self {
        Self::Save {
            path: path.to_owned(),
            cause: cause.into(),
        }
    }

    pub(crate) fn load(path: &Path, cause: impl Into<Cause>) -> Self {
        Self::Load {
            path: path.to_owned(),
            cause: cause.into(),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

macro_rules! other_errors {
    ($($source:ty),*) => {$(
        impl From<$source> for Error {
            fn from(error: $source) -> Self {
                Self::Other(error.into())
            }
        }
    )*};
}

other_errors!(
    String,
    &str,
    webgl_api::BitmapSizeError,
    std::io::Error,
    std::num::ParseFloatError,
    std::num::ParseIntError
);
