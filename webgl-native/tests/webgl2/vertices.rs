use crate::support::*;

#[test]
fn the_largest_index_of_each_type_restarts_a_strip_however_it_is_written() {
    const TARGET: GLenum = gl::ELEMENT_ARRAY_BUFFER;
    type Write = fn(&Gl, &WebGl2RenderingContext, &[u8]);
    let writes: [Write; 4] = [
        |_, gl, bytes| gl.buffer_data(TARGET, bytes, gl::STATIC_DRAW),
        |_, gl, bytes| gl.buffer_sub_data(TARGET, 0, bytes),
        |_, gl, bytes| {
            for (offset, &byte) in (0..).zip(bytes) {
                gl.buffer_sub_data(TARGET, offset, &[byte]);
            }
        },
        |t, gl, bytes| {
            let drawn = gl
                .get_parameter(gl::ELEMENT_ARRAY_BUFFER_BINDING)
                .into_buffer();
            gl.bind_buffer(gl::COPY_WRITE_BUFFER, &drawn);
            t.buffer(TARGET, bytes);
            gl.copy_buffer_sub_data(TARGET, gl::COPY_WRITE_BUFFER, 0, 0, bytes.len());
            gl.bind_buffer(TARGET, &drawn);
        },
    ];
    let indices = [0, 1, 2, 3, u32::MAX, 4, 5, 6, 7];
    let (bytes, shorts) = (indices.map(|it| it as u8), indices.map(|it| it as u16));
    let types: [(GLenum, &[u8]); 3] = [
        (gl::UNSIGNED_BYTE, &bytes),
        (gl::UNSIGNED_INT, bytemuck::bytes_of(&indices)),
        (gl::UNSIGNED_SHORT, bytemuck::bytes_of(&shorts)),
    ];
    // Each type has its turn at being the first that a context meets.
    for (write, first) in writes
        .into_iter()
        .flat_map(|it| [0, 1, 2].map(|first| (it, first)))
    {
        with_webgl2(|t, gl| {
            t.program(QUAD, SOLID_GREEN);
            // Two strips, with a gap between them that one strip would cover.
            let edge = |x: f32| [x, -1.0, x, 1.0];
            t.attribute(0, 2, [-1.0, -0.5, 0.5, 1.0].map(edge).as_flattened());
            for (ty, bytes) in types.into_iter().cycle().skip(first).take(3) {
                t.buffer(TARGET, &[0; 36]);
                gl.draw_elements(gl::TRIANGLE_STRIP, 9, ty, 0);
                write(t, gl, bytes);
                t.fill(RED);
                gl.draw_elements(gl::TRIANGLE_STRIP, 9, ty, 0);
                let row = [0, 1, 2, 3].map(|x| t.pixel(x, 1));
                assert_eq!(row, [GREEN, RED, RED, GREEN]);
            }
        });
    }
}

#[test]
fn indices_that_change_while_their_vertex_array_is_not_bound_are_checked_again() {
    with_webgl2(|t, gl| {
        let arrays = [0, 1].map(|_| gl.create_vertex_array());
        let buffers = arrays.each_ref().map(|array| {
            gl.bind_vertex_array(array);
            (
                t.quad(SOLID_GREEN),
                t.attribute(0, 2, &[0.0; 8]),
                t.indices(&[0, 1, 3]),
            )
        });
        let draw_each = |codes: [GLenum; 2]| {
            for (array, code) in arrays.iter().zip(codes) {
                gl.bind_vertex_array(array);
                gl.draw_elements(gl::TRIANGLES, 3, gl::UNSIGNED_SHORT, 0);
                t.raised(code);
            }
        };
        let (_, vertices, indices) = &buffers[0];
        gl.bind_buffer(gl::COPY_READ_BUFFER, vertices);
        gl.bind_buffer(gl::COPY_WRITE_BUFFER, indices);
        for (last, floats, code) in [
            (3_u16, 8, gl::NO_ERROR),
            (4, 8, gl::INVALID_OPERATION),
            (3, 8, gl::NO_ERROR),
            (3, 6, gl::INVALID_OPERATION),
        ] {
            gl.buffer_sub_data(gl::COPY_WRITE_BUFFER, 4, &[last]);
            gl.buffer_data_with_size(gl::COPY_READ_BUFFER, 4 * floats, gl::STATIC_DRAW);
            draw_each([code, gl::NO_ERROR]);
            draw_each([code, gl::NO_ERROR]);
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
