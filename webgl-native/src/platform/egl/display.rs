//! EGL displays and their configs.

use std::ptr;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::platform::libegl::{Egl, Handle, IS_ANGLE, NONE, NULL};
use crate::platform::{Api, backend::NOT_OFFERED, exit};

/// Asks for a display that other code's `eglTerminate` does not end.
#[cfg(not(any(windows, target_os = "macos")))]
pub(super) const TRACK_REFERENCES: [i32; 3] = [0x3352, 1, NONE];

const ALPHA_SIZE: i32 = 0x3021;
const COLOR_SIZES: [i32; 3] = [0x3022, 0x3023, 0x3024];
const DEPTH_SIZE: i32 = 0x3025;
const NATIVE_VISUAL_ID: i32 = 0x302E;
const SAMPLES: i32 = 0x3031;
const SURFACE_TYPE: i32 = 0x3033;
const RENDERABLE_TYPE: i32 = 0x3040;

/// What a config must be able to draw to, as its `EGL_SURFACE_TYPE`.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Nothing = 0,
    Pbuffer = 1,
    Window = 4,
}

/// How the pixels of a window are stored.
#[derive(Clone, Copy)]
pub(super) struct Look {
    /// On X11, its visual.
    pub visual: Option<u32>,
    /// The bits of a pixel. Of 32, eight are alpha.
    pub depth: u8,
}

impl Look {
    /// Eight bits of each colour, and nothing else.
    pub const PLAIN: Self = Self {
        visual: None,
        depth: 24,
    };
}

/// A display that has been initialized. We never terminate a device's: there is one in the whole
/// process, and that would destroy every thread's contexts.
#[derive(Clone, Copy)]
pub(in crate::platform) struct Display {
    pub egl: &'static Egl,
    pub raw: Handle,
}

/// ANGLE's contexts all draw through one device, which only one thread may use at a time.
pub(super) fn lock_device() -> Option<MutexGuard<'static, ()>> {
    static DEVICE: Mutex<()> = Mutex::new(());
    IS_ANGLE.then(|| DEVICE.lock().unwrap_or_else(PoisonError::into_inner))
}

impl Display {
    pub(super) fn default(egl: &'static Egl) -> Result<Self, String> {
        // SAFETY: null asks for the default display.
        Self::initialize(egl, unsafe { (egl.GetDisplay)(NULL) })
    }

    /// # Safety
    /// `native` must be what the platform takes, and last for good. `attributes` must end in `NONE`.
    pub(super) unsafe fn on_platform(
        egl: &'static Egl,
        platform: (u32, Handle),
        attributes: &[i32],
    ) -> Result<Self, String> {
        // SAFETY: the caller's promise.
        Self::initialize(egl, unsafe { Self::find(egl, platform, attributes) }?)
    }

    /// A display's handle, which may be null or not yet initialized.
    ///
    /// # Safety
    /// `native` must be what the platform takes. `attributes` must end in `NONE`.
    pub(super) unsafe fn find(
        egl: &Egl,
        (platform, native): (u32, Handle),
        attributes: &[i32],
    ) -> Result<Handle, String> {
        type Get = unsafe extern "system" fn(u32, Handle, *const i32) -> Handle;
        // SAFETY: this is the function's signature, and the caller answers for its arguments.
        unsafe {
            let get = egl.extra::<Get>(c"eglGetPlatformDisplayEXT", &["EGL_EXT_platform_base"]);
            Ok(get.ok_or(NOT_OFFERED)?(
                platform,
                native,
                attributes.as_ptr(),
            ))
        }
    }

    /// It is done for each context, since other code that has the display may have terminated it.
    pub(super) fn initialize(egl: &'static Egl, raw: Handle) -> Result<Self, String> {
        if raw.is_null() {
            return Err("the driver has no such display".to_owned());
        }
        let _device = lock_device();
        // SAFETY: it is a display, and the version need not be taken.
        let opened = unsafe { (egl.Initialize)(raw, ptr::null_mut(), ptr::null_mut()) };
        let opened = egl.check(opened != 0);
        exit::renew_handler();
        opened.map(|()| Self { egl, raw })
    }

    /// What a context must draw to, though we use only framebuffer objects.
    pub(super) fn least_target(self) -> Target {
        match self.egl.has(self.raw, "EGL_KHR_surfaceless_context") {
            true => Target::Nothing,
            false => Target::Pbuffer,
        }
    }

    /// The plainest config for a context with no window.
    pub(super) fn find_config(self, api: Api) -> Result<Handle, String> {
        self.nearest_config(api, self.least_target(), Look::PLAIN)
    }

    pub(super) fn find_window_config(self, api: Api, look: Look) -> Result<Handle, String> {
        self.nearest_config(api, Target::Window, look)
    }

    /// Mesa has configs for only some visuals, and draws to any window with the same colour bits.
    fn nearest_config(self, api: Api, target: Target, look: Look) -> Result<Handle, String> {
        let (colors, alpha) = match look.depth.into() {
            32 => (24, 8),
            depth => (depth, 0),
        };
        let api = match api {
            Api::Gles3 => 0x40,
            Api::Gl33 => 0x8,
            Api::Gles2 => 0x4,
        };
        let wanted = [SURFACE_TYPE, target as i32, RENDERABLE_TYPE, api, NONE];
        let (mut configs, mut count) = ([NULL; 1024], 0);
        // SAFETY: the list ends in `NONE`, and EGL is told how much room there is.
        self.egl.check(unsafe {
            let (list, room) = (configs.as_mut_ptr(), configs.len() as i32);
            (self.egl.ChooseConfig)(self.raw, wanted.as_ptr(), list, room, &raw mut count) != 0
        })?;
        let drawbacks = |&config: &Handle| {
            let value = |name| {
                let mut value = 0;
                // SAFETY: it is one of this display's configs, and one integer is written.
                unsafe { (self.egl.GetConfigAttrib)(self.raw, config, name, &raw mut value) };
                value
            };
            (
                COLOR_SIZES.map(value).iter().sum::<i32>() != colors,
                value(ALPHA_SIZE) < alpha,
                (look.visual).is_some_and(|it| it != value(NATIVE_VISUAL_ID).cast_unsigned()),
                [SAMPLES, ALPHA_SIZE, DEPTH_SIZE].map(value),
            )
        };
        let configs = configs.into_iter().take(count as usize);
        Ok(configs.min_by_key(drawbacks).ok_or(NOT_OFFERED)?)
    }
}
