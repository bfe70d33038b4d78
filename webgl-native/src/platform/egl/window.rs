//! A window that EGL draws to.

use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::rc::Rc;

use super::context::{EglContext, WindowSurface};
use super::display::{Display, Look, lock_device};
use crate::platform::drawable::Drawable;
use crate::platform::libegl::{Handle, IS_ANGLE, NONE, NULL};
use crate::platform::{Api, Attempts, NativeContext, Pass, backend::NOT_OFFERED};

/// What a window system adds to EGL's handling of a window. It keeps the window and the display alive.
pub(super) trait System {
    /// Gets ready for a frame of this size.
    fn prepare(&self, _size: (u32, u32)) -> Result<(), String> {
        Ok(())
    }
    /// Takes over the waiting for the monitor, and gives what is left for EGL to do.
    fn wait_for_refresh(&self, waits: bool) -> bool {
        waits
    }
    fn before_swap(&self) {}
    /// Notes that the window is closed, on a connection that never is. One that cannot be hidden has
    /// the surface destroyed, and is then let go.
    #[cfg(feature = "window")]
    fn detach(&self, _destroy_surface: &dyn Fn()) {}
}

pub(in crate::platform) struct EglSurface {
    display: Display,
    config: Handle,
    /// Null once it is detached. Its contexts then need none, since they show nothing.
    raw: Cell<Handle>,
    system: ManuallyDrop<Box<dyn System>>,
}

impl EglSurface {
    /// A surface with the config that best suits a window of this `look`.
    ///
    /// # Safety
    /// `native` must be what `eglCreateWindowSurface` takes on `display`, and last as long as `system`.
    pub(super) unsafe fn new(
        (display, native): (Display, Handle),
        look: Look,
        apis: &[Api],
        system: impl System + 'static,
    ) -> Result<Rc<Self>, String> {
        let config = (apis.iter()).find_map(|&api| display.find_window_config(api, look).ok());
        let config = config.ok_or(NOT_OFFERED)?;
        let (egl, _device) = (display.egl, lock_device());
        // SAFETY: the caller's promise, and the list ends in `NONE`.
        let raw = unsafe { (egl.CreateWindowSurface)(display.raw, config, native, &NONE) };
        egl.check(!raw.is_null())?;
        Ok(Rc::new(Self {
            display,
            config,
            raw: Cell::new(raw),
            system: ManuallyDrop::new(Box::new(system)),
        }))
    }

    /// # Safety
    /// None of its contexts may use the surface again.
    unsafe fn destroy(&self) {
        let (raw, _device) = (self.raw.replace(NULL), lock_device());
        if !raw.is_null() {
            // SAFETY: the surface is ours, and the caller's promise.
            unsafe { (self.display.egl.DestroySurface)(self.display.raw, raw) };
        }
    }
}

impl Drawable for EglSurface {
    fn create_context(
        self: Rc<Self>,
        apis: &[Api],
        attempts: &mut Attempts,
    ) -> Option<NativeContext> {
        let create = |api| {
            let window = Some(WindowSurface(self.raw.get(), self.clone()));
            let context = EglContext::new(self.display, self.config, api, window)?;
            NativeContext::new(context, api)
        };
        let name = if IS_ANGLE { "ANGLE" } else { "EGL" };
        (apis.iter().filter(|&&api| !IS_ANGLE || api != Api::Gl33))
            .find_map(|&api| attempts.note(format_args!("{api} on {name}"), create(api)))
    }

    fn prepare(&self, size: (u32, u32)) -> Result<(), String> {
        match self.raw.get().is_null() {
            true => Err("the window is closed".to_owned()),
            false => self.system.prepare(size),
        }
    }

    fn wait_for_refresh(&self, waits: bool) -> Result<(), String> {
        let Display { egl, raw: display } = self.display;
        let interval = self.system.wait_for_refresh(waits).into();
        // SAFETY: EGL checks its handles.
        egl.check(unsafe { (egl.SwapInterval)(display, interval) } != 0)
    }

    fn swap(&self) -> Result<(), String> {
        let Display { egl, raw: display } = self.display;
        self.system.before_swap();
        // SAFETY: EGL checks its handles.
        egl.check(unsafe { (egl.SwapBuffers)(display, self.raw.get()) } != 0)
    }

    #[cfg(feature = "window")]
    unsafe fn detach(&self) {
        if let super::display::Target::Nothing = self.display.least_target()
            && let Some(_pass) = Pass::try_take()
        {
            // SAFETY: these contexts take the surface only to show a frame, which `prepare` refuses.
            self.system.detach(&|| unsafe { self.destroy() });
        }
    }
}

impl Drop for EglSurface {
    fn drop(&mut self) {
        // In a process that is exiting the surface stays, and so must its window.
        let Some(_pass) = Pass::try_take() else {
            return;
        };
        // SAFETY: its contexts have gone.
        unsafe { self.destroy() };
        // SAFETY: the field is not used again.
        unsafe { ManuallyDrop::drop(&mut self.system) };
    }
}
