//! A GLX context keeps EGL from making one current, and the other way round.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::platform::libegl::{Handle, NULL};
use crate::platform::libglx::{Glx, Xid};
use crate::platform::x11::Xlib;

fn vouched() -> MutexGuard<'static, Vec<usize>> {
    static VOUCHED: Mutex<Vec<usize>> = Mutex::new(Vec::new());
    VOUCHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// While this lives, one of other code's contexts is known not to have been destroyed.
pub(in crate::platform) struct Vouched(usize);

impl Vouched {
    /// # Safety
    /// The context and its display must outlive this.
    pub unsafe fn new(context: Handle) -> Self {
        vouched().push(context.addr());
        Self(context.addr())
    }
}

impl Drop for Vouched {
    fn drop(&mut self) {
        let mut vouched = vouched();
        if let Some(index) = vouched.iter().position(|&it| it == self.0) {
            vouched.swap_remove(index);
        }
    }
}

/// A context that is current, and what it draws to.
pub(super) struct Occupant {
    glx: &'static Glx,
    display: Handle,
    drawables: [Xid; 2],
    context: Handle,
}

impl Occupant {
    pub fn find() -> Option<Self> {
        let glx = Glx::get().ok()?;
        // SAFETY: these only read the thread's state.
        unsafe {
            let context = (glx.GetCurrentContext)();
            (!context.is_null()).then(|| Self {
                glx,
                display: (glx.GetCurrentDisplay)(),
                drawables: [(glx.GetCurrentDrawable)(), (glx.GetCurrentReadDrawable)()],
                context,
            })
        }
    }

    pub fn handle(&self) -> usize {
        self.context.addr()
    }

    /// Any other may have been destroyed, and then lives only while it stays current. GLX has no
    /// way to ask.
    pub fn step_aside(&self) -> bool {
        let is_alive = vouched().contains(&self.handle());
        // SAFETY: the display of a context that is vouched for is open.
        is_alive && unsafe { self.bind([0; 2], NULL) }
    }

    pub fn come_back(&self) {
        // SAFETY: it stepped aside, so it is vouched for. Its window may have gone.
        _ = unsafe { self.bind(self.drawables, self.context) || self.bind([0; 2], self.context) };
    }

    /// # Safety
    /// The display must be open, and `context` null or alive.
    unsafe fn bind(&self, [draw, read]: [Xid; 2], context: Handle) -> bool {
        // SAFETY: the caller's promise. A stale drawable is an error, which is caught.
        let bind = || unsafe { (self.glx.MakeContextCurrent)(self.display, draw, read, context) };
        Xlib::get().is_ok_and(|xlib| xlib.catching(self.display, bind).0 != 0)
    }
}
