//! A plain GL ES 3 context, as a native program would make one.

use glutin::{
    api::egl::{context::PossiblyCurrentContext, device::Device, display::Display},
    config::{Api, ConfigSurfaceTypes, ConfigTemplateBuilder},
    context::{ContextApi, ContextAttributesBuilder, Version},
    prelude::*,
};

/// Leaves the context current, with no surface.
pub fn new_context() -> (glow::Context, PossiblyCurrentContext) {
    // The library makes the same choice: a GPU if there is one.
    let devices = Device::query_devices().expect("EGL");
    let device =
        devices.min_by_key(|device| device.extensions().contains("EGL_MESA_device_software"));
    let template = ConfigTemplateBuilder::new()
        .with_api(Api::GLES3)
        .with_surface_type(ConfigSurfaceTypes::empty());
    let attributes = ContextAttributesBuilder::new()
        .with_context_api(ContextApi::Gles(Some(Version::new(3, 0))));
    // SAFETY: no native handles are passed in, and GL is called once the context is current.
    unsafe {
        let display = Display::with_device(&device.expect("a device"), None).expect("a display");
        let config = display
            .find_configs(template.build())
            .expect("configs")
            .next()
            .expect("a config");
        let context = display
            .create_context(&config, &attributes.build(None))
            .expect("a context");
        let context = context
            .make_current_surfaceless()
            .expect("a current context");
        let gl = glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
        (gl, context)
    }
}
