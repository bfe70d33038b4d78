//! A window that GLX draws to.

use std::ffi::{c_int, c_uint};
use std::mem::ManuallyDrop;
use std::rc::Rc;

use super::context::{Config, DRAWABLE_TYPE, GlxContext, Target};
use crate::platform::drawable::Drawable;
use crate::platform::libegl::{Handle, NULL};
use crate::platform::libglx::Xid;
use crate::platform::x11::XWindow;
use crate::platform::{Api, Attempts, NativeContext, Pass, backend::NOT_OFFERED};

const DOUBLEBUFFER: c_int = 5;
const DEPTH_SIZE: c_int = 12;
const VISUAL_ID: c_int = 0x800B;
const SAMPLES: c_int = 100_001;
const WINDOW_BIT: c_int = 1;

pub(in crate::platform) struct GlxSurface {
    config: Config,
    raw: Xid,
    window: ManuallyDrop<XWindow>,
}

impl GlxSurface {
    pub fn new(window: &XWindow) -> Result<Rc<Self>, String> {
        let display = window
            .xlib
            .ok_or("it needs Xlib, and the window has only XCB")?;
        // SAFETY: the window is stored beside the config, and keeps the display open.
        let configs = unsafe { Config::all(display, window.screen) }?.into_iter();
        let config = configs
            .filter(|it| it.value(VISUAL_ID).cast_unsigned() == window.visual)
            .filter(|it| it.value(DRAWABLE_TYPE) & WINDOW_BIT != 0)
            .min_by_key(|it| {
                (
                    -it.value(DOUBLEBUFFER),
                    it.value(SAMPLES),
                    it.value(DEPTH_SIZE),
                )
            })
            .ok_or_else(|| format!("it cannot draw with the visual {:#x}", window.visual))?;
        let create = config.glx.CreateWindow;
        // SAFETY: the window is alive and has the config's visual, and the list ends in 0.
        let (raw, outcome) =
            config.checking(|| unsafe { create(display, config.raw, window.id.into(), &0) });
        if raw == 0 {
            return Err(outcome.err().unwrap_or_else(|| NOT_OFFERED.to_owned()));
        }
        let surface = Self {
            config,
            raw,
            window: ManuallyDrop::new(window.clone()),
        };
        outcome.map(|()| Rc::new(surface))
    }
}

impl Drawable for GlxSurface {
    fn create_context(
        self: Rc<Self>,
        apis: &[Api],
        attempts: &mut Attempts,
    ) -> Option<NativeContext> {
        let target = || Target::Window(self.raw, self.clone());
        let create = |api| {
            // SAFETY: it shares with no other.
            let context = unsafe { GlxContext::new((self.config, api), target, NULL) }?;
            NativeContext::new(context, api)
        };
        (apis.iter()).find_map(|&api| attempts.note(format_args!("{api} on GLX"), create(api)))
    }

    fn prepare(&self, _: (u32, u32)) -> Result<(), String> {
        self.window.check()
    }

    fn wait_for_refresh(&self, waits: bool) -> Result<(), String> {
        type Ext = unsafe extern "C" fn(Handle, Xid, c_int);
        type Mesa = unsafe extern "C" fn(c_uint) -> c_int;
        let config @ Config { glx, display, .. } = self.config;
        let screen = (display, config.screen);
        // SAFETY: these are the functions' signatures, and a context is current on the window.
        let (set, outcome) = config.checking(|| unsafe {
            let ext = glx.extra::<Ext>(screen, c"glXSwapIntervalEXT", "GLX_EXT_swap_control");
            let mesa = glx.extra::<Mesa>(screen, c"glXSwapIntervalMESA", "GLX_MESA_swap_control");
            (ext.map(|set| set(display, self.raw, waits.into())))
                .or_else(|| mesa.map(|set| _ = set(waits.into())))
        });
        outcome.and(set.ok_or_else(|| NOT_OFFERED.to_owned()))
    }

    fn swap(&self) -> Result<(), String> {
        let Config {
            glx, xlib, display, ..
        } = self.config;
        // SAFETY: the display is open, and the window is ours.
        let swap = || unsafe { (glx.SwapBuffers)(display, self.raw) };
        xlib.catching(display, swap).1
    }

    #[cfg(feature = "window")]
    fn is_glx(&self) -> bool {
        true
    }
}

impl Drop for GlxSurface {
    fn drop(&mut self) {
        // In a process that is exiting the surface stays, and so must its window.
        if let Some(_pass) = Pass::try_take() {
            let config @ Config { glx, display, .. } = self.config;
            // SAFETY: the surface is ours and its contexts have gone. Neither field is used again.
            unsafe {
                _ = config.checking(|| (glx.DestroyWindow)(display, self.raw));
                ManuallyDrop::drop(&mut self.window);
            }
        }
    }
}
