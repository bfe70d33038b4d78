//! A context that other code owns, whose objects ours share.
//!
//! All that we ever do in it is to ask its version, and to order its commands with ours. That
//! changes no state and raises no error.

use std::ffi::{CStr, c_void};
use std::mem::transmute;

use super::context::{self, Sharer};
use super::identity::Identity;
use super::occupant::Occupant;
use super::{Api, Attempts, NativeContext, Pass, PlatformError, egl};

/// A `GLsync`, which all contexts that share objects can wait for.
pub(crate) type Fence = glow::NativeFence;

type Plain = unsafe extern "system" fn();

struct Fences {
    create: unsafe extern "system" fn(u32, u32) -> *mut c_void,
    wait: unsafe extern "system" fn(*mut c_void, u32, u64),
    delete: unsafe extern "system" fn(*mut c_void),
    flush: Plain,
}

pub(crate) struct Toolkit {
    context: Box<dyn Sharer>,
    /// Desktop GL and GL ES do not share with each other.
    apis: &'static [Api],
    finish: Plain,
    fences: Option<Fences>,
}

/// # Safety
/// As for [`Toolkit::current`].
unsafe fn current_context() -> Result<Box<dyn Sharer>, PlatformError> {
    #[cfg(target_os = "macos")]
    use super::cgl::CglSharer as System;
    #[cfg(not(any(windows, target_os = "macos")))]
    use super::glx::GlxSharer as System;
    #[cfg(windows)]
    use super::wgl::WglSharer as System;

    // One of our own may have stayed current, and does not count.
    Occupant::find().ok_or(PlatformError::NoneCurrent)?;
    if let Some(context) = egl::sharer::EglSharer::current() {
        return Ok(Box::new(context));
    }
    // SAFETY: the caller's promise.
    let context = unsafe { System::current() }.ok_or(PlatformError::NoneCurrent)?;
    Ok(Box::new(context))
}

impl Toolkit {
    /// The context that is current.
    ///
    /// # Safety
    /// It and its display must outlive this and every context that is made from it, and it must
    /// never be current on another thread meanwhile.
    pub(crate) unsafe fn current() -> Result<Self, PlatformError> {
        let _pass = Pass::take().ok_or(PlatformError::Exiting)?;
        // SAFETY: the caller's promise.
        let context = unsafe { current_context() }?;
        let address = |name: &CStr| Some(context.proc_address(name)).filter(|it| !it.is_null());
        // SAFETY: the context is current, and each address is that of a function with the signature
        // of its field. Those of fences are kept only for a version that has them.
        unsafe {
            let identity = Identity::read(context.proc_address(c"glGetString"));
            let (identity, finish) =
                (identity.zip(address(c"glFinish"))).ok_or(PlatformError::NoneCurrent)?;
            #[expect(clippy::missing_transmute_annotations, reason = "the fields have them")]
            let fences = || {
                Some(Fences {
                    create: transmute(address(c"glFenceSync")?),
                    wait: transmute(address(c"glWaitSync")?),
                    delete: transmute(address(c"glDeleteSync")?),
                    flush: transmute(address(c"glFlush")?),
                })
            };
            let has_fences = identity.is_at_least(Api::Gles3) || identity.is_at_least(Api::Gl33);
            Ok(Self {
                apis: match identity.is_at_least(Api::Gles2) {
                    true => &[Api::Gles3, Api::Gles2],
                    false => &[Api::Gl33],
                },
                finish: transmute::<*const c_void, Plain>(finish),
                fences: has_fences.then(fences).flatten(),
                context,
            })
        }
    }

    /// A context of ours that has its objects, and none of its state.
    pub(crate) fn create_context(&self) -> Result<NativeContext, PlatformError> {
        let mut attempts = Attempts::default();
        let created = context::setting_up(|| self.context.share(self.apis, &mut attempts));
        let created = created.ok_or(PlatformError::Exiting)?;
        created.ok_or_else(|| PlatformError::NotShared(attempts.to_string()))
    }

    /// Has `write` change a texture after all that the toolkit has drawn from it, and before all
    /// that it will. With `uses_fences` only the GPU waits, if the toolkit's context allows that.
    ///
    /// Given a fence, `write` waits for it, and may give a flushed one of its own. If it gives
    /// none, it must have finished.
    pub(crate) fn in_between<E>(
        &self,
        uses_fences: bool,
        write: impl FnOnce(Option<Fence>) -> Result<Option<Fence>, E>,
    ) -> Result<(), E> {
        let pass = Pass::take();
        if pass.is_none() || !self.context.is_current() {
            return write(None).map(drop);
        }
        // SAFETY: the context is current, and a turn leaves it so. Each fence is deleted once.
        unsafe {
            if let Some(fences) = self.fences.as_ref().filter(|_| uses_fences)
                && let read = (fences.create)(glow::SYNC_GPU_COMMANDS_COMPLETE, 0)
                && !read.is_null()
            {
                (fences.flush)();
                let written = write(Some(glow::NativeFence(read.cast())));
                if let Ok(Some(written)) = written {
                    (fences.wait)(written.0.cast(), 0, glow::TIMEOUT_IGNORED);
                    (fences.delete)(written.0.cast());
                }
                (fences.delete)(read);
                return written.map(drop);
            }
            (self.finish)();
        }
        write(None).map(drop)
    }
}
