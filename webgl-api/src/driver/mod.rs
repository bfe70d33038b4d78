//! What validated calls are forwarded to. Only a back end, such as `webgl-native`, needs this.
//!
//! A [`Driver`] never sees an invalid call, so it reports only lack of memory, a reset and a
//! failed link. Objects are edited by name, not through bindings. The state that a draw uses is
//! set just before the draw and only where it may have changed; it must stay as it was set,
//! whatever else the driver is asked to do.

mod capabilities;
mod commands;
mod contract;
mod raster;
mod topics;

pub use capabilities::{Capabilities, Limits, WebGlShaderPrecisionFormat};
pub use commands::{
    AttributeFormat, ClearValues, FramebufferTarget, Image, Name, Rect, ResourceKind, TextureImage,
    TextureParameter, TextureTarget, mipmap_chain,
};
pub use contract::{Audit, Driver, Platform};
pub use raster::{Blend, Raster, StencilSide, Switches};
pub use topics::{Buffers, Drawing, DrawingBuffer, Framebuffers, Programs, Textures, Timers};

pub use crate::diagnostics::Failure;
pub use crate::formats::{
    Channels, CompressedFormat, CompressedPixels, Encoding, Packing, StorageFormat,
};
pub use crate::pixels::{Layout, Pixels, PixelsMut};
pub use crate::registry::ExtensionSet;
