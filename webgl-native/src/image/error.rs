//! Why a file gives no picture.

use std::error::Error;
use std::io::{self, ErrorKind};

use image::ImageError;

pub(super) const MAX_SIDE: u32 = 16_384;
pub(super) const MAX_PIXELS: u64 = (MAX_SIDE as u64).pow(2);

#[derive(Debug, thiserror::Error)]
pub(super) enum DecodeError {
    #[error("it is not a PNG, JPEG, GIF, WebP, BMP, ICO, AVIF or SVG image")]
    UnknownFormat,
    #[cfg(not(all(feature = "avif", feature = "svg-text")))]
    #[error("it is {what}, which needs the `{feature}` feature of webgl-native")]
    LeftOut {
        what: &'static str,
        feature: &'static str,
    },
    #[error("the file is cut short")]
    Truncated,
    #[error("it is {0}x{1} pixels, and the limit is {MAX_SIDE} a side")]
    TooLarge(u32, u32),
    /// The file is sound, and a browser may show it.
    #[cfg(feature = "svg")]
    #[error("{0}")]
    Unsupported(String),
    #[error("it has no pixels")]
    Empty,
    #[error("its decoder panicked")]
    Panicked,
    #[error(transparent)]
    Broken(Box<dyn Error + Send + Sync>),
}

impl DecodeError {
    pub(super) fn broken(why: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self::Broken(why.into())
    }
}

impl From<io::Error> for DecodeError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::UnexpectedEof => Self::Truncated,
            _ => Self::broken(error),
        }
    }
}

impl From<ImageError> for DecodeError {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::IoError(error) => error.into(),
            error => Self::broken(error),
        }
    }
}

/// To be asked before any memory is taken for a picture.
pub(super) fn check_size(width: u32, height: u32) -> Result<(), DecodeError> {
    match (width.min(height), width.max(height)) {
        (_, side) if side > MAX_SIDE => Err(DecodeError::TooLarge(width, height)),
        (0, _) => Err(DecodeError::Empty),
        _ => Ok(()),
    }
}
