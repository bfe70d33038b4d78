//! What validated calls are forwarded to. Only a back end, such as `webgl-native`, needs this.
//!
//! A [`Driver`] never sees an invalid call, so it reports only lack of memory, a reset and a
//! failed link. Objects are edited by name, not through bindings. The state that a draw uses is
//! set just before the draw and only where it may have changed; it must stay as it was set,
//! whatever else the driver is asked to do.

mod capabilities;
mod commands;
mod raster;
mod topics;

use std::{num::NonZeroU32, rc::Rc};

pub use capabilities::{Capabilities, Limits};
pub use commands::{
    AttributeFormat, ClearValues, Draw, FramebufferTarget, Image, Indices, Rect, TextureImage,
    TextureParameter, TextureTarget,
};
pub use raster::{Blend, Raster, StencilSide, Switches};
pub use topics::{Buffers, Drawing, DrawingBuffer, Framebuffers, Programs, Textures, Timers};

pub use crate::diagnostics::Failure;
pub use crate::pixels::{
    Channels, CompressedFormat, CompressedPixels, Encoding, Format, Layout, Pixels, PixelsMut,
};
use crate::{ContextAttributes, ContextError};

/// The driver's name for one of its objects.
pub type Name = NonZeroU32;

/// The kinds of object that a driver holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "GL's own names")]
pub enum ResourceKind {
    Buffer,
    Framebuffer,
    Program,
    Query,
    Renderbuffer,
    Texture,
}

/// What a driver finds when it checks itself.
#[derive(Clone, Debug, Default)]
pub struct Audit {
    /// Each way in which GL's state differs from what the driver was told.
    pub differences: Vec<String>,
    /// A hash of the state that the next draw would use.
    pub draw_state: u64,
}

/// Makes the drivers of one canvas.
pub trait Platform {
    /// Makes a driver with a GL context of its own: at first, and after each loss.
    fn create_driver(&self, attributes: &ContextAttributes)
    -> Result<Rc<dyn Driver>, ContextError>;
}

/// One GL context. Its state starts at GL's defaults.
pub trait Driver:
    Buffers + Drawing + DrawingBuffer + Framebuffers + Programs + Textures + Timers
{
    /// What this driver can do.
    fn capabilities(&self) -> &Capabilities;
    /// What has gone wrong in the commands that do not wait to find out. A reset is permanent.
    fn take_failure(&self) -> Option<Failure>;
    /// Describes the errors that GL itself has raised since the last call. Each is a bug.
    fn take_faults(&self) -> Vec<String>;
    /// Compares GL's state with what the driver was told. Slow.
    fn audit(&self) -> Audit;
    /// Runs `commands`, which makes many short calls that each wait for the driver, and nothing of
    /// the user's. A driver that is dear to enter can then enter once.
    fn in_one_turn(&self, commands: &mut dyn FnMut()) {
        commands();
    }
    /// `glFlush`
    fn flush(&self);
    /// `glFinish`
    fn finish(&self);

    /// Makes an empty object.
    fn create(&self, kind: ResourceKind) -> Result<Name, Failure>;
    /// Frees an object that nothing will use again.
    fn delete(&self, kind: ResourceKind, name: Name);
}

/// The number and size of each level of a full chain of mipmaps, from level 0.
pub fn mipmap_chain(
    (width, height): (u32, u32),
) -> impl Iterator<Item = (u32, (u32, u32))> + Clone {
    let levels = 0..=width.max(height).max(1).ilog2();
    levels.map(move |level| (level, ((width >> level).max(1), (height >> level).max(1))))
}
