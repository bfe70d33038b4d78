use crate::support::*;

const COLORED: &str = "attribute vec2 corner; attribute vec4 color; varying vec4 tint;
    void main() { tint = color; gl_Position = vec4(corner, 0, 1); }";
const TINTED: &str = "varying lowp vec4 tint; void main() { gl_FragColor = tint; }";

fn colored_quad(gl: &Gl) -> i32 {
    gl.quad(SOLID_GREEN);
    gl.get_attrib_location(&gl.program(COLORED, TINTED), "color")
}

#[test]
fn a_pointer_must_be_aligned_and_within_the_limits() {
    let gl = Gl::new();
    gl.vertex_attrib_pointer(0, 2, gl::FLOAT, false, 0, 4);
    gl.raised(gl::INVALID_OPERATION);
    gl.bind_buffer(gl::ARRAY_BUFFER, &gl.create_buffer());
    for (index, size, ty, stride, offset, code) in [
        (0, 2, gl::SHORT, 254, 2, gl::NO_ERROR),
        (0, 2, gl::FLOAT, 6, 0, gl::INVALID_OPERATION),
        (0, 2, gl::SHORT, 0, 1, gl::INVALID_OPERATION),
        (0, 2, gl::BYTE, 256, 0, gl::INVALID_VALUE),
        (0, 5, gl::BYTE, 0, 0, gl::INVALID_VALUE),
        (0, 2, gl::INT, 0, 0, gl::INVALID_ENUM),
        (-1, 2, gl::FLOAT, 0, 0, gl::INVALID_VALUE),
    ] {
        gl.vertex_attrib_pointer(index, size, ty, false, stride, offset);
        gl.raised(code);
    }
    assert_eq!(gl.last_error(), Some(InvalidValue::MissingAttribute.into()));
    assert_eq!(gl.get_vertex_attrib(0, gl::VERTEX_ATTRIB_ARRAY_STRIDE), 254);
    assert_eq!(
        gl.get_vertex_attrib_offset(0, gl::VERTEX_ATTRIB_ARRAY_POINTER),
        2
    );
}

#[test]
fn the_last_vertex_needs_its_components_but_not_its_whole_stride() {
    let gl = Gl::new();
    gl.quad(SOLID_GREEN);
    gl.vertex_attrib_pointer(0, 2, gl::FLOAT, false, 12, 0);
    gl.draw_arrays(gl::TRIANGLES, 0, 3);
    gl.raised(gl::NO_ERROR);
    gl.draw_arrays(gl::TRIANGLES, 1, 3);
    gl.raised(gl::INVALID_OPERATION);
    gl.buffer_data_with_size(gl::ARRAY_BUFFER, 31, gl::STATIC_DRAW);
    gl.draw_arrays(gl::TRIANGLES, 0, 3);
    gl.raised(gl::INVALID_OPERATION);
}

#[test]
fn an_unused_array_may_be_short_but_must_have_a_buffer() {
    let gl = Gl::new();
    gl.quad(SOLID_GREEN);
    let buffer = gl.attribute(3, 4, &[]);
    assert_eq!(gl.drawn(), GREEN);
    gl.delete_buffer(&buffer);
    gl.draw_quad();
    gl.refused(InvalidOperation::AttributeWithoutBuffer(3));
}

#[test]
fn a_disabled_attribute_has_its_constant_value() {
    let gl = Gl::new();
    let color = colored_quad(&gl);
    assert_eq!(gl.drawn(), BLACK);
    gl.vertex_attrib2f(color, 0, 1);
    gl.attribute(color, 1, &[1.0; 4]);
    assert_eq!(gl.drawn(), RED);
    gl.disable_vertex_attrib_array(color);
    assert_eq!(gl.drawn(), GREEN);
    gl.vertex_attrib3fv(color, &[1.0, 1.0]);
    gl.raised(gl::INVALID_VALUE);
    assert_eq!(
        gl.get_vertex_attrib(color, gl::CURRENT_VERTEX_ATTRIB)
            .as_floats(),
        Some(&[0.0, 1.0, 0.0, 1.0][..])
    );
}

#[test]
fn a_vertex_array_holds_its_set_up_and_keeps_a_deleted_buffer() {
    let gl = Gl::new();
    let arrays = gl.get_extension::<OesVertexArrayObject>().unwrap();
    let array = arrays.create_vertex_array_oes();
    arrays.bind_vertex_array_oes(&array);
    gl.quad(SOLID_GREEN);
    arrays.bind_vertex_array_oes(None);
    gl.delete_buffer(&gl.get_parameter(gl::ARRAY_BUFFER_BINDING).into_buffer());
    assert_eq!(gl.drawn(), CLEAR);
    arrays.bind_vertex_array_oes(&array);
    assert_eq!(gl.drawn(), GREEN);
    arrays.delete_vertex_array_oes(&array);
    assert!(gl.get_parameter(gl::VERTEX_ARRAY_BINDING_OES).is_null());
}

#[test]
fn a_deleted_index_buffer_cannot_be_bound_again_where_it_is_still_held() {
    let gl = Gl::new();
    let arrays = gl.get_extension::<OesVertexArrayObject>().unwrap();
    let buffer = gl.indices(&[0]);
    arrays.bind_vertex_array_oes(&arrays.create_vertex_array_oes());
    gl.delete_buffer(&buffer);
    arrays.bind_vertex_array_oes(None);
    let held = gl.get_parameter(gl::ELEMENT_ARRAY_BUFFER_BINDING);
    assert_eq!(held.into_buffer(), buffer);
    gl.bind_buffer(gl::ELEMENT_ARRAY_BUFFER, &buffer);
    gl.refused(InvalidOperation::DeletedObject("buffer"));
}

#[test]
fn instances_advance_by_the_divisor_and_must_have_values() {
    let gl = Gl::new();
    let Some(instancing) = gl.modern::<AngleInstancedArrays>() else {
        return;
    };
    let color = colored_quad(&gl);
    gl.attribute(color, 3, &[1.0, 0.0, 0.0, 0.0, 0.0, 1.0]);
    instancing.vertex_attrib_divisor_angle(color, 2);
    for (instances, last) in [(2, RED), (4, BLUE), (1, RED)] {
        instancing.draw_arrays_instanced_angle(gl::TRIANGLE_STRIP, 0, 4, instances);
        assert_eq!(gl.pixel(0, 0), last);
    }
    instancing.draw_arrays_instanced_angle(gl::TRIANGLE_STRIP, 0, 4, 5);
    gl.refused(InvalidOperation::AttributeRange {
        name: "color".into(),
        unit: "instances",
        needed: 5,
        available: 4,
    });
}
