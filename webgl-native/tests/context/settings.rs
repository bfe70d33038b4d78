use crate::support::*;

#[test]
fn settings_are_read_back_clamped_as_the_spec_says() {
    let gl = Gl::new();
    assert_eq!(gl.get_parameter(gl::DITHER), true);
    assert_eq!(gl.get_parameter(gl::STENCIL_WRITEMASK), u32::MAX);
    gl.depth_range(-1, 2);
    gl.blend_color(2, 0.5, -1, 1);
    gl.stencil_op_separate(gl::BACK, gl::ZERO, gl::INCR, gl::INVERT);
    assert_eq!(
        gl.get_parameter(gl::DEPTH_RANGE).as_floats(),
        Some(&[0.0, 1.0][..])
    );
    assert_eq!(
        gl.get_parameter(gl::BLEND_COLOR).as_floats(),
        Some(&[1.0, 0.5, 0.0, 1.0][..])
    );
    assert_eq!(gl.get_parameter(gl::STENCIL_BACK_PASS_DEPTH_FAIL), gl::INCR);
    assert_eq!(gl.get_parameter(gl::STENCIL_PASS_DEPTH_FAIL), gl::KEEP);
    assert!(
        gl.get_parameter(gl::VERSION)
            .to_string()
            .starts_with("WebGL 1.0 ")
    );
    assert!(gl.get_parameter(gl::TRIANGLES).is_null());
    gl.raised(gl::INVALID_ENUM);
}

#[test]
fn webgl_refuses_some_settings_that_gl_es_takes() {
    let gl = Gl::new();
    gl.depth_range(0.7, 0.3);
    gl.refused(InvalidOperation::DepthRange {
        near: 0.7,
        far: 0.3,
    });
    gl.blend_func(gl::CONSTANT_COLOR, gl::ONE_MINUS_CONSTANT_ALPHA);
    gl.raised(gl::INVALID_OPERATION);
    gl.blend_func(gl::ONE, gl::SRC_ALPHA_SATURATE);
    gl.raised(gl::INVALID_ENUM);
    gl.clear(1);
    gl.refused(InvalidValue::ClearMask(1));
}

#[test]
fn the_stencil_sides_must_agree_in_the_bits_that_exist() {
    let gl = Gl::with(ContextAttributes {
        stencil: true,
        ..Default::default()
    });
    gl.quad(SOLID_GREEN);
    gl.stencil_mask_separate(gl::BACK, 0x0F);
    assert_eq!(gl.drawn(), GREEN);
    gl.enable(gl::STENCIL_TEST);
    gl.draw_quad();
    gl.refused(InvalidOperation::StencilSidesDiffer);
    gl.stencil_mask_separate(gl::BACK, 0xFF);
    gl.draw_quad();
}

#[test]
fn culling_blending_and_masks_reach_the_driver() {
    let gl = Gl::new();
    gl.quad(SOLID_GREEN);
    gl.fill(RED);
    gl.enable(gl::CULL_FACE);
    gl.front_face(gl::CW);
    assert_eq!(gl.drawn(), RED);
    gl.cull_face(gl::FRONT);
    gl.enable(gl::BLEND);
    gl.blend_func(gl::ONE, gl::ONE);
    assert_eq!(gl.drawn(), [255, 255, 0, 255]);
    gl.color_mask(true, false, true, true);
    gl.fill(BLUE);
    assert_eq!(gl.pixel(0, 0), [0, 255, 255, 255]);
}

#[test]
fn a_rectangle_of_floats_drops_its_fractions() {
    let gl = Gl::new();
    gl.viewport(-1.9, f32::NAN, 3.9_f32, f64::INFINITY);
    let viewport = gl.get_parameter(gl::VIEWPORT);
    assert_eq!(viewport.as_ints(), Some(&[-1, 0, 3, 0][..]));
    gl.scissor(0, 0, 1e30, -1.5);
    gl.raised(gl::INVALID_VALUE);

    gl.fill(RED);
    gl.enable(gl::SCISSOR_TEST);
    gl.scissor(1.9, 0.5, 1.9, 1);
    gl.fill(GREEN);
    let mut row = [0_u8; 12];
    gl.read_pixels(0.9_f32, 0.9, 3.5, 1, gl::RGBA, gl::UNSIGNED_BYTE, &mut row);
    assert_eq!(row, [RED, GREEN, RED].as_flattened());
}
