//! How texels are stored, how callers pack them, and which go together.
//!
//! What a context may do with each is data in these tables, which extensions unlock.

mod availability;
mod channels;
mod compressed;
mod packing;
mod pairs;
mod storage;

pub(crate) use availability::Availability;
pub use channels::{Channels, Encoding};
pub use compressed::{CompressedFormat, CompressedPixels};
pub use packing::Packing;
pub(crate) use pairs::{check_update, renderbuffer_storage_of, texture_storage_of};
pub use storage::StorageFormat;
