//! OpenGL ES on Windows and macOS, from an ANGLE that is beside the program.

use std::ptr;
use std::rc::Rc;

use raw_window_handle::RawWindowHandle;

use super::context::create_headless;
use super::display::{Display, Look};
use super::window::{EglSurface, System};
use crate::platform::claim::Claim;
use crate::platform::libegl::{Egl, NONE, NULL};
use crate::platform::{Api, Attempts, NativeContext};

const PLATFORM_ANGLE: u32 = 0x3202;
/// `EGL_PLATFORM_ANGLE_TYPE_ANGLE`, and its value for Metal.
const ON_METAL: [i32; 3] = [0x3203, 0x3489, NONE];

fn open() -> Result<Display, String> {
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
fn offered(apis: &[Api]) -> Vec<Api> {
    apis.iter().copied().filter(|&it| it != Api::Gl33).collect()
}

pub(in crate::platform) fn create(apis: &[Api], attempts: &mut Attempts) -> Option<NativeContext> {
    let apis = Some(offered(apis)).filter(|apis| !apis.is_empty())?;
    create_headless("ANGLE", open(), &apis, attempts)
}

/// ANGLE follows the window's size by itself.
impl System for Rc<Claim> {}

impl EglSurface {
    /// On macOS this must be called on the main thread.
    pub(in crate::platform) fn on_angle(
        claim: &Rc<Claim>,
        apis: &[Api],
    ) -> Result<Rc<Self>, String> {
        let display = open()?;
        let native = match claim.window {
            RawWindowHandle::Win32(it) => ptr::without_provenance(it.hwnd.get().cast_unsigned()),
            // SAFETY: it is a live `NSView`, which keeps its layer, and this is the main thread.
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
        // SAFETY: ANGLE takes a window's handle or a layer, and the claim keeps that alive.
        unsafe {
            Self::new(
                (display, native),
                Look::PLAIN,
                &offered(apis),
                claim.clone(),
            )
        }
    }
}
