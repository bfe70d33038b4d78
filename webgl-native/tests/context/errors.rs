use crate::support::*;

#[test]
fn each_code_has_one_flag_and_they_come_out_oldest_first() {
    let gl = Gl::new();
    gl.viewport(0, 0, -1, 1);
    gl.enable(0);
    gl.line_width(f32::NAN);
    gl.draw_arrays(gl::POINTS, 0, 1);
    let codes = [(); 4].map(|()| gl.get_error());
    assert_eq!(
        codes,
        [
            gl::INVALID_VALUE,
            gl::INVALID_ENUM,
            gl::INVALID_OPERATION,
            gl::NO_ERROR
        ]
    );
    assert_eq!(gl.last_error(), Some(InvalidOperation::NoProgram.into()));
}

#[test]
fn a_number_that_does_not_fit_is_refused_and_never_wrapped() {
    let gl = Gl::new();
    gl.viewport(0, 0, (1_u64 << 32) + 2, 2);
    let (argument, value) = ("width", (1 << 32) + 2);
    gl.refused(InvalidValue::OutOfRange {
        argument,
        value,
        min: 0,
        max: i32::MAX.into(),
    });
    gl.enable_vertex_attrib_array(usize::MAX);
    gl.raised(gl::INVALID_VALUE);
    assert_eq!(
        gl.get_parameter(gl::VIEWPORT).as_ints(),
        Some(&[0, 0, 4, 4][..])
    );
}

#[test]
fn a_constant_of_an_extension_names_the_extension() {
    let gl = Gl::new();
    gl.blend_equation(gl::MIN_EXT);
    gl.refused(InvalidEnum::NeedsExtension {
        argument: "mode",
        value: gl::Named(gl::MIN_EXT),
        extension: "EXT_blend_minmax",
    });
}

#[test]
fn a_default_context_is_lost_and_does_nothing() {
    let gl = WebGlRenderingContext::default();
    gl.clear(gl::COLOR_BUFFER_BIT);
    assert!(gl.is_context_lost() && gl.get_parameter(gl::VIEWPORT).is_null());
    assert!(gl.canvas().get_context().is_err());
}

#[test]
fn a_parameter_is_false_where_javascript_finds_it_so() {
    for value in [
        Parameter::Null,
        false.into(),
        0.into(),
        f32::NAN.into(),
        "".into(),
    ] {
        assert!(!value);
    }
    assert!(Parameter::Floats(vec![]).is_true());
    assert_eq!(Parameter::from(gl::NEAREST), gl::NEAREST);
    assert_ne!(Parameter::from(1), true);
}
