//! Pixels in memory, and flipping, premultiplying and converting them.

mod bitmap;
mod color_space;
mod convert;
mod layout;
mod texel;

pub use bitmap::{Alpha, Bitmap, BitmapSizeError, TexImageSource};
pub use color_space::{ColorSpace, to_light, to_signal};
pub(crate) use convert::{AlphaChange, convert_row};
pub(crate) use layout::zeroed;
pub use layout::{Layout, Pixels, PixelsMut};
