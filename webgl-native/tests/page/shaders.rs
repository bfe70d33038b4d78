use webgl_native::prelude::*;

#[test]
fn a_program_that_cannot_be_made_says_which_step_failed_and_why() -> Result {
    let gl = create_canvas(1, 1).get_context()?;
    let empty = "void main() {}";
    for (vertex, fragment, step) in [
        ("void main() { oops; }", empty, "vertex shader"),
        (empty, "void main() { oops; }", "fragment shader"),
        (
            empty,
            "varying lowp vec4 oops; void main() { gl_FragColor = oops; }",
            "link",
        ),
    ] {
        let error = create_program_from_sources(&gl, vertex, fragment)
            .unwrap_err()
            .to_string();
        assert!(error.contains(step) && error.contains("oops"), "{error}");
    }
    Ok(())
}

const EMPTY: &str = "#version 300 es\nvoid main() {}";

/// `None` only on GL ES 2, where the error must say why.
fn webgl2() -> Option<WebGl2RenderingContext> {
    let context = create_canvas(1, 1).get_context2();
    context
        .inspect_err(|error| assert!(error.to_string().contains("gives OpenGL ES 2"), "{error}"))
        .ok()
}

#[test]
fn a_program_with_varyings_captures_a_uniform_block_or_says_why_not() -> Result {
    let Some(gl) = webgl2() else { return Ok(()) };
    let vertex = "#version 300 es
        layout(std140) uniform Block { mat4 matrix; vec3 offset; };
        out vec3 sum;
        void main() { sum = matrix[3].xyz + offset; }";
    let create = |name, mode| create_program_with_varyings(&gl, vertex, EMPTY, &[name], mode);
    for (name, mode, cause) in [
        ("total", gl::SEPARATE_ATTRIBS, "total"),
        ("sum", gl::POINTS, "buffer_mode"),
    ] {
        let error = create(name, mode).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }

    let program = create("sum", gl::SEPARATE_ATTRIBS)?;
    gl.use_program(&program);
    let size = gl.get_active_uniform_block_parameter(&program, 0, gl::UNIFORM_BLOCK_DATA_SIZE);
    for target in [gl::UNIFORM_BUFFER, gl::TRANSFORM_FEEDBACK_BUFFER] {
        gl.bind_buffer_base(target, 0, &gl.create_buffer());
        gl.buffer_data_with_size(target, &size, gl::DYNAMIC_READ);
    }
    gl.buffer_sub_data(gl::UNIFORM_BUFFER, 0, &Mat4::from_translation(Vec3::ONE));
    gl.buffer_sub_data(gl::UNIFORM_BUFFER, 64, &vec3(1.0, 2.0, 3.0));
    gl.enable(gl::RASTERIZER_DISCARD);
    gl.begin_transform_feedback(gl::POINTS);
    gl.draw_arrays(gl::POINTS, 0, 1);
    gl.end_transform_feedback();
    let mut sum = [0.0; 3];
    gl.get_buffer_sub_data(gl::TRANSFORM_FEEDBACK_BUFFER, 0, &mut sum);
    assert_eq!(sum, [2.0, 3.0, 4.0]);
    Ok(())
}
