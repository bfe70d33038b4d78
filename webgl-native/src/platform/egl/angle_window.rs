//! A window that ANGLE draws to.

use std::ptr;
use std::rc::Rc;

use raw_window_handle::{HasWindowHandle, RawWindowHandle};

use super::angle;
use super::context::{EglContext, WindowSurface};
use super::display::{Display, Target, lock_device};
use crate::platform::drawable::Drawable;
use crate::platform::libegl::{Handle, NONE};
use crate::platform::{Api, Attempts, NativeContext, Pass, backend::NOT_OFFERED};

pub(in crate::platform) struct AngleSurface {
    display: Display,
    config: Handle,
    raw: Handle,
    _window: Rc<dyn HasWindowHandle>,
}

impl AngleSurface {
    /// On macOS this must be called on the main thread.
    pub fn new(window: Rc<dyn HasWindowHandle>, apis: &[Api]) -> Result<Rc<Self>, String> {
        let display = angle::open()?;
        let mut configs = angle::offered(apis).into_iter();
        let config = configs.find_map(|api| display.find_config(api, Target::Window).ok());
        let config = config.ok_or(NOT_OFFERED)?;
        let handle = window.window_handle().map_err(|error| error.to_string())?;
        let native = match handle.as_raw() {
            RawWindowHandle::Win32(it) => ptr::without_provenance(it.hwnd.get().cast_unsigned()),
            // SAFETY: it is a live `NSView`, which keeps its layer, and windows are made only on
            // the main thread.
            #[cfg(target_os = "macos")]
            RawWindowHandle::AppKit(it) => unsafe {
                use objc2::{msg_send, runtime::AnyObject};
                let view: &AnyObject = it.ns_view.cast().as_ref();
                let () = msg_send![view, setWantsLayer: true];
                let layer: *mut AnyObject = msg_send![view, layer];
                layer.cast_const().cast()
            },
            _ => return Err("it cannot draw to this kind of window".to_owned()),
        };
        let (egl, _device) = (display.egl, lock_device());
        // SAFETY: the window is stored beside the surface, and the list ends in `NONE`.
        let raw = unsafe { (egl.CreateWindowSurface)(display.raw, config, native, &NONE) };
        egl.check(!raw.is_null())?;
        Ok(Rc::new(Self {
            display,
            config,
            raw,
            _window: window,
        }))
    }
}

impl Drawable for AngleSurface {
    fn create_context(
        self: Rc<Self>,
        apis: &[Api],
        attempts: &mut Attempts,
    ) -> Option<NativeContext> {
        let create = |api| {
            let window = Some(WindowSurface(self.raw, self.clone()));
            NativeContext::new(
                EglContext::new(self.display, self.config, api, window)?,
                api,
            )
        };
        (angle::offered(apis).into_iter())
            .find_map(|api| attempts.note(format_args!("{api} on ANGLE"), create(api)))
    }

    fn wait_for_refresh(&self, waits: bool) -> Result<(), String> {
        let Display { egl, raw: display } = self.display;
        // SAFETY: EGL checks its handles.
        egl.check(unsafe { (egl.SwapInterval)(display, waits.into()) } != 0)
    }

    /// ANGLE follows the window's size by itself.
    fn resize(&self, _: (u32, u32)) {}

    fn swap(&self) -> Result<(), String> {
        let Display { egl, raw: display } = self.display;
        // SAFETY: EGL checks its handles.
        egl.check(unsafe { (egl.SwapBuffers)(display, self.raw) } != 0)
    }
}

impl Drop for AngleSurface {
    fn drop(&mut self) {
        if let Some(_pass) = Pass::try_take() {
            let _device = lock_device();
            // SAFETY: the surface is ours, and its contexts have gone.
            unsafe { (self.display.egl.DestroySurface)(self.display.raw, self.raw) };
        }
    }
}
