//! Contexts that draw to a window.

use std::error::Error;
use std::ffi::{CStr, c_void};
use std::num::NonZeroU32;
use std::rc::Rc;

use glutin::config::{ColorBufferType, Config};
use glutin::context::{
    ContextApi, ContextAttributesBuilder, GlProfile, PossiblyCurrentContext, Robustness, Version,
};
use glutin::display::{Display, GetGlDisplay};
use glutin::prelude::*;
use glutin::surface::{SurfaceAttributesBuilder, WindowSurface};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};

use super::context::{Output, SystemContext};
use super::{Api, Attempts, NativeContext, config};

/// The plainest config for a window, for the first of `apis` that `display` offers.
///
/// A `window` must outlive the config.
pub(super) unsafe fn find_config(
    display: &Display,
    apis: &[Api],
    window: Option<RawWindowHandle>,
    attempts: &mut Attempts,
) -> Option<Config> {
    let find = |api| -> Result<Config, Box<dyn Error>> {
        let mut template = config::template(api);
        if let Some(window) = window {
            template = template.compatible_with_native_window(window);
        }
        // SAFETY: the caller keeps the window alive.
        let configs = unsafe { display.find_configs(template.build()) }?;
        Ok(configs.min_by_key(drawbacks).ok_or(config::NOT_OFFERED)?)
    };
    let system = display.version_string();
    apis.iter()
        .find_map(|&api| attempts.note(format_args!("{api} on {system}"), find(api)))
}

/// Worst first. The ideal has eight bits a channel, is opaque, and adds no sRGB encoding.
fn drawbacks(config: &Config) -> impl Ord + use<> {
    const RGB8: ColorBufferType = ColorBufferType::Rgb {
        r_size: 8,
        g_size: 8,
        b_size: 8,
    };
    (
        !config.hardware_accelerated(),
        config.color_buffer_type() != Some(RGB8),
        config.supports_transparency() == Some(true),
        config.num_samples(),
        config.srgb_capable(),
        config.alpha_size(),
        config.depth_size(),
    )
}

/// A surface cannot be empty, even when its window is.
pub(super) fn at_least_one(pixels: u32) -> NonZeroU32 {
    NonZeroU32::new(pixels).unwrap_or(NonZeroU32::MIN)
}

/// A window's pixels. A context that replaces a lost one draws to the same surface.
pub(super) struct Surface {
    pub(super) raw: glutin::surface::Surface<WindowSurface>,
    config: Config,
    handle: RawWindowHandle,
    /// Last, so that it is dropped after all that refers to it.
    _window: Rc<dyn HasWindowHandle>,
}

impl Surface {
    pub(super) fn new(
        window: Rc<dyn HasWindowHandle>,
        config: Config,
        (width, height): (u32, u32),
    ) -> Result<Rc<Self>, Box<dyn Error>> {
        let handle = window.window_handle().map_err(|error| error.to_string())?;
        let handle = handle.as_raw();
        let attributes = SurfaceAttributesBuilder::<WindowSurface>::new()
            .with_srgb(Some(false))
            .build(handle, at_least_one(width), at_least_one(height));
        // SAFETY: the window is stored beside the surface, and outlives it.
        let raw = unsafe { config.display().create_window_surface(&config, &attributes) }?;
        Ok(Rc::new(Self {
            raw,
            config,
            handle,
            _window: window,
        }))
    }

    /// A context for the first of `apis` that works, robust where there is one.
    pub(super) fn create_context(
        self: &Rc<Self>,
        apis: &[Api],
        attempts: &mut Attempts,
    ) -> Option<(NativeContext, Rc<SurfaceContext>)> {
        let create = |api| {
            let raw = self.ask_glutin(api, Robustness::RobustLoseContextOnReset);
            let context = Rc::new(SurfaceContext {
                raw: raw.or_else(|_| self.ask_glutin(api, Robustness::NotRobust))?,
                substitute: self.ask_egl(api),
                surface: self.clone(),
            });
            NativeContext::new(context.clone()).map(|native| (native, context))
        };
        let system = self.config.display().version_string();
        apis.iter()
            .find_map(|&api| attempts.note(format_args!("{api} on {system}"), create(api)))
    }

    fn ask_glutin(
        &self,
        api: Api,
        robustness: Robustness,
    ) -> Result<PossiblyCurrentContext, String> {
        let builder = ContextAttributesBuilder::new().with_robustness(robustness);
        let builder = match api {
            Api::Gles3 => builder.with_context_api(ContextApi::Gles(Some(Version::new(3, 0)))),
            Api::Gl33 => builder
                .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
                .with_profile(GlProfile::Core),
            Api::Gles2 => builder.with_context_api(ContextApi::Gles(Some(Version::new(2, 0)))),
        };
        let attributes = builder.build(Some(self.handle));
        // SAFETY: the context is stored beside the surface, which keeps the window alive.
        unsafe {
            self.config
                .display()
                .create_context(&self.config, &attributes)
        }
        .map(NotCurrentGlContext::treat_as_possibly_current)
        .map_err(|error| error.to_string())
    }

    /// If this is EGL, a context with the attributes that glutin cannot ask for.
    #[cfg(not(any(windows, target_os = "macos")))]
    fn ask_egl(&self, api: Api) -> Option<Box<dyn SystemContext>> {
        use glutin::surface::{AsRawSurface, RawSurface};
        let (Config::Egl(config), RawSurface::Egl(surface)) =
            (&self.config, self.raw.raw_surface())
        else {
            return None;
        };
        // SAFETY: the context is stored beside the surface, and is dropped first.
        let context = unsafe { super::egl::EglContext::new(config, api, surface) };
        Some(Box::new(context.ok()?))
    }

    #[cfg(any(windows, target_os = "macos"))]
    fn ask_egl(&self, _: Api) -> Option<Box<dyn SystemContext>> {
        None
    }
}

pub(super) struct SurfaceContext {
    pub(super) raw: PossiblyCurrentContext,
    /// A context to draw with in place of `raw`, which glutin's surface still asks to see.
    substitute: Option<Box<dyn SystemContext>>,
    surface: Rc<Surface>,
}

impl SystemContext for Rc<SurfaceContext> {
    fn display_owner(&self) -> Option<Rc<dyn std::any::Any>> {
        Some(self.surface.clone())
    }

    fn make_current(&self, output: Output) -> Result<(), String> {
        match &self.substitute {
            Some(context) => context.make_current(output),
            None => (self.raw.make_current(&self.surface.raw)).map_err(|error| error.to_string()),
        }
    }

    fn is_current(&self) -> bool {
        (self.substitute.as_ref()).map_or_else(|| self.raw.is_current(), |it| it.is_current())
    }

    fn release(&self) {
        match &self.substitute {
            Some(context) => context.release(),
            // If it fails, the connection has gone, and the context with it.
            None => _ = self.raw.make_not_current_in_place(),
        }
    }

    fn proc_address(&self, name: &CStr) -> *const c_void {
        self.raw.display().get_proc_address(name)
    }
}
