//! Headless contexts through EGL's device displays, which need no display server.

use std::sync::{LazyLock, OnceLock};

use glutin::api::egl::device::Device as EglDevice;
use glutin::api::egl::display::Display;
use glutin::config::ConfigSurfaceTypes;
use glutin::error::ErrorKind;
use glutin::prelude::*;
use glutin_egl_sys::egl::NO_SURFACE;

use super::egl::EglContext;
use super::{Api, Attempts, NativeContext, config, exit};

/// A GPU or a software renderer, opened when it is first needed.
struct Device {
    device: EglDevice,
    display: OnceLock<Display>,
}

/// EGL has one display per device for the whole process, and terminating it would destroy every
/// thread's contexts. So the displays are kept for good.
static DEVICES: LazyLock<Result<Vec<Device>, String>> = LazyLock::new(|| {
    let mut devices: Vec<_> = EglDevice::query_devices()
        .map_err(|error| match error.error_kind() {
            ErrorKind::NotFound => "libEGL.so.1 could not be loaded".to_owned(),
            _ => format!("no driver lists its devices ({error})"),
        })?
        .collect();
    if devices.is_empty() {
        return Err("the driver lists no devices".to_owned());
    }
    devices.sort_by_key(|device| device.extensions().contains("EGL_MESA_device_software"));
    let unopened = |device| Device {
        device,
        display: OnceLock::new(),
    };
    Ok(devices.into_iter().map(unopened).collect())
});

impl Device {
    fn open(&self) -> Result<Display, String> {
        // Each time, since other code that has the same display may have terminated it.
        // SAFETY: no native display is passed in, so there is none to keep valid.
        let display = unsafe { Display::with_device(&self.device, None) };
        exit::renew_handler();
        let display = display.map_err(|error| error.to_string())?;
        self.display.get_or_init(|| display.clone());
        Ok(display)
    }
}

pub(super) fn create(apis: &[Api], attempts: &mut Attempts) -> Option<NativeContext> {
    let devices = attempts.note("EGL", DEVICES.as_ref())?;
    devices.iter().enumerate().find_map(|(index, device)| {
        let display = attempts.note(format_args!("EGL device {index}"), device.open())?;
        apis.iter().find_map(|&api| {
            let context = create_on(&display, api);
            attempts.note(format_args!("{api} on EGL device {index}"), context)
        })
    })
}

fn create_on(display: &Display, api: Api) -> Result<NativeContext, String> {
    let template = config::template(api).with_surface_type(ConfigSurfaceTypes::empty());
    // SAFETY: the template names no window.
    let configs = unsafe { display.find_configs(template.build()) };
    let config = configs.map_err(|error| error.to_string())?.next();
    let config = config.ok_or(config::NOT_OFFERED)?;
    // SAFETY: there is no surface to keep alive.
    NativeContext::new(unsafe { EglContext::new(&config, api, NO_SURFACE) }?)
}
