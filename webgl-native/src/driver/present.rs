//! Draws the last composited picture into a window, over white as a page would, or into a texture.

use glow::HasContext;
use webgl_api::{
    ColorSpace,
    driver::{AttributeFormat, Buffers, Drawing, Encoding, Raster, ResourceKind, TextureTarget},
    gl,
    glsl::{self, Dialect, Stage, VariableType},
};

use super::{gl_driver::GlDriver, surfaces::Presenter};

const VERTEX_SHADER: &str = "
attribute vec2 corner;
varying vec2 place;
void main() {
    place = corner * 0.5 + 0.5;
    gl_Position = vec4(corner, 0.0, 1.0);
}";

const FRAGMENT_SHADER: &str = "
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
uniform sampler2D picture;
uniform mat3 toSrgb;
uniform bvec4 flags; // premultiplied; needs converting; sampled as linear light; for a texture
varying vec2 place;
void main() {
    vec4 color = texture2D(picture, vec2(place.x, flags.w ? 1.0 - place.y : place.y));
    if (flags.y) {
        vec3 light = color.rgb;
        if (!flags.z) {
            light = mix(light / 12.92, pow((light + 0.055) / 1.055, vec3(2.4)), step(0.04045, light));
        }
        light = clamp(toSrgb * light, 0.0, 1.0);
        color.rgb = mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
    }
    color.rgb *= flags.x ? 1.0 : color.a;
    gl_FragColor = flags.w ? color : vec4(color.rgb + (1.0 - color.a), 1.0);
}";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Destination {
    Window,
    /// It keeps the picture's alpha, premultiplied, and has the top row first.
    Texture,
}

/// One triangle that covers the window.
const CORNERS: [f32; 6] = [-1.0, -1.0, 3.0, -1.0, -1.0, 3.0];
const CORNER_FORMAT: AttributeFormat = AttributeFormat {
    size: 2,
    ty: gl::FLOAT,
    normalized: false,
    stride: 0,
    integer: false,
};

impl Presenter {
    fn new(driver: &GlDriver) -> Result<Self, String> {
        let failed = |failure| webgl_api::Error::from(failure).to_string();
        let environment = driver.capabilities.shader_environment(Default::default());
        let vertex = glsl::compile(VERTEX_SHADER, Stage::Vertex, &environment)
            .map_err(|error| error.to_string())?;
        let fragment = glsl::compile(FRAGMENT_SHADER, Stage::Fragment, &environment)
            .map_err(|error| error.to_string())?;
        let bindings = [("corner".to_owned(), 0)].into();
        let linked = glsl::link(
            &vertex,
            &fragment,
            &bindings,
            &environment,
            driver.dialect(),
        )
        .map_err(|error| error.to_string())?;
        let program = driver.create(ResourceKind::Program).map_err(failed)?;
        driver.start_link(program, &linked, None);
        driver.link_result(program)?;
        let location = |name: &str| {
            let uniform = linked
                .uniforms
                .iter()
                .find(|uniform| uniform.name == name)?;
            driver.uniform_location(program, &uniform.driver_name)
        };
        let buffer = driver.create(ResourceKind::Buffer).map_err(failed)?;
        driver
            .buffer_data(
                buffer,
                gl::ARRAY_BUFFER,
                bytemuck::cast_slice(&CORNERS),
                gl::STATIC_DRAW,
            )
            .map_err(failed)?;
        Ok(Self {
            program,
            corners: buffer,
            to_srgb: location("toSrgb").ok_or("it has no matrix")?,
            flags: location("flags").ok_or("it has no flags")?,
        })
    }
}

impl GlDriver {
    /// Stretches the picture over the window's framebuffer, and leaves every binding as it was.
    /// The first time, it says why if it can only ever draw white.
    pub fn present(&self, size: (u32, u32)) -> Result<(), String> {
        let is_first = self.presenter.get().is_none();
        let gl = &self.functions;
        // Desktop GL may give a window an sRGB framebuffer, and would then convert what is drawn.
        let desktop = self.dialect() == Dialect::Core330;
        if desktop {
            // SAFETY: *current*, and desktop GL 3.3 has this switch.
            unsafe { gl.disable(glow::FRAMEBUFFER_SRGB) };
        }
        let plain = Raster::new(size);
        let undithered = Raster {
            switches: plain.switches.with(gl::DITHER, false),
            ..plain
        };
        self.with_framebuffer(gl, None, || {
            self.with_raster(
                |_| undithered,
                || self.uncounted(|| self.draw_picture(gl, Destination::Window)),
            )
        });
        if desktop {
            // SAFETY: as above.
            unsafe { gl.enable(glow::FRAMEBUFFER_SRGB) };
        }
        match self.presenter.get() {
            Some(Err(cause)) if is_first => Err(cause.clone()),
            _ => Ok(()),
        }
    }

    pub(super) fn draw_picture(&self, gl: &glow::Context, destination: Destination) {
        let (shown, bound) = (&self.surfaces.shown, &self.bound);
        let (Some(storage), Ok(presenter)) = (
            shown.storage.get(),
            self.presenter.get_or_init(|| Presenter::new(self)),
        ) else {
            let blank = webgl_api::driver::ClearValues {
                color: [f32::from(destination == Destination::Window); 4],
                ..Default::default()
            };
            return self.clear(gl::COLOR_BUFFER_BIT, &blank);
        };
        let (program, texture) = (
            bound.program.get(),
            bound.textures[0][TextureTarget::Texture2d as usize].get(),
        );
        let (pointer, divisor) = (bound.arrays[0].pointer.get(), bound.arrays[0].divisor.get());
        let enabled = bound.enabled_arrays.get();

        let color_space = self.surfaces.shown_color_space.get();
        let is_linear = storage.format.channels.encoding == Encoding::Srgb;
        let flags = [
            self.attributes.premultiplied_alpha,
            is_linear || color_space != ColorSpace::Srgb,
            is_linear,
            destination == Destination::Texture,
        ];
        let matrix = color_space.to_srgb().to_cols_array().map(f32::to_bits);
        self.set_uniform(
            presenter.program,
            presenter.flags,
            VariableType::BVec4,
            &flags.map(u32::from),
        );
        self.set_uniform(
            presenter.program,
            presenter.to_srgb,
            VariableType::Mat3,
            &matrix,
        );
        let sampler = bound.samplers[0].get();
        self.bind_sampler(0, None);
        self.bind_unit(gl, 0, TextureTarget::Texture2d, Some(shown.texture));
        self.set_attribute_array(0, presenter.corners, CORNER_FORMAT, 0, 0);
        self.enable_attribute_arrays(1);
        self.draw_arrays(gl::TRIANGLES, 0, 3, 1);

        self.enable_attribute_arrays(enabled);
        if let Some((buffer, format, offset)) = pointer {
            self.set_attribute_array(0, buffer, format, offset, divisor);
        }
        self.bind_unit(gl, 0, TextureTarget::Texture2d, texture);
        self.bind_sampler(0, sampler);
        self.bind_program(gl, program);
    }
}
