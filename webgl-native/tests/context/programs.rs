use crate::support::*;

#[test]
fn a_program_takes_one_shader_of_each_kind() {
    let gl = Gl::new();
    let (program, shader) = (gl.create_program(), gl.shader(gl::VERTEX_SHADER, QUAD));
    gl.detach_shader(&program, &shader);
    gl.refused(InvalidOperation::NotAttached);
    gl.attach_shader(&program, &shader);
    gl.attach_shader(&program, &gl.create_shader(gl::VERTEX_SHADER));
    gl.raised(gl::INVALID_OPERATION);
    gl.link_program(&program);
    assert!(!gl.get_program_parameter(&program, gl::LINK_STATUS));
    gl.use_program(&program);
    gl.refused(InvalidOperation::NotLinked);
    gl.attach_shader(&program, &WebGlShader::default());
    gl.refused(InvalidValue::Null("shader"));
}

#[test]
fn only_linking_changes_what_draws_and_a_failure_stops_it() {
    let gl = Gl::new();
    let program = gl.quad(SOLID_GREEN);
    let fragment = gl.get_attached_shaders(&program).unwrap().remove(1);
    let recompile = |source| {
        gl.shader_source(&fragment, source);
        gl.compile_shader(&fragment);
    };
    recompile("void main() { gl_FragColor = vec4(1); }");
    assert_eq!(gl.drawn(), GREEN);
    gl.link_program(&program);
    assert_eq!(gl.drawn(), WHITE);
    recompile("void main() {");
    assert!(
        gl.get_shader_info_log(&fragment)
            .starts_with("ERROR: 0:1: ")
    );
    gl.link_program(&program);
    gl.draw_quad();
    gl.refused(InvalidOperation::NotLinked);
}

#[test]
fn reflection_gives_the_users_names() {
    let gl = Gl::new();
    let program = gl.quad(
        "precision mediump float; struct Light { vec3 color[2]; }; uniform Light lights[1];
        uniform float unused; void main() { gl_FragColor = vec4(lights[0].color[1], 1); }",
    );
    assert_eq!(gl.get_program_parameter(&program, gl::ACTIVE_UNIFORMS), 1);
    let uniform = gl.get_active_uniform(&program, 0).unwrap();
    assert_eq!(
        (&*uniform.name, uniform.size, uniform.ty),
        ("lights[0].color[0]", 2, gl::FLOAT_VEC3)
    );
    assert_eq!(gl.get_active_attrib(&program, 0).unwrap().name, "corner");
    for missing in [
        "unused",
        "lights",
        "lights[0].color[2]",
        "lights[0].color[+1]",
        "lights[0].color[]",
    ] {
        assert!(
            gl.get_uniform_location(&program, missing).is_null(),
            "{missing}"
        );
    }
    assert_eq!(gl.get_active_attrib(&program, 1), None);
    gl.raised(gl::INVALID_VALUE);
}

#[test]
fn names_are_checked() {
    let gl = Gl::new();
    let program = gl.quad(SOLID_GREEN);
    assert_eq!(gl.get_attrib_location(&program, "cor\0ner"), -1);
    gl.refused(InvalidValue::NameCharacter('\0'));
    gl.get_uniform_location(&program, &"a".repeat(257));
    gl.refused(InvalidValue::NameTooLong(257));
    gl.bind_attrib_location(&program, 0, "webgl_corner");
    gl.raised(gl::INVALID_OPERATION);
}

#[test]
fn an_attribute_binding_takes_effect_at_the_next_link() {
    let gl = Gl::new();
    let program = gl.quad(SOLID_GREEN);
    gl.bind_attrib_location(&program, 5, "corner");
    assert_eq!(gl.get_attrib_location(&program, "corner"), 0);
    gl.link_program(&program);
    assert_eq!(gl.get_attrib_location(&program, "corner"), 5);
}

#[test]
fn a_shader_that_writes_no_colour_leaves_it_untouched() {
    let gl = Gl::new();
    gl.quad("void main() {}");
    gl.fill(BLUE);
    assert_eq!(gl.drawn(), BLUE);
    gl.fill(RED);
    assert_eq!(gl.drawn(), RED);
}

#[test]
fn the_depth_range_is_listed_as_a_uniform_but_has_no_location() {
    let gl = Gl::new();
    let program = gl.quad("void main() { gl_FragColor = vec4(0, gl_DepthRange.far, 0, 1); }");
    assert_eq!(gl.get_program_parameter(&program, gl::ACTIVE_UNIFORMS), 3);
    for (index, field) in ["near", "far", "diff"].into_iter().enumerate() {
        let name = gl.get_active_uniform(&program, index).unwrap().name;
        assert_eq!(name, format!("gl_DepthRange.{field}"));
        assert!(gl.get_uniform_location(&program, &name).is_null());
    }
    assert_eq!(gl.drawn(), GREEN);
}
