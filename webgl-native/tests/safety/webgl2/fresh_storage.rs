//! New storage reads as zero, and depth as 1, whatever is set that could get in the way of clearing it.

use webgl_api::driver::StorageFormat;
use webgl_native::{ArrayBufferView, ElementType, prelude::*};

use super::{SIDE, natively, new_buffer, on_both};
use crate::scene::{self, TRANSPARENT};

const LAYERS: usize = 3;

/// Runs `work` with everything set that stops a clear, or changes an upload.
fn obstructed(gl: &WebGl2RenderingContext, work: impl FnOnce()) {
    let set = |on: bool| {
        for switch in [gl::SCISSOR_TEST, gl::RASTERIZER_DISCARD] {
            [
                WebGlRenderingContext::disable,
                WebGlRenderingContext::enable,
            ][usize::from(on)](gl, switch);
        }
        gl.color_mask(!on, !on, !on, !on);
        gl.depth_mask(!on);
        gl.stencil_mask(if on { 0 } else { 0xFF });
        for name in [
            gl::UNPACK_ROW_LENGTH,
            gl::UNPACK_SKIP_ROWS,
            gl::UNPACK_IMAGE_HEIGHT,
        ] {
            gl.pixel_storei(name, if on { 20 } else { 0 });
        }
    };
    gl.scissor(0, 0, 1, 1);
    set(true);
    new_buffer(gl, gl::PIXEL_UNPACK_BUFFER, &[0x3F; 4096]);
    gl.bind_framebuffer(gl::FRAMEBUFFER, None);
    // This sends the settings to the driver.
    gl.clear(gl::COLOR_BUFFER_BIT);
    work();
    gl.bind_buffer(gl::PIXEL_UNPACK_BUFFER, None);
    set(false);
}

/// Draws transparent pixels where the red of both levels, in every layer, is `expected`.
fn use_checker(gl: &WebGl2RenderingContext, sampler: &str, expected: f32) {
    let vertex = "#version 300 es
        in vec2 corner; void main() { gl_Position = vec4(corner, 0, 1); }";
    let fragment = format!(
        "#version 300 es
        precision highp float; uniform highp {sampler} picture; out vec4 color;
        void main() {{
            for (int i = 0; i < 2 * {LAYERS}; i++) {{
                ivec3 place = ivec3(gl_FragCoord.xy, i / 2) % textureSize(picture, i % 2);
                if (float(texelFetch(picture, place, i % 2).r) != {expected:?}) color = vec4(1);
            }}
        }}"
    );
    gl.use_program(&create_program_from_sources(gl, vertex, &fragment).unwrap());
}

/// The model draws nothing, and checks what a draw would read.
fn is_model(gl: &WebGl2RenderingContext) -> bool {
    gl.driver_info().unwrap().renderer == "model"
}

#[track_caller]
fn assert_blank(gl: &WebGl2RenderingContext) {
    obstructed(gl, || scene::draw(gl));
    scene::draw(gl);
    assert!(is_model(gl) || scene::read(gl, SIDE) == [TRANSPARENT; SIDE * SIDE]);
    scene::assert_no_errors(gl);
}

/// Defines two levels, from bytes that are neither 0 nor a depth of 1 if they are to be `full`.
fn define(
    gl: &WebGl2RenderingContext,
    target: GLenum,
    format: &StorageFormat,
    full: Option<ElementType>,
) {
    let (packing, bytes) = (format.packing(), [0x3F; SIDE * SIDE * LAYERS * 16]);
    let data = full.map(|element_type| ArrayBufferView::new(element_type, &bytes));
    for level in 0..2 {
        let (side, depth) = (
            SIDE >> level,
            LAYERS >> (level * usize::from(target == gl::TEXTURE_3D)),
        );
        gl.tex_image_3d(
            target,
            level,
            format.sized,
            side,
            side,
            depth,
            0,
            packing.format,
            packing.ty,
            data,
        );
    }
}

#[test]
fn every_level_and_layer_of_a_texture_samples_as_blank() {
    use {ElementType::*, StorageFormat as F};
    let (volume, array) = (gl::TEXTURE_3D, gl::TEXTURE_2D_ARRAY);
    on_both(|gl| {
        for (target, sampler, format, element_type, blank) in [
            (volume, "sampler3D", F::RGBA8, Some(U8), 0.0),
            (volume, "isampler3D", F::RGB16I, Some(I16), 0.0),
            (array, "usampler2DArray", F::RG32UI, Some(U32), 0.0),
            (array, "sampler2DArray", F::RGB9_E5, Some(U32), 0.0),
            (array, "sampler2DArray", F::DEPTH24_STENCIL8, Some(U32), 1.0),
            (
                array,
                "sampler2DArray",
                F::DEPTH_COMPONENT32F,
                Some(F32),
                1.0,
            ),
            (array, "sampler2DArray", F::DEPTH32F_STENCIL8, None, 1.0),
        ] {
            use_checker(gl, sampler, blank);
            for is_immutable in [false, true] {
                scene::new_texture(gl, target);
                define(gl, target, format, element_type);
                scene::draw(gl);
                assert!(
                    is_model(gl) || element_type.is_none() || scene::read(gl, 1) != [TRANSPARENT]
                );
                match is_immutable {
                    true => gl.tex_storage_3d(target, 2, format.sized, SIDE, SIDE, LAYERS),
                    false => define(gl, target, format, None),
                }
                // Without this, GL does not say what the second level gives.
                if !is_model(gl) {
                    gl.tex_parameteri(target, gl::TEXTURE_MAX_LEVEL, 1);
                    gl.tex_parameteri(target, gl::TEXTURE_MIN_FILTER, gl::NEAREST_MIPMAP_NEAREST);
                }
                assert_blank(gl);
            }
        }
    });
}

#[test]
fn immutable_compressed_layers_sample_as_blocks_of_zeros() {
    on_both(|gl| {
        let (array, format) = (gl::TEXTURE_2D_ARRAY, gl::COMPRESSED_RGBA_S3TC_DXT5_EXT);
        use_checker(gl, "sampler2DArray", 0.0);
        scene::new_texture(gl, array);
        gl.compressed_tex_image_3d(
            array,
            0,
            format,
            SIDE,
            SIDE,
            LAYERS,
            0,
            &[0xEE_u8; SIDE * SIDE * LAYERS],
        );
        scene::draw(gl);
        gl.tex_storage_3d(array, 2, format, SIDE, SIDE, LAYERS);
        gl.tex_parameteri(array, gl::TEXTURE_MIN_FILTER, gl::NEAREST_MIPMAP_NEAREST);
        assert_blank(gl);
    });
}

#[test]
fn attaching_one_layer_of_integers_leaves_them_all_zero() {
    natively(|gl| {
        let (array, format) = (gl::TEXTURE_2D_ARRAY, StorageFormat::RGBA32UI);
        let texture = scene::new_texture(gl, array);
        define(gl, array, format, Some(ElementType::U32));
        define(gl, array, format, None);
        let attach = |layer| {
            gl.framebuffer_texture_layer(gl::FRAMEBUFFER, gl::COLOR_ATTACHMENT0, &texture, 0, layer)
        };
        obstructed(gl, || {
            gl.bind_framebuffer(gl::FRAMEBUFFER, &gl.create_framebuffer());
            attach(1);
            gl.clear_bufferuiv(gl::COLOR, 0, &[5; 4]);
        });
        for layer in 0..LAYERS {
            let mut texels = [7_u32; SIDE * SIDE * 4];
            attach(layer);
            gl.read_pixels(
                0,
                0,
                SIDE,
                SIDE,
                gl::RGBA_INTEGER,
                gl::UNSIGNED_INT,
                &mut texels,
            );
            assert_eq!(texels, [0; SIDE * SIDE * 4]);
        }
        scene::assert_no_errors(gl);
    });
}

#[test]
fn multisampled_colour_depth_and_stencil_start_cleared() {
    natively(|gl| {
        let planes = [
            (gl::COLOR_ATTACHMENT0, gl::RGBA8),
            (gl::DEPTH_STENCIL_ATTACHMENT, gl::DEPTH24_STENCIL8),
        ];
        let renderbuffers = planes.map(|_| gl.create_renderbuffer());
        let framebuffer = gl.create_framebuffer();
        let allocate = || {
            gl.bind_framebuffer(gl::FRAMEBUFFER, &framebuffer);
            for ((point, format), renderbuffer) in planes.into_iter().zip(&renderbuffers) {
                gl.bind_renderbuffer(gl::RENDERBUFFER, renderbuffer);
                gl.renderbuffer_storage_multisample(gl::RENDERBUFFER, 4, format, SIDE, SIDE);
                gl.framebuffer_renderbuffer(gl::FRAMEBUFFER, point, gl::RENDERBUFFER, renderbuffer);
            }
            assert_eq!(
                gl.check_framebuffer_status(gl::FRAMEBUFFER),
                gl::FRAMEBUFFER_COMPLETE
            );
        };
        let plain = scene::new_texture(gl, gl::TEXTURE_2D);
        scene::define(gl, gl::TEXTURE_2D, 0, SIDE as u32, Some([9; 4]));
        let resolved = || {
            scene::render_to(gl, &plain);
            gl.bind_framebuffer(gl::READ_FRAMEBUFFER, &framebuffer);
            gl.blit_framebuffer(
                0,
                0,
                SIDE,
                SIDE,
                0,
                0,
                SIDE,
                SIDE,
                gl::COLOR_BUFFER_BIT,
                gl::NEAREST,
            );
            scene::render_to(gl, &plain);
            scene::read(gl, SIDE)
        };
        allocate();
        gl.clear_bufferfv(gl::COLOR, 0, &[1.0; 4]);
        gl.clear_bufferfi(gl::DEPTH_STENCIL, 0, 0.0, 9);
        obstructed(gl, allocate);
        assert_eq!(resolved(), [TRANSPARENT; SIDE * SIDE]);

        gl.bind_framebuffer(gl::FRAMEBUFFER, &framebuffer);
        gl.enable(gl::DEPTH_TEST);
        gl.depth_range(1.0, 1.0);
        gl.depth_func(gl::EQUAL);
        gl.enable(gl::STENCIL_TEST);
        gl.stencil_func(gl::EQUAL, 0, 0xFF);
        scene::paint(gl, scene::ORANGE);
        assert_eq!(resolved(), [scene::ORANGE; SIDE * SIDE]);
        scene::assert_no_errors(gl);
    });
}
