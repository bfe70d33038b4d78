//! GL code that is not ours, with a context that would show any call of ours that reached it.

use glow::{HasContext, NativeBuffer, NativeTexture};
use glutin::api::egl::{context::PossiblyCurrentContext, device::Device, display::Display};
use glutin::config::{ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::ContextAttributesBuilder;
use glutin::prelude::*;

/// More of each kind than our tests have names in use.
const OBJECTS: usize = 200;
const ROW_LENGTH: i32 = 4096;

pub struct Foreign {
    pub display: Display,
    context: Option<PossiblyCurrentContext>,
    pub gl: glow::Context,
    textures: Vec<NativeTexture>,
    buffers: Vec<NativeBuffer>,
}

impl Foreign {
    /// Makes a context, and leaves it current.
    pub fn new() -> Self {
        let device = Device::query_devices().unwrap().next().unwrap();
        let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty());
        // SAFETY: no native handles are involved, and the context is current when glow is used.
        unsafe {
            let display = Display::with_device(&device, None).unwrap();
            let config = display.find_configs(template.build()).unwrap().next();
            let attributes = ContextAttributesBuilder::new().build(None);
            let context = display.create_context(&config.unwrap(), &attributes);
            let context = context.unwrap().make_current_surfaceless().unwrap();
            let gl = glow::Context::from_loader_function_cstr(|it| display.get_proc_address(it));
            gl.pixel_store_i32(glow::PACK_ROW_LENGTH, ROW_LENGTH);
            gl.pixel_store_i32(glow::UNPACK_ROW_LENGTH, ROW_LENGTH);
            let (textures, buffers) = (0..OBJECTS)
                .map(|_| {
                    let objects = (gl.create_texture().unwrap(), gl.create_buffer().unwrap());
                    gl.bind_texture(glow::TEXTURE_2D, Some(objects.0));
                    gl.bind_buffer(glow::ARRAY_BUFFER, Some(objects.1));
                    objects
                })
                .unzip();
            Self {
                display,
                context: Some(context),
                gl,
                textures,
                buffers,
            }
        }
    }

    pub fn make_current(&self) {
        let context = self.context.as_ref().unwrap();
        context.make_current_surfaceless().unwrap();
    }

    pub fn release(&self) {
        let context = self.context.as_ref().unwrap();
        context.make_not_current_in_place().unwrap();
    }

    /// Destroys the context, which lives on for as long as it stays current.
    pub fn destroy(&mut self) {
        self.context = None;
    }

    /// Checks that the context is still the current one, and is as it was made.
    #[track_caller]
    pub fn assert_undisturbed(&self) {
        let gl = &self.gl;
        // SAFETY: with no context, as after a failure, the functions do nothing.
        unsafe {
            assert_eq!(gl.get_parameter_i32(glow::PACK_ROW_LENGTH), ROW_LENGTH);
            assert_eq!(gl.get_error(), glow::NO_ERROR);
            assert!(self.textures.iter().all(|&texture| gl.is_texture(texture)));
            assert!(self.buffers.iter().all(|&buffer| gl.is_buffer(buffer)));
            let bindings = [glow::TEXTURE_BINDING_2D, glow::ARRAY_BUFFER_BINDING];
            assert_eq!(
                bindings.map(|name| gl.get_parameter_i32(name)),
                [OBJECTS as i32; 2]
            );
            let unbound = [glow::CURRENT_PROGRAM, glow::FRAMEBUFFER_BINDING];
            assert_eq!(unbound.map(|name| gl.get_parameter_i32(name)), [0; 2]);
        }
    }
}

impl Drop for Foreign {
    fn drop(&mut self) {
        if self
            .context
            .as_ref()
            .is_some_and(|context| context.is_current())
        {
            self.release();
        }
    }
}
