//! Headless contexts on macOS. glutin's own go through AppKit, which waits for the main thread, so
//! these use CGL directly.

use std::ffi::{CStr, c_void};
use std::ptr;

use glutin::display::{Display, DisplayApiPreference};
use glutin::prelude::*;
use raw_window_handle::AppKitDisplayHandle;

use super::context::{Output, SharedContext, Sharer, SystemContext};
use super::{Api, Attempts, NativeContext};

/// `kCGLOGLPVersion_3_2_Core`, which gives the newest core profile that the GPU has.
const CORE_PROFILE: cgl::CGLPixelFormatAttribute = 0x3200;

pub(super) fn create(apis: &[Api], attempts: &mut Attempts) -> Option<NativeContext> {
    first_that_works(apis, attempts, CglContext::new)
}

fn first_that_works(
    apis: &[Api],
    attempts: &mut Attempts,
    create: impl Fn() -> Result<CglContext, String>,
) -> Option<NativeContext> {
    apis.iter().find_map(|&api| {
        let context = match api {
            Api::Gl33 => create().and_then(|it| NativeContext::new(it, api)),
            Api::Gles3 | Api::Gles2 => Err("CGL does not offer it".to_owned()),
        };
        attempts.note(api, context)
    })
}

/// A context with the objects of the current one.
pub(super) fn share_current() -> Option<SharedContext> {
    // SAFETY: a context that is current is alive, and keeps its format alive. The new one is
    // current nowhere, and CGL lets any thread take it.
    unsafe {
        let current = Some(cgl::CGLGetCurrentContext()).filter(|it| !it.is_null())?;
        let shared = CglContext::sharing(cgl::CGLGetPixelFormat(current), current);
        Some(SharedContext::new(shared.ok()?))
    }
}

/// Only looks up functions.
fn library() -> Result<Display, String> {
    // SAFETY: an AppKit display handle holds no pointer.
    unsafe { Display::new(AppKitDisplayHandle::new().into(), DisplayApiPreference::Cgl) }
        .map_err(|error| error.to_string())
}

/// Other code's context.
pub(super) struct CglSharer(cgl::CGLContextObj, Display);

impl CglSharer {
    /// # Safety
    /// The current context must outlive this.
    pub unsafe fn current() -> Option<Self> {
        // SAFETY: it only reads the thread's state.
        let raw = Some(unsafe { cgl::CGLGetCurrentContext() }).filter(|it| !it.is_null())?;
        Some(Self(raw, library().ok()?))
    }
}

impl Sharer for CglSharer {
    fn is_current(&self) -> bool {
        // SAFETY: it only reads the thread's state.
        unsafe { cgl::CGLGetCurrentContext() == self.0 }
    }

    fn proc_address(&self, name: &CStr) -> *const c_void {
        self.1.get_proc_address(name)
    }

    /// Only contexts of one profile share, so the other's must be core.
    fn share(&self, apis: &[Api], attempts: &mut Attempts) -> Option<NativeContext> {
        // SAFETY: the context outlives this, and keeps its format alive.
        let create = || unsafe { CglContext::sharing(cgl::CGLGetPixelFormat(self.0), self.0) };
        first_that_works(apis, attempts, create)
    }
}

fn check(code: cgl::CGLError) -> Result<(), String> {
    match code {
        cgl::kCGLNoError => Ok(()),
        _ => Err(format!("CGL error {code}")),
    }
}

struct CglContext {
    raw: cgl::CGLContextObj,
    display: Display,
}

impl CglContext {
    fn new() -> Result<Self, String> {
        let attributes = [
            cgl::kCGLPFAOpenGLProfile,
            CORE_PROFILE,
            cgl::kCGLPFAAllowOfflineRenderers,
            0,
        ];
        let (mut format, mut screens) = (ptr::null_mut(), 0);
        // SAFETY: the list ends in 0, and the other pointers are to locals.
        check(unsafe {
            cgl::CGLChoosePixelFormat(attributes.as_ptr(), &mut format, &mut screens)
        })?;
        if format.is_null() {
            return Err("no renderer has a core profile".to_owned());
        }
        // SAFETY: `format` is valid until it is released, and the context keeps its own reference.
        unsafe {
            let context = Self::sharing(format, ptr::null_mut());
            cgl::CGLReleasePixelFormat(format);
            context
        }
    }

    /// # Safety
    /// `format` must be alive, and so must `other` unless it is null.
    unsafe fn sharing(
        format: cgl::CGLPixelFormatObj,
        other: cgl::CGLContextObj,
    ) -> Result<Self, String> {
        let display = library()?;
        let mut raw = ptr::null_mut();
        // SAFETY: the caller's promise.
        check(unsafe { cgl::CGLCreateContext(format, other, &mut raw) })?;
        Ok(Self { raw, display })
    }
}

impl SystemContext for CglContext {
    fn make_current(&self, _: Output) -> Result<(), String> {
        // SAFETY: `raw` is a live context that only this thread uses.
        check(unsafe { cgl::CGLSetCurrentContext(self.raw) })
    }

    fn is_current(&self) -> bool {
        // SAFETY: it only reads the thread's state.
        unsafe { cgl::CGLGetCurrentContext() == self.raw }
    }

    fn release(&self) {
        // SAFETY: it only touches this thread's current context, and null means none.
        unsafe { cgl::CGLSetCurrentContext(ptr::null_mut()) };
    }

    fn proc_address(&self, name: &CStr) -> *const c_void {
        self.display.get_proc_address(name)
    }

    fn may_stay(&self) -> bool {
        true
    }

    fn share(&self) -> Option<SharedContext> {
        share_current()
    }
}

impl Drop for CglContext {
    fn drop(&mut self) {
        // SAFETY: `raw` is a live context, and is not used again.
        unsafe { cgl::CGLDestroyContext(self.raw) };
    }
}
