//! The driver as a whole, and what it may rely on.

use std::rc::Rc;

use super::{
    Buffers, Capabilities, Drawing, DrawingBuffer, Framebuffers, Name, Programs, Queries,
    ResourceKind, Textures,
};
use crate::{ContextAttributes, ContextError, diagnostics::Failure};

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
///
/// # What the caller has checked
///
/// A driver may rest the soundness of its code on these clauses, and on what each method adds.
/// The methods are safe to call, so such a driver must be given to no caller but this crate, and
/// must depend on this exact version of it.
///
/// - *Live*: each [`Name`] came from this driver's [`create`](Self::create), for the kind of object
///   that the method takes, and has not been deleted. A texture is used with one target for
///   life, and so is a buffer: `ELEMENT_ARRAY_BUFFER` if it holds indices, or else `ARRAY_BUFFER`.
/// - *Legal*: each constant is one that WebGL allows in that place. Each index, unit, level and
///   side is within the driver's [`Limits`](super::Limits), and each count, offset and length fits
///   an `i32`.
/// - *Offered*: a method, constant or format that an extension adds is used only if that extension
///   is in [`Capabilities::extensions`], and one that WebGL 2 adds only after
///   [`start_webgl2`](Self::start_webgl2).
/// - *Sized*: pixels have at least the bytes that their layout needs, and compressed ones exactly
///   the bytes of their blocks. Their packing is the one that the method names.
/// - *Inside*: a range or rectangle that is written or read lies inside storage that exists.
///   Storage that a command failed to define counts as empty.
/// - *Complete*: a draw, clear, copy or read finds a framebuffer bound that has storage and has
///   been found complete since it last changed. No draw or copy reads an image that it writes.
/// - *Linked*: a program is drawn with, or has its uniforms found or set, only after
///   [`link_result`](Programs::link_result) has succeeded for it.
/// - *Fetchable*: at a draw, each array that is on has been given a live buffer, which holds every
///   vertex and instance that the draw or its indices name. The indices lie inside their buffer.
///   Each uniform block has been given a range that is at least its size.
/// - *Held*: no buffer is deleted before a vertex array that was defined with it.
/// - *Typed*: each attribute, sampler and output of the program that draws meets the kind of number
///   that it declares.
/// - *Written*: undefined storage is cleared or overwritten before anything can read it.
/// - *Serial*: calls come from one thread, one at a time, apart from those inside
///   [`in_one_turn`](Self::in_one_turn).
///
/// # What the driver must do
///
/// - Commands take effect in order, though it may put off those that have no answer.
/// - The state that draws use stays as it was set, whatever else the driver is asked to do. The
///   caller sends only changes, so *Fetchable* depends on this. The exceptions are that
///   [`set_uniform`](Programs::set_uniform) chooses a program, and that a deleted object may be unbound.
/// - A write to an image that exists, and the making of mipmaps, need not wait for its outcome outside
///   [`confirm`](Self::confirm). If it fails, the texels stay as they were.
/// - A driver that says that it has defined a buffer or an image, and then finds no memory for it,
///   counts as having dropped a command. Until then, no draw may crash for the lack of it.
/// - Once it has dropped a command, it carries out no more, and reports
///   [`Failure::ContextLost`] for good.
pub trait Driver:
    Buffers + Drawing + DrawingBuffer + Framebuffers + Programs + Queries + Textures
{
    /// What this driver can do.
    fn capabilities(&self) -> &Capabilities;
    /// The names of the workarounds that are in force, for a bug report.
    fn workarounds(&self) -> Vec<&'static str> {
        Vec::new()
    }
    /// Makes this a driver for WebGL 2, where the largest index of each type restarts a primitive,
    /// and depth is sampled as red alone. It is the first command, if it has
    /// [limits for that](Capabilities::webgl2).
    fn start_webgl2(&self);
    /// What has gone wrong in the commands that do not wait to find out. A reset is permanent.
    fn take_failure(&self) -> Option<Failure>;
    /// As [`Self::take_failure`], for a call that comes in every frame. It may leave a failure for a
    /// later call, where asking would wait for the GPU.
    fn poll_failure(&self) -> Option<Failure> {
        self.take_failure()
    }
    /// Runs `writes`, as [`Self::in_one_turn`] does, and finds out whether they all worked.
    fn confirm(&self, writes: &mut dyn FnMut()) -> Result<(), Failure>;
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

    /// Makes an object that counts as empty. It may have the name of one that has been deleted.
    fn create(&self, kind: ResourceKind) -> Result<Name, Failure>;
    /// Gives up an object that nothing will use again. It may still be bound, running or linking.
    fn delete(&self, kind: ResourceKind, name: Name);
}
