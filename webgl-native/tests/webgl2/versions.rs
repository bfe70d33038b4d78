use crate::support::*;

#[test]
fn a_canvas_keeps_the_version_of_its_first_context() {
    with_webgl2(|_, gl| {
        assert_eq!(gl.canvas().get_context2().as_ref(), Ok(gl));
        assert_eq!(gl.as_webgl2().as_ref(), Some(gl));
        let error = gl.canvas().get_context().unwrap_err().to_string();
        assert!(error.contains("has a WebGL 2 context"), "{error}");
        assert!(
            gl.get_parameter(gl::VERSION)
                .to_string()
                .starts_with("WebGL 2.0 ")
        );
    });
    let gl = Gl::new();
    assert_eq!(gl.as_webgl2(), None);
    assert!(gl.canvas().get_context2().is_err());
}

#[test]
fn webgl_1_says_which_constants_need_webgl_2() {
    let gl = Gl::new();
    let refuses = || gl.explained(gl::INVALID_ENUM, &["needs WebGL 2", "get_context2"]);
    gl.bind_buffer(gl::UNIFORM_BUFFER, None);
    refuses();
    gl.bind_texture(gl::TEXTURE_3D, None);
    refuses();
    gl.bind_framebuffer(gl::READ_FRAMEBUFFER, None);
    refuses();
    gl.pixel_storei(gl::UNPACK_ROW_LENGTH, 1);
    refuses();
    gl.enable(gl::RASTERIZER_DISCARD);
    refuses();
    assert!(gl.get_parameter(gl::MAX_SAMPLES).is_null());
    refuses();
    gl.texture();
    gl.blank(1, gl::RED, gl::UNSIGNED_BYTE);
    refuses();
}

#[test]
fn each_version_offers_only_its_own_extensions() {
    assert!(Gl::new().get_extension::<ExtColorBufferFloat>().is_none());
    with_webgl2(|t, gl| {
        assert!(gl.get_extension::<ExtColorBufferFloat>().is_some());
        assert!(gl.get_extension::<OesVertexArrayObject>().is_none());
        assert!(gl.get_extension::<OesTextureFloat>().is_none());
        t.texture();
        t.blank(1, gl::RGBA, gl::HALF_FLOAT_OES);
        t.explained(
            gl::INVALID_ENUM,
            &["HALF_FLOAT_OES", "WebGL 2 does not have"],
        );
    });
}

#[test]
fn a_restored_context_is_still_webgl_2() {
    with_webgl2(|t, gl| {
        let (loser, old) = (
            gl.get_extension::<WebglLoseContext>().unwrap(),
            gl.create_sampler(),
        );
        loser.lose_context();
        t.raised(gl::CONTEXT_LOST_WEBGL);
        gl.canvas().dispatch_events(|event| event.prevent_default());
        loser.restore_context();
        gl.canvas().dispatch_events(|_| {});
        gl.bind_sampler(0, &gl.create_sampler());
        t.raised(gl::NO_ERROR);
        gl.bind_sampler(0, &old);
        t.raised(gl::INVALID_OPERATION);
    });
}
