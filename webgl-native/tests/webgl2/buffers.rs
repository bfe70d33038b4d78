use crate::support::*;

fn contents<const N: usize>(gl: &WebGl2RenderingContext, target: GLenum) -> [u8; N] {
    let mut bytes = [0xAA; N];
    gl.get_buffer_sub_data(target, 0, &mut bytes);
    bytes
}

#[test]
fn offsets_and_lengths_count_elements() {
    with_webgl2(|t, gl| {
        let (target, data) = (gl::COPY_READ_BUFFER, [0x0101_u16, 0x0202, 0x0303, 0x0404]);
        t.buffer(target, &[]);
        gl.buffer_data_with_offset(target, &data, gl::STATIC_READ, 1, 0);
        gl.buffer_sub_data_with_offset(target, 4, &data, 0, 1);
        assert_eq!(contents(gl, target), [2, 2, 3, 3, 1, 1]);
        let mut part = [9_u16; 3];
        gl.get_buffer_sub_data_with_offset(target, 2, &mut part, 1, 1);
        assert_eq!(part, [9, 0x0303, 9]);

        for (offset, length) in [(5, 0), (3, 2), (-1, 0), (0, -1), (i64::MAX, i64::MAX)] {
            gl.buffer_data_with_offset(target, &data, gl::STATIC_READ, offset, length);
            t.raised(gl::INVALID_VALUE);
        }
        assert_eq!(gl.get_buffer_parameter(target, gl::BUFFER_SIZE), 6);
    });
}

#[test]
fn a_copy_stays_inside_both_buffers_and_does_not_overlap() {
    with_webgl2(|t, gl| {
        let (read, write) = (gl::COPY_READ_BUFFER, gl::COPY_WRITE_BUFFER);
        t.buffer(read, &[1, 2, 3, 4]);
        t.buffer(write, &[0; 3]);
        gl.copy_buffer_sub_data(read, write, 2, 1, 2);
        assert_eq!(contents(gl, write), [0, 3, 4]);
        for (to, offsets) in [
            (write, [3, 0]),
            (write, [0, 2]),
            (write, [-1, 0]),
            (read, [0, 1]),
        ] {
            gl.copy_buffer_sub_data(read, to, offsets[0], offsets[1], 2);
            t.raised(gl::INVALID_VALUE);
        }
    });
}

#[test]
fn indices_are_kept_apart_and_are_checked_after_a_copy() {
    with_webgl2(|t, gl| {
        t.quad(SOLID_GREEN);
        let (target, source) = (gl::ELEMENT_ARRAY_BUFFER, gl::COPY_READ_BUFFER);
        let wild = t.buffer(target, &[200]);
        t.buffer(target, &[0, 1, 2]);
        gl.draw_elements(gl::TRIANGLES, 3, gl::UNSIGNED_BYTE, 0);

        gl.bind_buffer(gl::UNIFORM_BUFFER, &wild);
        t.raised(gl::INVALID_OPERATION);
        t.buffer(source, &[0]);
        gl.copy_buffer_sub_data(source, target, 0, 0, 1);
        t.refused(InvalidOperation::CopyBetweenKinds);

        gl.bind_buffer(source, &wild);
        gl.copy_buffer_sub_data(source, target, 0, 1, 1);
        t.raised(gl::NO_ERROR);
        gl.draw_elements(gl::TRIANGLES, 3, gl::UNSIGNED_BYTE, 0);
        t.explained(gl::INVALID_OPERATION, &["201 vertices"]);
    });
}

#[test]
fn a_new_buffer_has_nothing_of_a_deleted_one() {
    const TARGETS: [GLenum; 3] = [
        gl::ARRAY_BUFFER,
        gl::ELEMENT_ARRAY_BUFFER,
        gl::UNIFORM_BUFFER,
    ];
    with_webgl2(|t, gl| {
        for (old, new) in TARGETS
            .into_iter()
            .flat_map(|old| TARGETS.map(|new| (old, new)))
        {
            let deleted = t.buffer(old, &[7; 8]);
            gl.delete_buffer(&deleted);
            let buffer = gl.create_buffer();
            gl.bind_buffer(new, &buffer);
            assert!(buffer != deleted && !gl.is_buffer(&deleted));
            assert_eq!(contents(gl, new), [0xAA; 8]);
            t.raised(gl::INVALID_VALUE);
            gl.buffer_data_with_size(new, 8, gl::STATIC_DRAW);
            assert_eq!(contents(gl, new), [0; 8]);
            gl.delete_buffer(&buffer);
        }
    });
}

#[test]
fn a_draw_keeps_what_its_buffer_held_when_that_is_deleted_and_another_made() {
    with_webgl2(|t, gl| {
        t.program(QUAD, SOLID_GREEN);
        t.fill(RED);
        for left in [-1.0, 0.5] {
            let edge = |x: f32| [x, -1.0, x, 1.0];
            let buffer = t.attribute(0, 2, [left, left + 0.5].map(edge).as_flattened());
            t.draw_quad();
            gl.delete_buffer(&buffer);
        }
        let row = [0, 1, 2, 3].map(|x| t.pixel(x, 1));
        assert_eq!(row, [GREEN, RED, RED, GREEN]);
    });
}
