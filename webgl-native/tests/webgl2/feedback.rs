use crate::support::*;

const TARGET: GLenum = gl::TRANSFORM_FEEDBACK_BUFFER;

/// Uses a program that captures twice and three times its attribute, which is 1, 2, 3 and 4.
fn capturing(t: &Gl, gl: &WebGl2RenderingContext, mode: GLenum) -> (WebGlProgram, WebGlBuffer) {
    let vertex = "in float corner; out float twice; out float thrice;
        void main() { twice = 2.0 * corner; thrice = 3.0 * corner; }";
    let program = t.program(&es300(vertex), &es300("void main() {}"));
    gl.transform_feedback_varyings(&program, &["twice", "thrice"], mode);
    gl.link_program(&program);
    gl.enable(gl::RASTERIZER_DISCARD);
    (program, t.attribute(0, 1, &[1.0, 2.0, 3.0, 4.0]))
}

fn floats<const N: usize>(gl: &WebGl2RenderingContext, buffer: &WebGlBuffer) -> [f32; N] {
    let mut values = [-1.0; N];
    gl.bind_buffer(TARGET, buffer);
    gl.get_buffer_sub_data(TARGET, 0, &mut values);
    values
}

#[test]
fn draws_append_until_the_buffer_is_full_and_a_pause_keeps_the_place() {
    with_webgl2(|t, gl| {
        capturing(t, gl, gl::INTERLEAVED_ATTRIBS);
        let (buffer, query) = (t.buffer(TARGET, &[0; 32]), gl.create_query());
        gl.bind_buffer_range(TARGET, 0, &buffer, 4, 24);
        gl.begin_query(gl::TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, &query);
        gl.begin_transform_feedback(gl::POINTS);
        gl.draw_arrays(gl::POINTS, 0, 1);
        gl.pause_transform_feedback();
        gl.draw_arrays(gl::POINTS, 1, 1);
        gl.resume_transform_feedback();
        gl.draw_arrays_instanced(gl::POINTS, 3, 1, 2);
        t.raised(gl::NO_ERROR);
        gl.draw_arrays(gl::POINTS, 0, 1);
        t.refused(InvalidOperation::FeedbackFull {
            index: 0,
            needed: 8,
            available: 0,
        });
        gl.end_transform_feedback();
        gl.end_query(gl::TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN);

        assert_eq!(
            floats(gl, &buffer),
            [0.0, 2.0, 3.0, 8.0, 12.0, 8.0, 12.0, 0.0]
        );
        gl.wait_for_results();
        assert_eq!(gl.get_query_parameter(&query, gl::QUERY_RESULT), 3);
    });
}

#[test]
fn separate_buffers_get_whole_primitives() {
    with_webgl2(|t, gl| {
        capturing(t, gl, gl::SEPARATE_ATTRIBS);
        let buffers = [0, 1].map(|_| t.buffer(TARGET, &[0; 12]));
        gl.bind_buffer_base(TARGET, 0, &buffers[0]);
        gl.begin_transform_feedback(gl::LINES);
        t.explained(gl::INVALID_OPERATION, &["`thrice` is captured at index 1"]);
        gl.bind_buffer_base(TARGET, 1, &buffers[1]);
        gl.begin_transform_feedback(gl::LINES);
        gl.draw_arrays(gl::LINE_STRIP, 0, 2);
        t.explained(gl::INVALID_OPERATION, &["LINE_STRIP"]);
        gl.draw_arrays(gl::LINES, 0, 3);
        gl.end_transform_feedback();
        assert_eq!(
            buffers.map(|it| floats(gl, &it)),
            [[2.0, 4.0, 0.0], [3.0, 6.0, 0.0]]
        );
    });
}

#[test]
fn a_buffer_is_never_both_captured_to_and_read() {
    with_webgl2(|t, gl| {
        let (_, source) = capturing(t, gl, gl::INTERLEAVED_ATTRIBS);
        gl.bind_buffer_base(TARGET, 0, &source);
        gl.draw_arrays(gl::POINTS, 0, 1);
        t.explained(
            gl::INVALID_OPERATION,
            &["transform feedback is also bound to ARRAY_BUFFER"],
        );

        // The usual slip: the buffer is still bound from being filled.
        gl.bind_buffer_base(TARGET, 0, &t.buffer(gl::ARRAY_BUFFER, &[0; 8]));
        gl.begin_transform_feedback(gl::POINTS);
        gl.draw_arrays(gl::POINTS, 0, 1);
        t.explained(gl::INVALID_OPERATION, &["also bound to ARRAY_BUFFER"]);
        gl.bind_buffer(gl::ARRAY_BUFFER, None);
        gl.draw_arrays(gl::POINTS, 0, 1);
    });
}

#[test]
fn a_paused_capture_holds_its_program_and_buffers_until_it_is_dropped() {
    with_webgl2(|t, gl| {
        let (program, _) = capturing(t, gl, gl::INTERLEAVED_ATTRIBS);
        let object = gl.create_transform_feedback();
        gl.bind_transform_feedback(gl::TRANSFORM_FEEDBACK, &object);
        gl.bind_buffer_base(TARGET, 0, &t.buffer(TARGET, &[0; 8]));
        gl.begin_transform_feedback(gl::POINTS);
        gl.pause_transform_feedback();
        gl.bind_transform_feedback(gl::TRANSFORM_FEEDBACK, None);
        let try_both = |code| {
            gl.link_program(&program);
            t.raised(code);
            gl.buffer_data_with_size(TARGET, 4, gl::STATIC_DRAW);
            t.raised(code);
        };
        try_both(gl::INVALID_OPERATION);
        drop(object);
        try_both(gl::NO_ERROR);
    });
}
