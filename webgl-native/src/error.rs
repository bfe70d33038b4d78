//! The errors of everything around the context. A bad GL call is not one: it sets the GL error
//! flag and is logged, as in a browser.

use std::any::TypeId;
use std::cell::Cell;
use std::mem::{self, ManuallyDrop};
use std::num::{ParseFloatError, ParseIntError};
use std::path::{Path, PathBuf};
use std::{fmt, io};

use webgl_api::{BitmapSizeError, ContextError};

type Cause = Box<dyn std::error::Error + Send + Sync>;

/// `std`'s `Result` with defaults, so that a program can begin `fn main() -> Result`.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Why a program cannot go on.
///
/// `Debug` prints the same plain message as `Display`, because that is what Rust shows when `main`
/// returns an error. Any other error converts into one, boxed or not, so `?` works on all of them.
/// So does a string: `throw new Error(log)` becomes `return Err(log.into())`. An error type of
/// yours that contains an `Error` needs `impl Unpin for YourError {}` first.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no WebGL context to be had.
    #[error(transparent)]
    Context(ContextError),
    /// The window could not be opened.
    #[error("cannot open the window: {0}")]
    Window(String),
    /// The display server went away.
    #[error("the connection to the display was lost")]
    DisplayLost,
    /// A frame could not be shown in the user's window or texture.
    #[error("cannot present the canvas: {0}")]
    Present(String),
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
    ///
    /// A conversion keeps its message, and the value itself if that is an [`io::Error`] or an error
    /// from parsing a number. To downcast any other later, write `Error::Other(error.into())`.
    #[error(transparent)]
    Other(Cause),
}

impl Error {
    pub(crate) fn save(path: &Path, cause: impl Into<Cause>) -> Self {
        let (path, cause) = (path.to_owned(), cause.into());
        Self::Save { path, cause }.noted()
    }

    pub(crate) fn load(path: &Path, cause: impl Into<Cause>) -> Self {
        let (path, cause) = (path.to_owned(), cause.into());
        Self::Load { path, cause }.noted()
    }

    pub(crate) fn decode(cause: impl Into<Cause>) -> Self {
        Self::Decode(cause.into()).noted()
    }

    fn noted(self) -> Self {
        WAS_MADE.set(true);
        self
    }

    /// Whether this thread has made an error since it last asked, and so may be leaving by `?`.
    #[cfg(feature = "window")]
    pub(crate) fn was_made() -> bool {
        WAS_MADE.take()
    }
}

thread_local!(static WAS_MADE: Cell<bool> = const { Cell::new(false) });

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// `Display` is all that strings, errors, and both kinds of boxed error have in common.
impl<E: fmt::Display + Unpin> From<E> for Error {
    fn from(error: E) -> Self {
        // The alternate form has the causes too, in errors such as anyhow's.
        let message = |error: E| Self::Other(format!("{error:#}").into());
        // SAFETY: none of these types has a lifetime.
        let typed = unsafe {
            (cast(error).map(Self::Context))
                .or_else(|error| cast::<_, io::Error>(error).map(other))
                .or_else(|error| cast::<_, BitmapSizeError>(error).map(other))
                .or_else(|error| cast::<_, ParseFloatError>(error).map(other))
                .or_else(|error| cast::<_, ParseIntError>(error).map(other))
        };
        typed.unwrap_or_else(message).noted()
    }
}

fn other(cause: impl Into<Cause>) -> Error {
    Error::Other(cause.into())
}

/// `value` as a `T`, if it is one. Unlike `Any`, this takes a value that borrows, such as a `&str`.
///
/// `T` must have no lifetime, not even `'static`, since lifetimes are not compared.
unsafe fn cast<V, T: 'static>(value: V) -> Result<T, V> {
    if typeid::of::<V>() != TypeId::of::<T>() {
        return Err(value);
    }
    // SAFETY: the two are one type, and the original is not dropped.
    Ok(unsafe { mem::transmute_copy(&ManuallyDrop::new(value)) })
}

// Every type converts from itself already, so the conversion above must leave `Error` out. An
// impl whose condition never holds is stable Rust's way to say that it is not `Unpin`.
#[doc(hidden)]
impl Unpin for Error where for<'a> Error: AddImplUnpinToYourErrorType<'a> {}

/// Named for the compiler's message, when `?` meets a type that contains an `Error`.
#[doc(hidden)]
pub trait AddImplUnpinToYourErrorType<'a> {}
