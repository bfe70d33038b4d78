use webgl_native::glam::{Mat2, Vec4};

use crate::support::*;

const MIXED: &str = "precision mediump float;
    uniform vec4 colors[3]; uniform bvec2 flags; uniform mat2 turn; uniform int count;
    void main() {
        gl_FragColor = colors[2] + vec4(flags, 0, 0) + vec4(0, 0, turn[1][0], count);
    }";

#[test]
fn values_reach_the_shader_and_can_be_read_back() {
    let gl = Gl::new();
    let program = gl.quad(MIXED);
    let at = |name| gl.get_uniform_location(&program, name);
    assert_eq!(gl.drawn(), CLEAR);
    gl.uniform1i(&at("count"), 1);
    gl.uniform2f(&at("flags"), -0.0, 0.5);
    assert_eq!(gl.drawn(), GREEN);
    assert_eq!(
        gl.get_uniform(&program, &at("flags")).as_bools(),
        Some(&[false, true][..])
    );
    gl.uniform_matrix2fv(
        &at("turn"),
        false,
        &Mat2::from_cols_array(&[0.0, 0.0, 1.0, 0.0]),
    );
    // The third vector is past the end of the array.
    gl.uniform4fv(&at("colors[1]"), &[Vec4::ONE, Vec4::X, Vec4::ONE]);
    assert_eq!(gl.drawn(), WHITE);
    assert_eq!(
        gl.get_uniform(&program, &at("colors[2]")).as_floats(),
        Some(&[1.0, 0.0, 0.0, 0.0][..])
    );
    assert_eq!(
        gl.get_uniform(&program, &at("colors")).as_floats(),
        Some(&[0.0; 4][..])
    );
}

#[test]
fn a_call_must_suit_the_uniforms_type() {
    let gl = Gl::new();
    let program = gl.quad(MIXED);
    let at = |name| gl.get_uniform_location(&program, name);
    gl.uniform1f(&at("count"), 1);
    gl.refused(InvalidOperation::UniformType {
        name: "count".into(),
        glsl_type: "int",
        setter: "uniform1i",
    });
    gl.uniform4f(&at("turn"), 1, 1, 1, 1);
    gl.raised(gl::INVALID_OPERATION);
    gl.uniform1iv(&at("count"), &[1, 2]);
    gl.raised(gl::INVALID_OPERATION);
    gl.uniform4fv(&at("colors"), &[1.0; 5]);
    gl.refused(InvalidValue::ListLength {
        length: 5,
        components: 4,
    });
    gl.uniform_matrix2fv(&at("turn"), true, &[1.0; 4]);
    gl.refused(InvalidValue::Transpose);
    gl.uniform1f(&at("misspelt"), 1);
    gl.uniform1f(None, 1);
    assert_eq!(gl.drawn(), CLEAR);
}

#[test]
fn a_location_is_for_one_link_of_one_program() {
    let gl = Gl::new();
    let program = gl.quad(MIXED);
    let count = gl.get_uniform_location(&program, "count");
    gl.uniform1i(&count, 1);
    gl.program(QUAD, MIXED);
    gl.uniform1i(&count, 2);
    gl.refused(InvalidOperation::ForeignLocation);
    gl.use_program(&program);
    assert_eq!(gl.drawn(), BLACK);
    gl.link_program(&program);
    gl.uniform1i(&count, 1);
    gl.refused(InvalidOperation::ForeignLocation);
    assert_eq!(gl.drawn(), CLEAR);
}
