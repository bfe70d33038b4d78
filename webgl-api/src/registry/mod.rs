//! Which versions and extensions there are. Their objects and methods are in [`crate::extensions`].

mod ids;
mod set;
mod table;

pub(crate) use ids::{EXTENSIONS, Version};
pub use ids::{ExtensionId, ExtensionInfo};
pub use set::ExtensionSet;
pub(crate) use table::with_extensions;
