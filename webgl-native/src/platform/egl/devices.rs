//! Headless contexts on Linux and the BSDs, where EGL's devices need no display server.

use std::ffi::c_char;
use std::ptr;
use std::sync::{Mutex, PoisonError};

use super::context::create_headless;
use super::display::{Display, TRACK_REFERENCES};
use crate::platform::libegl::{self, Egl, Handle, NONE, NULL};
use crate::platform::{Api, Attempts, NativeContext, backend::NOT_OFFERED, choice};

const PLATFORM_DEVICE: u32 = 0x313F;
const PLATFORM_SURFACELESS: u32 = 0x31DD;

/// A GPU or a software renderer.
struct Device {
    raw: Handle,
    name: String,
    is_software: bool,
}

/// The GPUs come first, then software, and then the displays that EGL chooses by itself.
pub(in crate::platform) fn create(apis: &[Api], attempts: &mut Attempts) -> Option<NativeContext> {
    let egl = attempts.note("EGL", Egl::get())?;
    let devices = attempts.note("EGL devices", list(egl)).unwrap_or_default();
    let (software, gpus): (Vec<_>, Vec<_>) = devices.iter().partition(|it| it.is_software);
    let on_device = |device: &Device, apis: &[Api], attempts: &mut Attempts| {
        create_headless(&device.name, open(egl, device), apis, attempts)
    };
    let gpu = choice::best(&gpus, apis, |gpu, apis| on_device(gpu, apis, attempts));
    (gpu.map(|(_, context)| context))
        .or_else(|| software.iter().find_map(|it| on_device(it, apis, attempts)))
        .or_else(|| create_headless("surfaceless EGL", surfaceless(egl), apis, attempts))
        .or_else(|| {
            create_headless(
                "EGL's default display",
                Display::default(egl),
                apis,
                attempts,
            )
        })
}

fn list(egl: &Egl) -> Result<Vec<Device>, String> {
    type Query = unsafe extern "system" fn(i32, *mut Handle, *mut i32) -> u32;
    type Describe = unsafe extern "system" fn(Handle, i32) -> *const c_char;
    const BOTH: &str = "EGL_EXT_device_base";
    /// Drivers are loaded, and look for their devices, at the first call.
    static LISTING: Mutex<()> = Mutex::new(());

    let _listing = LISTING.lock().unwrap_or_else(PoisonError::into_inner);
    // SAFETY: these are the functions' signatures.
    let (query, describe) = unsafe {
        let query =
            egl.extra::<Query>(c"eglQueryDevicesEXT", &[BOTH, "EGL_EXT_device_enumeration"]);
        let describe =
            egl.extra::<Describe>(c"eglQueryDeviceStringEXT", &[BOTH, "EGL_EXT_device_query"]);
        query.zip(describe).ok_or("no driver lists its devices")?
    };
    let mut count = 0;
    // SAFETY: with no list, it writes only the count.
    egl.check(unsafe { query(0, ptr::null_mut(), &raw mut count) } != 0)?;
    if count <= 0 {
        return Err("the driver lists none".to_owned());
    }
    let mut devices = vec![NULL; count as usize];
    // SAFETY: it is told how much room there is.
    egl.check(unsafe { query(count, devices.as_mut_ptr(), &raw mut count) } != 0)?;
    let device = |(index, raw)| Device {
        raw,
        name: format!("EGL device {index}"),
        // SAFETY: it is a device, and the answer is null or a string that lasts.
        is_software: unsafe {
            libegl::is_listed(
                describe(raw, libegl::EXTENSIONS),
                "EGL_MESA_device_software",
            )
        },
    };
    let devices = devices.into_iter().take(count as usize).enumerate();
    Ok(devices.map(device).collect())
}

fn open(egl: &'static Egl, device: &Device) -> Result<Display, String> {
    // SAFETY: a device lasts as long as the library, and both lists end in `NONE`.
    let open =
        |list: &[_]| unsafe { Display::on_platform(egl, (PLATFORM_DEVICE, device.raw), list) };
    // The extension is listed if any one of the installed drivers has it.
    let tracked = (egl.has(NULL, "EGL_KHR_display_reference")).then(|| open(&TRACK_REFERENCES));
    tracked
        .and_then(Result::ok)
        .map_or_else(|| open(&[NONE]), Ok)
}

fn surfaceless(egl: &'static Egl) -> Result<Display, String> {
    if !egl.has(NULL, "EGL_MESA_platform_surfaceless") {
        return Err(NOT_OFFERED.to_owned());
    }
    // SAFETY: this platform takes no native display, and the list ends in `NONE`.
    unsafe { Display::on_platform(egl, (PLATFORM_SURFACELESS, NULL), &[NONE]) }
}
