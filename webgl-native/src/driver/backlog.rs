//! Bounds the memory that GL holds for commands that it has yet to carry out.
//!
//! A driver keeps whatever a waiting draw uses, even once it has been deleted or replaced, and it
//! need not start drawing until it is flushed.

use std::cell::Cell;

use glow::HasContext;

/// GL is flushed each time that it has been given this much, and may be one such lot behind.
const LOT_BYTES: usize = 32 << 20;

#[derive(Default)]
pub(super) struct Backlog {
    /// Since the last fence or finish.
    bytes: Cell<usize>,
    /// The end of the lot before this one.
    fence: Cell<Option<glow::NativeFence>>,
}

impl Backlog {
    /// Notes that GL is given this much more to hold.
    ///
    /// # Safety
    /// The context must be current, and must be the same one each time.
    #[inline]
    pub unsafe fn add(&self, gl: &glow::Context, bytes: usize) {
        if self.bytes.get() > LOT_BYTES {
            // SAFETY: the caller's promise.
            unsafe { self.end_lot(gl) };
        }
        self.bytes.set(self.bytes.get().saturating_add(bytes));
    }

    /// Notes that GL has carried out every command.
    pub fn clear(&self) {
        self.bytes.set(0);
    }

    /// Gives up the fence that it holds, for the caller to delete.
    pub fn take_fence(&self) -> Option<glow::NativeFence> {
        self.fence.take()
    }

    /// # Safety
    /// As for [`Self::add`].
    #[cold]
    unsafe fn end_lot(&self, gl: &glow::Context) {
        self.clear();
        // SAFETY: the caller's promise. Fences are in every version but GL ES 2, and each is
        // deleted once.
        unsafe {
            let fence = (gl.version().major >= 3)
                .then(|| gl.fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0).ok())
                .flatten();
            match fence {
                Some(_) => gl.flush(),
                None => gl.finish(),
            }
            if let Some(earlier) = self.fence.replace(fence) {
                while gl.client_wait_sync(earlier, 0, i32::MAX) == glow::TIMEOUT_EXPIRED {}
                gl.delete_sync(earlier);
            }
        }
    }
}
