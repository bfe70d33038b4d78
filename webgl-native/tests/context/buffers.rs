use crate::support::*;

#[test]
fn a_buffer_keeps_its_first_target() {
    let gl = Gl::new();
    let buffer = gl.indices(&[0]);
    gl.bind_buffer(gl::ARRAY_BUFFER, &buffer);
    gl.raised(gl::INVALID_OPERATION);
    assert!(gl.get_parameter(gl::ARRAY_BUFFER_BINDING).is_null());
}

#[test]
fn data_needs_a_buffer_and_must_fit_in_it() {
    let gl = Gl::new();
    gl.buffer_data(gl::ARRAY_BUFFER, &[1.0], gl::STATIC_DRAW);
    gl.raised(gl::INVALID_OPERATION);
    gl.bind_buffer(gl::ARRAY_BUFFER, &gl.create_buffer());
    gl.buffer_data_with_size(gl::ARRAY_BUFFER, 8, gl::DYNAMIC_DRAW);
    gl.buffer_sub_data(gl::ARRAY_BUFFER, 4, &[1.0]);
    gl.raised(gl::NO_ERROR);
    for offset in [5, -1, i64::MAX] {
        gl.buffer_sub_data(gl::ARRAY_BUFFER, offset, &[1.0]);
        gl.refused(InvalidValue::BufferRange {
            offset,
            length: 4,
            size: 8,
        });
    }
    gl.buffer_data(gl::ARRAY_BUFFER, None, gl::STATIC_DRAW);
    gl.raised(gl::INVALID_VALUE);
    assert_eq!(
        gl.get_buffer_parameter(gl::ARRAY_BUFFER, gl::BUFFER_SIZE),
        8
    );
    assert_eq!(
        gl.get_buffer_parameter(gl::ARRAY_BUFFER, gl::BUFFER_USAGE),
        gl::DYNAMIC_DRAW
    );
}

#[test]
fn bare_float_literals_are_uploaded_as_f32() {
    let gl = Gl::new();
    gl.quad(SOLID_GREEN);
    gl.buffer_data(
        gl::ARRAY_BUFFER,
        &[[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]],
        gl::STATIC_DRAW,
    );
    assert_eq!(
        gl.get_buffer_parameter(gl::ARRAY_BUFFER, gl::BUFFER_SIZE),
        32
    );
    assert_eq!(gl.drawn_corners(), [GREEN; 4]);
}

#[test]
fn only_the_indices_that_are_drawn_must_be_in_range() {
    let gl = Gl::new();
    gl.quad(SOLID_GREEN);
    gl.indices(&[0, 1, 2, 3, 9]);
    let draw =
        |count, offset| gl.draw_elements(gl::TRIANGLE_STRIP, count, gl::UNSIGNED_SHORT, offset);
    let short = |needed| InvalidOperation::AttributeRange {
        name: "corner".into(),
        unit: "vertices",
        needed,
        available: 4,
    };
    draw(4, 2);
    gl.refused(short(10));
    assert_eq!(gl.pixel(0, 0), CLEAR);
    draw(4, 0);
    assert_eq!(gl.pixel(0, 0), GREEN);
    gl.buffer_sub_data(gl::ELEMENT_ARRAY_BUFFER, 2, &[4_u16]);
    draw(4, 0);
    gl.refused(short(5));
}

#[test]
fn indices_must_be_aligned_and_inside_their_buffer() {
    let gl = Gl::new();
    gl.quad(SOLID_GREEN);
    let draw = |count, ty, offset| gl.draw_elements(gl::TRIANGLES, count, ty, offset);
    draw(3, gl::UNSIGNED_SHORT, 0);
    gl.raised(gl::INVALID_OPERATION);
    gl.indices(&[0, 1, 2]);
    draw(3, gl::UNSIGNED_SHORT, 2);
    gl.refused(InvalidOperation::IndexRange {
        count: 3,
        offset: 2,
        needed: 8,
        size: 6,
    });
    draw(1, gl::UNSIGNED_SHORT, 1);
    gl.raised(gl::INVALID_OPERATION);
    draw(1, gl::UNSIGNED_SHORT, -2);
    gl.raised(gl::INVALID_VALUE);
    draw(1, gl::UNSIGNED_INT, 0);
    gl.raised(gl::INVALID_ENUM);
}

#[test]
fn indices_that_were_written_between_draws_are_each_checked_when_it_matters() {
    let write = |gl: &Gl, offset: i32, bytes: &[u8]| {
        gl.buffer_sub_data(gl::ELEMENT_ARRAY_BUFFER, offset, bytes)
    };
    let short = |needed, available| InvalidOperation::AttributeRange {
        name: "corner".into(),
        unit: "vertices",
        needed,
        available,
    };
    let streamed = || {
        let gl = Gl::new();
        gl.quad(SOLID_GREEN);
        gl.indices(&[0; 5]);
        for (offset, index) in [(2, 1_u16), (4, 2), (6, 3)] {
            gl.draw_elements(gl::TRIANGLE_STRIP, 4, gl::UNSIGNED_SHORT, 0);
            write(&gl, offset, &index.to_ne_bytes());
        }
        gl.clear(gl::COLOR_BUFFER_BIT);
        gl
    };
    let draw = |gl: &Gl, count| gl.draw_elements(gl::TRIANGLE_STRIP, count, gl::UNSIGNED_SHORT, 0);

    // An index that is too large, and is not drawn at first.
    let gl = streamed();
    write(&gl, 8, &9_u16.to_ne_bytes());
    draw(&gl, 4);
    gl.raised(gl::NO_ERROR);
    assert_eq!([gl.pixel(0, 0), gl.pixel(3, 3)], [GREEN; 2]);
    draw(&gl, 5);
    gl.refused(short(10, 4));

    // Half of an index.
    let gl = streamed();
    write(&gl, 3, &[1]);
    draw(&gl, 4);
    gl.refused(short(258, 4));

    // Fewer vertices.
    let gl = streamed();
    gl.buffer_data(gl::ARRAY_BUFFER, &[0.0; 6], gl::STATIC_DRAW);
    draw(&gl, 3);
    gl.raised(gl::NO_ERROR);
    draw(&gl, 4);
    gl.refused(short(4, 3));

    // Another type.
    let gl = streamed();
    gl.get_extension_by_name("OES_element_index_uint").unwrap();
    gl.draw_elements(gl::POINTS, 1, gl::UNSIGNED_INT, 0);
    gl.refused(short(0x1_0001, 4));
}
