use crate::support::*;

#[test]
fn every_listed_extension_can_be_enabled_by_name_in_any_case() {
    let gl = Gl::new();
    for name in gl.get_supported_extensions().unwrap() {
        assert_eq!(
            gl.get_extension_by_name(&name.to_lowercase())
                .map(|info| info.name),
            Some(name)
        );
    }
    assert_eq!(gl.get_extension_by_name("WEBGL_no_such_thing"), None);
    gl.quad(SOLID_GREEN);
    assert_eq!(gl.drawn(), GREEN);
}

#[test]
fn float_textures_bring_float_rendering_with_them() {
    let gl = Gl::new();
    gl.get_extension::<OesTextureFloat>().unwrap();
    gl.target(gl::RGBA, gl::FLOAT);
    if !gl
        .get_supported_extensions()
        .unwrap()
        .contains(&"WEBGL_color_buffer_float")
    {
        return assert_eq!(
            (gl.is_gles2(), gl.status()),
            (true, gl::FRAMEBUFFER_INCOMPLETE_ATTACHMENT)
        );
    }
    gl.quad("void main() { gl_FragColor = vec4(100, -2, 0.5, 1); }");
    gl.draw_quad();
    let mut pixel = [0.0; 4];
    gl.read_pixels(0, 0, 1, 1, gl::RGBA, gl::FLOAT, &mut pixel);
    assert_eq!(pixel, [100.0, -2.0, 0.5, 1.0]);
    gl.pixel(0, 0);
    gl.raised(gl::INVALID_OPERATION);
}

#[test]
fn a_depth_texture_starts_at_one_and_holds_what_is_drawn() {
    let gl = Gl::new();
    gl.get_extension::<WebglDepthTexture>().unwrap();
    let (framebuffer, _) = gl.target(gl::RGBA, gl::UNSIGNED_BYTE);
    let depth = gl.texture();
    gl.tex_image_2d(
        gl::TEXTURE_2D,
        0,
        gl::DEPTH_COMPONENT,
        1,
        1,
        0,
        gl::DEPTH_COMPONENT,
        gl::UNSIGNED_SHORT,
        &[0_u16],
    );
    gl.refused(InvalidOperation::DepthTexture);
    gl.blank(4, gl::DEPTH_COMPONENT, gl::UNSIGNED_SHORT);
    gl.attach(gl::DEPTH_ATTACHMENT, &depth);
    gl.bind_framebuffer(gl::FRAMEBUFFER, None);
    gl.quad(TEXTURED);
    assert_eq!(gl.drawn()[0], 255);
    gl.bind_framebuffer(gl::FRAMEBUFFER, &framebuffer);
    gl.clear_depth(0.2);
    gl.clear(gl::DEPTH_BUFFER_BIT);
    gl.bind_framebuffer(gl::FRAMEBUFFER, None);
    assert_eq!(gl.drawn()[0], 51);
}

#[test]
fn draw_buffers_fill_several_textures_at_once() {
    let gl = Gl::new();
    let buffers = gl.get_extension::<WebglDrawBuffers>().unwrap();
    gl.target(gl::RGBA, gl::UNSIGNED_BYTE);
    let second = gl.texture();
    gl.blank(4, gl::RGBA, gl::UNSIGNED_BYTE);
    gl.attach(gl::COLOR_ATTACHMENT1_WEBGL, &second);
    buffers.draw_buffers_webgl(&[gl::COLOR_ATTACHMENT1_WEBGL]);
    gl.raised(gl::INVALID_OPERATION);
    buffers.draw_buffers_webgl(&[gl::COLOR_ATTACHMENT0, gl::COLOR_ATTACHMENT1_WEBGL]);
    gl.quad(SOLID_GREEN);
    gl.draw_quad();
    gl.refused(InvalidOperation::MissingOutput(1));
    gl.quad(
        "#extension GL_EXT_draw_buffers : require
        void main() { gl_FragData[0] = vec4(1, 0, 0, 1); gl_FragData[1] = vec4(0, 0, 1, 1); }",
    );
    // With blending off, factors that allow only one draw buffer do not matter.
    if gl.modern::<WebglBlendFuncExtended>().is_some() {
        gl.blend_func(gl::ONE, gl::SRC1_COLOR_WEBGL);
    }
    assert_eq!(gl.drawn(), RED);
    gl.bind_framebuffer(gl::FRAMEBUFFER, None);
    gl.quad(TEXTURED);
    assert_eq!(gl.drawn(), BLUE);
}

#[test]
fn srgb_texels_are_sampled_as_linear_light() {
    let gl = Gl::new();
    let Some(_) = gl.modern::<ExtSrgb>() else {
        return;
    };
    gl.quad(TEXTURED);
    gl.texture();
    gl.tex_image_2d(
        gl::TEXTURE_2D,
        0,
        gl::SRGB_EXT,
        1,
        1,
        0,
        gl::SRGB_EXT,
        gl::UNSIGNED_BYTE,
        &[0, 188, 255_u8],
    );
    assert_eq!(gl.drawn(), [0, 128, 255, 255]);
}

#[test]
fn a_multi_draw_numbers_its_draws_and_makes_all_or_none() {
    let gl = Gl::new();
    let Some(multi) = gl.modern::<WebglMultiDraw>() else {
        return;
    };
    gl.quad(SOLID_GREEN);
    gl.program(
        "#extension GL_ANGLE_multi_draw : require
        attribute vec2 corner; varying float id;
        void main() { id = float(gl_DrawID); gl_Position = vec4(corner, 0, 1); }",
        "varying lowp float id; void main() { gl_FragColor = vec4(1.0 - id, id, 0, 1); }",
    );
    multi.multi_draw_arrays_webgl(gl::TRIANGLES, &[0, 2], 0, &[3, 3], 0, 2);
    gl.raised(gl::INVALID_OPERATION);
    assert_eq!(gl.pixel(0, 0), CLEAR);
    multi.multi_draw_arrays_webgl(gl::TRIANGLES, &[9, 0, 1], 1, &[3, 3], 0, 2);
    assert_eq!([gl.pixel(0, 0), gl.pixel(3, 3)], [RED, GREEN]);
    assert_eq!(gl.drawn_corners(), [RED; 4]);
}

#[test]
fn a_timer_has_its_result_only_in_a_later_task() {
    let gl = Gl::new();
    let timers = gl.get_extension::<ExtDisjointTimerQuery>().unwrap();
    let query = timers.create_query_ext();
    timers.begin_query_ext(gl::TIME_ELAPSED_EXT, &query);
    assert_eq!(
        timers.get_query_ext(gl::TIME_ELAPSED_EXT, gl::CURRENT_QUERY_EXT),
        query
    );
    gl.fill(RED);
    timers.end_query_ext(gl::TIME_ELAPSED_EXT);
    gl.finish();
    assert!(!timers.get_query_object_ext(&query, gl::QUERY_RESULT_AVAILABLE_EXT));
    gl.canvas().dispatch_events(|_| {});
    assert_eq!(
        timers.get_query_object_ext(&query, gl::QUERY_RESULT_AVAILABLE_EXT),
        true
    );
    timers.query_counter_ext(&query, gl::TIMESTAMP_EXT);
    gl.raised(gl::INVALID_OPERATION);
}

#[test]
fn the_gpus_clock_advances() {
    let gl = Gl::new();
    gl.get_extension::<ExtDisjointTimerQuery>().unwrap();
    let now = || match gl.get_parameter(gl::TIMESTAMP_EXT) {
        Parameter::Int(time) => time,
        other => panic!("{other}"),
    };
    let before = now();
    gl.fill(RED);
    gl.finish();
    assert!(now() > before);
}

#[test]
fn programs_link_in_the_background_and_may_be_dropped_meanwhile() {
    let gl = Gl::new();
    gl.get_extension::<KhrParallelShaderCompile>().unwrap();
    let shaders = gl.get_attached_shaders(&gl.quad(SOLID_GREEN)).unwrap();
    let link = |_| {
        let program = gl.create_program();
        shaders
            .iter()
            .for_each(|shader| gl.attach_shader(&program, shader));
        gl.link_program(&program);
        program
    };
    let kept = (0..8).map(link).step_by(2).collect::<Vec<_>>();
    while !gl.get_program_parameter(&kept[2], gl::COMPLETION_STATUS_KHR) {
        std::thread::yield_now();
    }
    for program in &kept {
        gl.use_program(program);
        gl.fill(RED);
        assert_eq!(gl.drawn(), GREEN);
    }
    link(0);
}
