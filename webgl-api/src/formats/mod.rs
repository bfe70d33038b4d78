//! How texels are stored, how callers pack them, and which go together.
//!
//! What a context may do with each is data in these tables, which versions and extensions unlock.

mod availability;
mod channels;
mod compressed;
mod level;
mod packing;
mod pairs;
mod requests;
mod storage;

pub(crate) use availability::Availability;
pub(crate) use channels::NumbersAt;
pub use channels::{Channels, Encoding, Numbers};
pub use compressed::{CompressedFormat, CompressedPixels};
pub use level::LevelFormat;
pub use packing::Packing;
pub(crate) use requests::{
    check_internal_format, check_update, list_packings, renderbuffer_storage_of,
    texture_storage_of, unknown_internal_format, unsized_storage,
};
pub use storage::StorageFormat;
