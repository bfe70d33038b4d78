//! Draws the last composited picture into a window, over white as a page would, or into a texture.

use glow::HasContext;
use webgl_api::{
    ColorSpace,
    driver::{AttributeFormat, Buffers, Drawing, Encoding, Raster, ResourceKind, TextureTarget},
    gl,
    glsl::{Dialect, VariableType},
};

use super::{gl_driver::GlDriver, own_draws::describe, surfaces::Presenter};

const VERTEX_SHADER: &str = "
attribute vec2 corner;
varying vec2 place;
void main() {
    place = corner * 0.5 + 0.5;
    gl_Position = vec4(corner, 0.0, 1.0);
}";

const FRAGMENT_SHADER: &str = "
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
        let shaders = [VERTEX_SHADER, FRAGMENT_SHADER];
        let (program, [to_srgb, flags]) =
            driver.own_program(shaders, &["corner"], ["toSrgb", "flags"])?;
        let buffer = driver.create(ResourceKind::Buffer).map_err(describe)?;
        driver
            .buffer_data(
                buffer,
                gl::ARRAY_BUFFER,
                bytemuck::cast_slice(&CORNERS),
                gl::STATIC_DRAW,
            )
            .map_err(describe)?;
        Ok(Self {
            program,
            corners: buffer,
            to_srgb,
            flags,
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
        let mut outcome = Ok(());
        let draw = || {
            self.draw_picture(gl, Destination::Window);
            outcome = self.draw_overlay(size);
            // A window with one buffer ignores the swap, and is shown by a flush while it is bound.
            self.flush();
        };
        // In this order, because the workaround for leaving a scissor box binds framebuffers.
        let in_window = || self.with_framebuffer(gl, None, || self.uncounted(draw));
        self.with_raster(|_| undithered, in_window);
        if desktop {
            // SAFETY: as above.
            unsafe { gl.enable(glow::FRAMEBUFFER_SRGB) };
        }
        match self.presenter.get() {
            Some(Err(cause)) if is_first => Err(cause.clone()),
            _ => outcome,
        }
    }

    #[cfg(not(feature = "controls"))]
    fn draw_overlay(&self, _: (u32, u32)) -> Result<(), String> {
        Ok(())
    }

    /// A failure is reported once, and not for each frame that it lasts.
    #[cfg(feature = "controls")]
    fn draw_overlay(&self, size: (u32, u32)) -> Result<(), String> {
        let outcome = self.paint_overlay(&self.overlay.current.borrow(), size);
        let had_failed = self.overlay.has_failed.replace(outcome.is_err());
        if had_failed { Ok(()) } else { outcome }
    }

    pub(super) fn draw_picture(&self, gl: &glow::Context, destination: Destination) {
        self.borrowing_bindings(|| self.stretch_picture(gl, destination));
    }

    fn stretch_picture(&self, gl: &glow::Context, destination: Destination) {
        let shown = &self.surfaces.shown;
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
        self.bind_unit(gl, 0, TextureTarget::Texture2d, Some(shown.texture));
        self.set_attribute_array(0, presenter.corners, CORNER_FORMAT, 0, 0);
        self.enable_attribute_arrays(1);
        self.draw_arrays(gl::TRIANGLES, 0, 3, 1);
    }
}
