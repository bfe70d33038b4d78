//! Sharing a thread with GL code that is not ours.

use glow::HasContext;
use glutin::api::egl::{context::PossiblyCurrentContext, device::Device, display::Display};
use glutin::config::{ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::ContextAttributesBuilder;
use glutin::prelude::*;
use webgl_native::prelude::*;
use webgl_native::release_current_context;

use crate::{fill, first_pixel};

/// Another library's context, made current.
fn other_context() -> (PossiblyCurrentContext, glow::Context) {
    let device = Device::query_devices().unwrap().next().unwrap();
    let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty());
    // SAFETY: no native handles are involved, and the context is current when glow loads.
    unsafe {
        let display = Display::with_device(&device, None).unwrap();
        let config = display.find_configs(template.build()).unwrap().next();
        let attributes = ContextAttributesBuilder::new().build(None);
        let context = display.create_context(&config.unwrap(), &attributes);
        let context = context.unwrap().make_current_surfaceless().unwrap();
        let raw = glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
        (context, raw)
    }
}

#[test]
fn each_side_keeps_its_own_state() -> Result {
    let gl = create_canvas(1, 1).get_context()?;
    release_current_context();
    let (other, raw) = other_context();
    // SAFETY: the other context is current.
    unsafe { raw.clear_color(0.25, 0.25, 0.25, 0.25) };

    for red in 1..4 {
        fill(&gl, [red, 0, 0, 255]);
        assert_eq!(first_pixel(&gl), [red, 0, 0, 255]);

        release_current_context();
        other.make_current_surfaceless().unwrap();
        let mut color = [0.0; 4];
        // SAFETY: the other context is current, and the query writes four floats.
        unsafe { raw.get_parameter_f32_slice(glow::COLOR_CLEAR_VALUE, &mut color) };
        assert_eq!(color, [0.25; 4]);
    }

    release_current_context();
    assert!(other.is_current(), "only our own context is ever released");
    Ok(())
}
