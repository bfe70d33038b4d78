//! A native context, and the turns that it takes on its thread.
//!
//! A thread has one current context, and other GL code may change that between any two of our
//! calls, or count on its own staying current across them. So ours is made current for one turn
//! at a time, and the thread is left as it was found.

use std::any::Any;
use std::cell::Cell;
use std::ffi::{CStr, c_void};
use std::mem::ManuallyDrop;
use std::rc::Rc;
use std::sync::MutexGuard;

use super::exit::{self, Pass};
use super::identity::Identity;
use super::occupant::{self, Occupant};
use super::{Api, Attempts, backend::NOT_OFFERED, stack};

const EXITING: &str = "the process is exiting";

/// What framebuffer 0 is during a turn.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Output {
    /// It is not used, so the system need not ask the window about itself.
    Unused,
    /// The context's window, if it has one.
    Window,
}

/// One window system's hold on a context. Dropping it destroys the context.
pub(super) trait SystemContext {
    fn make_current(&self, output: Output) -> Result<(), String>;
    fn is_current(&self) -> bool;
    /// Leaves the thread, whose context this is, with none.
    fn release(&self);
    fn proc_address(&self, name: &CStr) -> *const c_void;
    /// Whether it may be left current on a thread that had no context. That is for where switching
    /// is slow, and it would be in nobody's way.
    fn may_stay(&self) -> bool {
        false
    }
    /// Waits until no other thread is using the driver, if the driver needs that.
    fn lock_device(&self) -> Option<MutexGuard<'static, ()>> {
        None
    }
    /// A context with the same objects and no window. This one is current.
    fn share(&self) -> Option<SharedContext> {
        None
    }
    /// What keeps the context's display open, unless that is open for good.
    fn display_owner(&self) -> Option<Rc<dyn Any>> {
        None
    }
}

/// A context that other code owns.
pub(super) trait Sharer {
    fn is_current(&self) -> bool;
    /// It is asked only while the context is current.
    fn proc_address(&self, name: &CStr) -> *const c_void;
    /// A context with its objects and no window, for the first of `apis` that works.
    fn share(&self, apis: &[Api], attempts: &mut Attempts) -> Option<NativeContext>;
}

/// A context for another thread to take.
pub(crate) struct SharedContext(NativeContext);

// SAFETY: whoever makes one promises that.
unsafe impl Send for SharedContext {}

impl SharedContext {
    /// # Safety
    /// The context must be current nowhere, and hold nothing that is tied to this thread.
    pub(super) unsafe fn new(context: impl SystemContext + 'static) -> Self {
        Self(NativeContext::untried(context))
    }

    pub(crate) fn adopt(self) -> NativeContext {
        self.0
    }
}

/// A GL context that belongs to the thread that made it.
pub(crate) struct NativeContext {
    system: ManuallyDrop<Box<dyn SystemContext>>,
    is_ours: Cell<bool>,
    is_software: bool,
}

/// Shows that a context is current.
#[derive(Clone, Copy)]
pub(crate) struct Turn<'a>(&'a dyn SystemContext);

impl Turn<'_> {
    /// The address of a GL function, which may be null if the driver lacks it.
    pub(crate) fn proc_address(self, name: &CStr) -> *const c_void {
        self.0.proc_address(name)
    }

    /// A context for another thread that has the same objects as this one.
    pub(crate) fn share(self) -> Option<SharedContext> {
        occupant::keeping_bound_api(|| self.0.share())
    }

    /// What must be kept for as long as a shared context outlives this one.
    pub(crate) fn display_owner(self) -> Option<Rc<dyn Any>> {
        self.0.display_owner()
    }
}

/// Runs work that loads a driver or makes a context, unless the process is exiting.
pub(super) fn setting_up<T>(work: impl FnOnce() -> T) -> Option<T> {
    let _pass = Pass::take()?;
    exit::renew_handler();
    let result = occupant::keeping_bound_api(work);
    exit::renew_handler();
    Some(result)
}

impl NativeContext {
    fn untried(context: impl SystemContext + 'static) -> Self {
        Self {
            system: ManuallyDrop::new(Box::new(context)),
            is_ours: Cell::new(true),
            is_software: false,
        }
    }

    /// Takes the context over, if it can be made current and is the `api` that was asked for.
    pub(super) fn new(context: impl SystemContext + 'static, api: Api) -> Result<Self, String> {
        let mut context = Self::untried(context);
        let identity = context.identity()?;
        if !identity.is_at_least(api) {
            return Err(NOT_OFFERED.to_owned());
        }
        context.is_software = identity.is_software();
        Ok(context)
    }

    /// What a context is, whether or not we could use it.
    #[cfg(any(windows, target_os = "macos"))]
    pub(super) fn identify(context: impl SystemContext + 'static) -> Result<Identity, String> {
        Self::untried(context).identity()
    }

    fn identity(&self) -> Result<Identity, String> {
        // SAFETY: the work only calls GL, in the context's turn.
        let identity = unsafe {
            self.take_turn(Output::Unused, |turn| {
                Identity::read(turn.proc_address(c"glGetString"))
            })
        };
        Ok(identity?.ok_or("the new context does not answer")?)
    }

    pub(super) fn is_software(&self) -> bool {
        self.is_software
    }

    /// Runs `work` with this context current, on a large stack, and keeps the process from exiting
    /// meanwhile. If the thread's context cannot step aside, it all happens on another thread.
    ///
    /// # Safety
    /// `work` must use nothing that is tied to this thread, such as a thread-local value or a
    /// lock's guard, and must not make another context current. So it must not call the user's code.
    #[inline]
    pub(crate) unsafe fn take_turn<T>(
        &self,
        output: Output,
        work: impl FnOnce(Turn<'_>) -> T,
    ) -> Result<T, String> {
        let (mut work, mut result) = (Some(work), None);
        let mut once = |turn: Turn<'_>| result = work.take().map(|work| work(turn));
        // SAFETY: the caller's promise.
        unsafe { self.take_any_turn(output, &mut once) }?;
        Ok(result.expect("a turn that is taken runs its work"))
    }

    /// # Safety
    /// As for [`Self::take_turn`].
    unsafe fn take_any_turn(
        &self,
        output: Output,
        work: &mut dyn FnMut(Turn<'_>),
    ) -> Result<(), String> {
        let (pass, system) = (Pass::take().ok_or(EXITING)?, &**self.system);
        let no_stack = || "there is no memory for the driver's stack".to_owned();
        let _device = system.lock_device();
        let has_stayed = system.may_stay() && system.is_current();
        let occupant = if has_stayed { None } else { Occupant::find() };
        if !stack::CAN_SWITCH || occupant.as_ref().is_some_and(|it| !it.step_aside()) {
            let mut outcome = Ok(());
            let mut turn = || {
                let _leaving = Leaving(system, None);
                outcome = system.make_current(output).map(|()| work(Turn(system)));
            };
            // SAFETY: the caller's promise, and our context is current nowhere between turns.
            unsafe { stack::on_new_thread(&pass, &mut turn) }.ok_or_else(no_stack)?;
            return outcome;
        }
        let stays = system.may_stay() && occupant.is_none();
        let _leaving = (!stays).then(|| Leaving(system, occupant));
        if !has_stayed {
            system.make_current(output)?;
        }
        if stays {
            Occupant::note_stayer();
        }
        stack::on_large_stack(&mut || work(Turn(system))).ok_or_else(no_stack)
    }

    /// Whether it may still be current from one turn at the start of the next.
    pub(crate) fn may_stay(&self) -> bool {
        self.system.may_stay()
    }

    /// Notes that the system's handle has come to name another context, which must not be destroyed.
    pub(crate) fn disown(&self) {
        self.is_ours.set(false);
    }
}

/// Ends a turn, even one that panics.
struct Leaving<'a>(&'a dyn SystemContext, Option<Occupant>);

impl Drop for Leaving<'_> {
    fn drop(&mut self) {
        if self.0.is_current() {
            self.0.release();
        }
        self.1.iter().for_each(Occupant::come_back);
    }
}

impl Drop for NativeContext {
    fn drop(&mut self) {
        // A process that is exiting frees everything anyway.
        if let (true, Some(_pass)) = (self.is_ours.get(), Pass::try_take()) {
            if self.system.may_stay() {
                Occupant::forget_stayer();
                // The system would keep a current context alive.
                drop(Leaving(&**self.system, None));
            }
            // SAFETY: the field is not used again.
            unsafe { ManuallyDrop::drop(&mut self.system) };
        }
    }
}
