//! EGL's current context.

use crate::platform::libegl::{Egl, Handle, NULL};

const CONFIG_ID: i32 = 0x3028;
const DRAW_AND_READ: [i32; 2] = [0x3059, 0x305A];

/// A context that is current, and what it draws to.
pub(super) struct Occupant {
    egl: &'static Egl,
    display: Handle,
    surfaces: [Handle; 2],
    context: Handle,
}

impl Occupant {
    pub fn find() -> Option<Self> {
        let egl = Egl::get().ok()?;
        // SAFETY: these only read the thread's state.
        unsafe {
            let context = (egl.GetCurrentContext)();
            (!context.is_null()).then(|| Self {
                egl,
                display: (egl.GetCurrentDisplay)(),
                surfaces: DRAW_AND_READ.map(|role| (egl.GetCurrentSurface)(role)),
                context,
            })
        }
    }

    /// One that has been destroyed lives only while it stays current.
    pub fn step_aside(&self) -> bool {
        // SAFETY: it only touches this thread's current context.
        self.is_alive() && unsafe { (self.egl.MakeCurrent)(self.display, NULL, NULL, NULL) } != 0
    }

    pub fn come_back(&self) {
        let [draw, read] = self.surfaces;
        // SAFETY: EGL checks its handles.
        unsafe { (self.egl.MakeCurrent)(self.display, draw, read, self.context) };
    }

    fn is_alive(&self) -> bool {
        let (egl, mut value) = (self.egl, 0);
        // SAFETY: EGL checks its handles, and each query writes one integer.
        unsafe {
            (egl.QueryContext)(self.display, self.context, CONFIG_ID, &raw mut value) != 0
                && self.surfaces.iter().all(|&surface| {
                    surface.is_null()
                        || (egl.QuerySurface)(self.display, surface, CONFIG_ID, &raw mut value) != 0
                })
        }
    }
}

/// Runs `work`, and puts back the API that the thread's next EGL context would be made for.
pub(in crate::platform) fn keeping_bound_api<T>(work: impl FnOnce() -> T) -> T {
    let Ok(egl) = Egl::get() else {
        return work();
    };
    // SAFETY: it only reads the thread's state.
    let api = unsafe { (egl.QueryAPI)() };
    let result = work();
    // SAFETY: it only sets the thread's state.
    unsafe { (egl.BindAPI)(api) };
    result
}
