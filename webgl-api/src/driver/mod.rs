//! What validated calls are forwarded to. Only a back end, such as `webgl-native`, needs this.
//!
//! A [`Driver`] never sees an invalid call, so it reports only lack of memory, a reset and a
//! failed link. Objects are edited by name, not through bindings. The state that a draw uses is
//! set just before the draw and only where it may have changed; it must stay as it was set,
//! whatever else the driver is asked to do.

mod capabilities;
mod commands;
mod contract;
mod images;
mod raster;
mod topics;

pub use capabilities::{Capabilities, Limits, WebGlShaderPrecisionFormat, Webgl2Limits};
pub use commands::{
    AttributeArray, AttributeArrays, AttributeFormat, BasedDraw, Blit, BufferClear, BufferPixels,
    BufferRange, ClearValues, FramebufferTarget, Name, QueryKind, Rect, ResourceKind, Vector,
};
pub use contract::{Audit, Driver, Platform};
pub use images::{Image, Mipmaps, Sampled, TextureImage, TextureParameter, TextureTarget};
pub use raster::{Blend, ColorOutput, Raster, StencilSide, Switches};
pub use topics::{Buffers, Drawing, DrawingBuffer, Framebuffers, Programs, Queries, Textures};

pub use crate::diagnostics::Failure;
pub use crate::formats::{
    Channels, CompressedFormat, CompressedPixels, Encoding, LevelFormat, Numbers, Packing,
    StorageFormat,
};
pub use crate::memo::Memo;
pub use crate::pixels::{Layout, Pixels, PixelsMut, to_light, to_signal};
pub use crate::registry::ExtensionSet;
