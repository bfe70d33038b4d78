//! On Linux and the BSDs a thread's context is EGL's or GLX's, and neither can displace the other.

use std::ffi::c_void;
use std::ptr;
use std::sync::LazyLock;

use glutin_egl_sys::egl::{self, Egl, types::*};
use libloading::Library;

/// What is needed to ask about other code's context. A library that is missing has none.
struct Systems {
    egl: Option<Egl>,
    glx_current_context: Option<unsafe extern "C" fn() -> *mut c_void>,
}

// SAFETY: it holds only the addresses of functions that any thread may call.
unsafe impl Sync for Systems {}
// SAFETY: as for `Sync`.
unsafe impl Send for Systems {}

static SYSTEMS: LazyLock<Systems> = LazyLock::new(|| {
    // SAFETY: these are the system's GL libraries, which are kept for good, and each function is
    // given its signature.
    unsafe {
        let open = |name| Some(&*Box::leak(Box::new(Library::new(name).ok()?)));
        let egl = open("libEGL.so.1").or_else(|| open("libEGL.so"));
        let glx = open("libGLX.so.0").or_else(|| open("libGL.so.1"));
        Systems {
            egl: egl.map(|library| {
                Egl::load_with(|name| library.get(name.as_bytes()).map_or(ptr::null(), |it| *it))
            }),
            glx_current_context: glx
                .and_then(|library| Some(*library.get(b"glXGetCurrentContext").ok()?)),
        }
    }
});

/// A context that is current, and what it draws to.
pub(in crate::platform) struct Occupant(Option<Handles>);

struct Handles {
    functions: &'static Egl,
    display: EGLDisplay,
    surfaces: [EGLSurface; 2],
    context: EGLContext,
}

impl Occupant {
    /// Other code could not make a GLX context current while ours was.
    pub const MAY_STAY: bool = false;

    pub fn find() -> Option<Self> {
        let systems = &*SYSTEMS;
        // SAFETY: these only read the thread's state.
        unsafe {
            if let Some(functions) = &systems.egl
                && let context = functions.GetCurrentContext()
                && context != egl::NO_CONTEXT
            {
                let handles = Handles {
                    functions,
                    display: functions.GetCurrentDisplay(),
                    surfaces: [egl::DRAW, egl::READ]
                        .map(|role| functions.GetCurrentSurface(role.cast_signed())),
                    context,
                };
                return Some(Self(Some(handles).filter(Handles::are_alive)));
            }
            (!systems.glx_current_context?().is_null()).then_some(Self(None))
        }
    }

    /// Takes the context off the thread, if it can be put back. One that has been destroyed lives
    /// only while it stays current, and GLX answers a stale handle by ending the process.
    pub fn step_aside(&self) -> bool {
        self.0.as_ref().is_some_and(|it| {
            let none = egl::NO_SURFACE;
            // SAFETY: it only touches this thread's current context.
            unsafe {
                it.functions
                    .MakeCurrent(it.display, none, none, egl::NO_CONTEXT)
                    == egl::TRUE
            }
        })
    }

    pub fn come_back(&self) {
        if let Some(it) = &self.0 {
            let [draw, read] = it.surfaces;
            // SAFETY: EGL checks its handles.
            unsafe { it.functions.MakeCurrent(it.display, draw, read, it.context) };
        }
    }
}

impl Handles {
    fn are_alive(&self) -> bool {
        let (functions, name, mut value) = (self.functions, egl::CONFIG_ID.cast_signed(), 0);
        // SAFETY: EGL checks its handles, and each query writes one integer.
        unsafe {
            functions.QueryContext(self.display, self.context, name, &raw mut value) == egl::TRUE
                && self.surfaces.iter().all(|&surface| {
                    surface == egl::NO_SURFACE
                        || functions.QuerySurface(self.display, surface, name, &raw mut value)
                            == egl::TRUE
                })
        }
    }
}

/// Runs `work`, and puts back the API that the thread's next EGL context would be made for.
pub(in crate::platform) fn keeping_bound_api<T>(work: impl FnOnce() -> T) -> T {
    let Some(functions) = &SYSTEMS.egl else {
        return work();
    };
    // SAFETY: it only reads the thread's state.
    let api = unsafe { functions.QueryAPI() };
    let result = work();
    // SAFETY: it only sets the thread's state.
    unsafe { functions.BindAPI(api) };
    result
}
