//! What the driver's own draws into a window have in common.

use webgl_api::{
    driver::{Drawing, Name, ResourceKind, TextureTarget},
    glsl::{self, Stage},
};

use super::gl_driver::GlDriver;

/// The most attributes that one of them reads.
const ATTRIBUTES: usize = 3;

pub(super) fn describe(failure: webgl_api::driver::Failure) -> String {
    webgl_api::Error::from(failure).to_string()
}

impl GlDriver {
    /// Builds a program whose attributes are numbered in order, and finds its uniforms. The
    /// fragment shader gets the highest precision that there is.
    pub(super) fn own_program<const N: usize>(
        &self,
        [vertex, fragment]: [&str; 2],
        attributes: &[&str],
        uniforms: [&str; N],
    ) -> Result<(Name, [u32; N]), String> {
        const PRECISION: &str = "
            #ifdef GL_FRAGMENT_PRECISION_HIGH
            precision highp float;
            #else
            precision mediump float;
            #endif
            ";
        assert!(attributes.len() <= ATTRIBUTES);
        let environment = self.capabilities.shader_environment(Default::default());
        let compile = |source: &str, stage| {
            glsl::compile(source, stage, &environment).map_err(|error| error.to_string())
        };
        let vertex = compile(vertex, Stage::Vertex)?;
        let fragment = compile(&format!("{PRECISION}{fragment}"), Stage::Fragment)?;
        let names = attributes.iter().map(|&name| name.to_owned());
        let bindings = names.zip(0..).collect();
        let linked = glsl::link(&vertex, &fragment, &bindings, &environment, self.dialect())
            .map_err(|error| error.to_string())?;
        let program = self.create(ResourceKind::Program).map_err(describe)?;
        self.start_link(program, &linked, None);
        self.link_result(program)?;
        let mut locations = [0; N];
        for (location, name) in locations.iter_mut().zip(uniforms) {
            *location = (linked.uniforms.iter().find(|uniform| uniform.name == name))
                .and_then(|uniform| self.uniform_location(program, &uniform.driver_name))
                .ok_or_else(|| format!("it has no uniform `{name}`"))?;
        }
        Ok((program, locations))
    }

    /// Lends `draw` the program, the first attributes of the shared vertex array, and unit 0 with no sampler.
    pub(super) fn borrowing_bindings<T>(&self, draw: impl FnOnce() -> T) -> T {
        let (gl, bound) = (&self.functions, &self.bound);
        let program = bound.program.get();
        let texture = bound.textures[0][TextureTarget::Texture2d as usize].get();
        let sampler = bound.samplers[0].get();
        let (kept, enabled) = (self.vertex_arrays.bound(), bound.enabled_arrays.get());
        let arrays: [_; ATTRIBUTES] = std::array::from_fn(|index| {
            let array = &bound.arrays[index];
            (array.pointer.get(), array.divisor.get())
        });

        self.switch_vertex_array(None);
        self.bind_sampler(0, None);
        let result = draw();

        self.enable_attribute_arrays(enabled);
        for (index, (pointer, divisor)) in (0..).zip(arrays) {
            if let Some((buffer, format, offset)) = pointer {
                self.set_attribute_array(index, buffer, format, offset, divisor);
            }
        }
        self.switch_vertex_array(kept);
        self.bind_unit(gl, 0, TextureTarget::Texture2d, texture);
        self.bind_sampler(0, sampler);
        self.bind_program(gl, program);
        result
    }
}
