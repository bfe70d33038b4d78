//! Asking glutin for configs and contexts.

use std::error::Error;
use std::ffi::{CStr, c_void};

use glutin::config::{self, ColorBufferType, Config, ConfigTemplateBuilder};
use glutin::context::{
    AsRawContext, ContextApi, ContextAttributesBuilder, GlProfile, PossiblyCurrentContext,
    RawContext, Robustness, Version,
};
use glutin::display::{Display, GetGlDisplay};
use glutin::prelude::*;
use glutin::surface::{Surface, SurfaceTypeTrait};
use raw_window_handle::RawWindowHandle;

use super::context::{Output, SystemContext};
use super::{Api, Attempts, NativeContext, backend::NOT_OFFERED};

/// The plainest config for a window. We need colour, and nothing else.
///
/// # Safety
/// A `window` must outlive the config.
pub(super) unsafe fn find_config(
    display: &Display,
    window: Option<RawWindowHandle>,
) -> Result<Config, Box<dyn Error>> {
    let mut template = ConfigTemplateBuilder::new()
        .with_alpha_size(0)
        .with_depth_size(0)
        .with_stencil_size(0)
        .with_api(config::Api::OPENGL);
    if let Some(window) = window {
        template = template.compatible_with_native_window(window);
    }
    // SAFETY: the caller's promise.
    let configs = unsafe { display.find_configs(template.build()) }?;
    Ok(configs.min_by_key(drawbacks).ok_or(NOT_OFFERED)?)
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

/// A context to share with, which glutin need not have made.
struct Other(RawContext);

impl AsRawContext for Other {
    fn raw_context(&self) -> RawContext {
        self.0
    }
}

/// What a context is made from. One that shares its objects must be made from the same.
#[derive(Clone)]
pub(super) struct Recipe {
    pub config: Config,
    /// With none, it is whichever OpenGL the driver has, however old.
    pub api: Option<Api>,
    robustness: Robustness,
}

impl Recipe {
    /// What `make` gives for the first of `apis` that works, robust where there is one.
    pub fn first_that_works<C: SystemContext + 'static>(
        config: &Config,
        apis: &[Api],
        attempts: &mut Attempts,
        make: impl Fn(Self) -> Result<C, String>,
    ) -> Option<NativeContext> {
        let make = |api, robustness| {
            let config = config.clone();
            make(Self {
                config,
                api,
                robustness,
            })
        };
        let create = |api| {
            let robust = make(Some(api), Robustness::RobustLoseContextOnReset);
            let context = robust.or_else(|_| make(Some(api), Robustness::NotRobust))?;
            NativeContext::new(context, api)
        };
        let system = config.display().version_string();
        let found = (apis.iter())
            .find_map(|&api| attempts.note(format_args!("{api} on {system}"), create(api)));
        // A refusal gives only a code, so the driver is asked what it is.
        if found.is_none()
            && let Ok(context) = make(None, Robustness::NotRobust)
            && let Ok(identity) = NativeContext::identify(context)
        {
            attempts.note_driver(identity);
        }
        found
    }

    /// # Safety
    /// A `window` must outlive the context, and one to share with must be alive.
    pub unsafe fn create(
        &self,
        window: Option<RawWindowHandle>,
        sharing: Option<RawContext>,
    ) -> Result<PossiblyCurrentContext, String> {
        let version = |major, minor| Some(Version::new(major, minor));
        let mut builder = ContextAttributesBuilder::new().with_robustness(self.robustness);
        builder = match self.api {
            Some(Api::Gles3) => builder.with_context_api(ContextApi::Gles(version(3, 0))),
            Some(Api::Gl33) => builder
                .with_context_api(ContextApi::OpenGl(version(3, 3)))
                .with_profile(GlProfile::Core),
            Some(Api::Gles2) => builder.with_context_api(ContextApi::Gles(version(2, 0))),
            None => builder.with_context_api(ContextApi::OpenGl(version(1, 0))),
        };
        if let Some(other) = sharing {
            builder = builder.with_sharing(&Other(other));
        }
        let (display, attributes) = (self.config.display(), builder.build(window));
        // SAFETY: the caller's promise.
        unsafe { display.create_context(&self.config, &attributes) }
            .map(NotCurrentGlContext::treat_as_possibly_current)
            .map_err(|error| error.to_string())
    }
}

/// A context with a surface that nobody sees, for an interface that needs one.
#[cfg_attr(target_os = "macos", expect(dead_code, reason = "CGL needs none"))]
pub(super) struct Unseen<T: SurfaceTypeTrait> {
    pub context: PossiblyCurrentContext,
    pub surface: Surface<T>,
}

impl<T: SurfaceTypeTrait> SystemContext for Unseen<T> {
    fn make_current(&self, _: Output) -> Result<(), String> {
        (self.context.make_current(&self.surface)).map_err(|error| error.to_string())
    }

    fn is_current(&self) -> bool {
        self.context.is_current()
    }

    fn release(&self) {
        _ = self.context.make_not_current_in_place();
    }

    fn proc_address(&self, name: &CStr) -> *const c_void {
        self.context.display().get_proc_address(name)
    }

    fn may_stay(&self) -> bool {
        true
    }
}
