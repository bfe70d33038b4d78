use crate::support::*;

#[test]
fn the_largest_index_of_each_type_restarts_a_strip() {
    with_webgl2(|t, gl| {
        t.program(QUAD, SOLID_GREEN);
        // Two strips, with a gap between them that one strip would cover.
        let edge = |x: f32| [x, -1.0, x, 1.0];
        t.attribute(0, 2, [-1.0, -0.5, 0.5, 1.0].map(edge).as_flattened());
        let indices = [0, 1, 2, 3, u32::MAX, 4, 5, 6, 7];
        t.buffer(gl::ELEMENT_ARRAY_BUFFER, &[]);
        for ty in [gl::UNSIGNED_BYTE, gl::UNSIGNED_INT, gl::UNSIGNED_SHORT] {
            let (target, usage) = (gl::ELEMENT_ARRAY_BUFFER, gl::STATIC_DRAW);
            match ty {
                gl::UNSIGNED_BYTE => gl.buffer_data(target, &indices.map(|it| it as u8), usage),
                gl::UNSIGNED_SHORT => gl.buffer_data(target, &indices.map(|it| it as u16), usage),
                _ => gl.buffer_data(target, &indices, usage),
            }
            t.fill(RED);
            gl.draw_elements(gl::TRIANGLE_STRIP, 9, ty, 0);
            assert_eq!(
                [0, 1, 2, 3].map(|x| t.pixel(x, 1)),
                [GREEN, RED, RED, GREEN]
            );
        }
    });
}

#[test]
fn integers_reach_the_shader_whole() {
    with_webgl2(|t, gl| {
        let vertex = "in vec2 corner; layout(location = 1) in int big; flat out int copy;
            void main() { copy = big; gl_Position = vec4(corner, 0, 1); }";
        let fragment = "flat in int copy; out vec4 color;
            void main() { color = vec4(copy != -2000000001, copy == -2000000001, 0, 1); }";
        t.quad(SOLID_GREEN);
        t.program(&es300(vertex), &es300(fragment));
        gl.vertex_attrib_i4i(1, -2_000_000_001, 0, 0, 0);
        assert_eq!(t.drawn(), GREEN);

        gl.vertex_attrib_i4i(1, 0, 0, 0, 0);
        t.buffer(gl::ARRAY_BUFFER, &[]);
        gl.buffer_data(
            gl::ARRAY_BUFFER,
            Int32Array(&[-2_000_000_001]),
            gl::STATIC_DRAW,
        );
        gl.enable_vertex_attrib_array(1);
        gl.vertex_attrib_divisor(1, 1);
        gl.vertex_attrib_i_pointer(1, 1, gl::INT, 0, 0);
        assert_eq!(t.drawn(), GREEN);

        gl.vertex_attrib_pointer(1, 1, gl::INT, false, 0, 0);
        t.draw_quad();
        t.explained(
            gl::INVALID_OPERATION,
            &["`big`", "given floats", "vertex_attrib_i_pointer"],
        );
    });
}

#[test]
fn a_draw_needs_no_array_that_advances_with_each_vertex() {
    with_webgl2(|t, gl| {
        let vertex = "in float corner; void main() {
            gl_Position = vec4(ivec2(gl_VertexID % 2, gl_VertexID / 2) * 4 - 1, corner, 1); }";
        t.program(
            &es300(vertex),
            &es300("out vec4 color; void main() { color = vec4(1); }"),
        );
        t.attribute(0, 1, &[0.0]);
        gl.vertex_attrib_divisor(0, 1);
        gl.draw_arrays_instanced(gl::TRIANGLES, 0, 3, 1);
        assert_eq!(t.pixel(3, 3), WHITE);
        gl.draw_arrays_instanced(gl::TRIANGLES, 0, 3, 2);
        t.raised(gl::INVALID_OPERATION);
    });
}

#[test]
fn the_last_vertex_may_have_the_largest_number() {
    with_webgl2(|t, gl| {
        let vertex = "flat out int id; void main() {
            id = gl_VertexID; gl_PointSize = 4.0; gl_Position = vec4(0, 0, 0, 1); }";
        let fragment = "flat in int id; out vec4 color;
            void main() { color = vec4(0, id == 0x7fffffff, 0, 1); }";
        t.program(&es300(vertex), &es300(fragment));
        gl.draw_arrays(gl::POINTS, i32::MAX, 1);
        assert_eq!(t.pixel(1, 1), GREEN);
        gl.draw_arrays(gl::POINTS, i32::MAX, 2);
        t.refused(InvalidOperation::VertexOverflow(1 << 31));
    });
}
