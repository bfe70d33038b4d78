//! OpenGL ES on Windows and macOS, from an ANGLE that is beside the program.

use super::context::create_headless;
use super::display::Display;
use crate::platform::libegl::{Egl, NONE, NULL};
use crate::platform::{Api, Attempts, NativeContext};

const PLATFORM_ANGLE: u32 = 0x3202;
/// `EGL_PLATFORM_ANGLE_TYPE_ANGLE`, and its value for Metal.
const ON_METAL: [i32; 3] = [0x3203, 0x3489, NONE];

pub(super) fn open() -> Result<Display, String> {
    let egl = Egl::get()?;
    // By default it may sit on the very OpenGL that it is there to replace.
    let has_metal = egl.has(NULL, "EGL_ANGLE_platform_angle_metal");
    // SAFETY: this platform takes null for the default device, and the list ends in `NONE`.
    let metal =
        has_metal.then(|| unsafe { Display::on_platform(egl, (PLATFORM_ANGLE, NULL), &ON_METAL) });
    metal
        .and_then(Result::ok)
        .map_or_else(|| Display::default(egl), Ok)
}

/// Those of `apis` that ANGLE has.
pub(super) fn offered(apis: &[Api]) -> Vec<Api> {
    apis.iter().copied().filter(|&it| it != Api::Gl33).collect()
}

pub(in crate::platform) fn create(apis: &[Api], attempts: &mut Attempts) -> Option<NativeContext> {
    let apis = Some(offered(apis)).filter(|apis| !apis.is_empty())?;
    create_headless("ANGLE", open(), &apis, attempts)
}
