//! The driver as a whole, and what it may rely on.

use std::rc::Rc;

use super::{
    Buffers, Capabilities, Drawing, DrawingBuffer, Framebuffers, Name, Programs, ResourceKind,
    Textures, Timers,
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
