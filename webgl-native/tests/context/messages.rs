use crate::{recorder::logged, support::*};

#[test]
fn an_error_names_the_callers_line_the_call_and_the_values() {
    let gl = Gl::new();
    let (line, lines) = (line!(), logged(|| gl.cull_face(gl::CW)));
    let expected =
        "cull_face: INVALID_ENUM: mode is CW; it must be FRONT or BACK or FRONT_AND_BACK";
    assert_eq!(lines, [format!("{}:{line}: {expected}", file!())]);
    gl.raised(gl::INVALID_ENUM);
}

#[test]
fn a_black_texture_is_explained_once() {
    let gl = Gl::new();
    gl.quad(TEXTURED);
    let texture = gl.texture();
    texture.set_label("photo");
    gl.solid(gl::TEXTURE_2D, 0, (201, 150), RED);
    gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_WRAP_S, gl::REPEAT);
    let lines = logged(|| {
        for _ in 0..3 {
            gl.bind_texture(gl::TEXTURE_2D, None);
            gl.bind_texture(gl::TEXTURE_2D, &texture);
            gl.draw_quad();
        }
    });
    let expected = "draw_arrays: the texture \"photo\" on unit 0 samples as black: it is 201x150, not a \
                    power of two, and TEXTURE_WRAP_S is REPEAT; set it to CLAMP_TO_EDGE";
    assert!(
        matches!(&lines[..], [line] if line.ends_with(expected)),
        "{lines:?}"
    );
}

#[test]
fn a_missing_image_is_mentioned_only_once_loading_has_ended() {
    let gl = Gl::new();
    gl.quad(TEXTURED);
    gl.texture();
    gl.canvas().set_loading(true);
    assert_eq!(logged(|| gl.draw_quad()), [""; 0]);
    gl.canvas().set_loading(false);
    assert!(logged(|| gl.draw_quad())[0].contains("it has no image"));
}

#[test]
fn one_line_of_code_gets_only_so_many_messages() {
    let gl = Gl::new();
    let lines = logged(|| (1..100).for_each(|width| gl.scissor(0, 0, -width, 1)));
    assert_eq!(lines.len(), 8);
    assert!(lines[7].ends_with("(further messages from this line are left out)"));
    gl.raised(gl::INVALID_VALUE);
}

#[test]
fn a_failed_compile_and_link_are_logged_without_an_error_flag() {
    let gl = Gl::new();
    let (shader, program) = (gl.create_shader(gl::FRAGMENT_SHADER), gl.create_program());
    gl.shader_source(
        &shader,
        "varying vec4 color;\nvoid main() { gl_FragColor = color; }",
    );
    let lines = logged(|| {
        gl.compile_shader(&shader);
        gl.link_program(&program);
    });
    assert!(lines[0].contains("precision mediump float;"), "{lines:?}");
    assert!(lines[1].contains("attach_shader"), "{lines:?}");
}

#[test]
fn a_forgotten_enable_is_pointed_out() {
    let gl = Gl::new();
    gl.quad(SOLID_GREEN);
    gl.disable_vertex_attrib_array(0);
    let lines = logged(|| gl.draw_quad());
    assert!(lines[0].contains("`corner`") && lines[0].contains("enable_vertex_attrib_array(0)"));
}

#[test]
fn a_misspelt_uniform_is_pointed_out_but_an_unused_one_is_not() {
    let gl = Gl::new();
    let program = gl.quad(
        "precision mediump float; uniform vec4 tint, spare[2]; void main() { gl_FragColor = tint; }",
    );
    let ask = |name| logged(|| _ = gl.get_uniform_location(&program, name));
    assert_eq!([ask("tint"), ask("spare[1]")], [[""; 0]; 2]);
    let line = &ask("Tint")[0];
    assert!(
        line.contains("\"Tint\"") && line.ends_with("[\"tint\"]"),
        "{line}"
    );
    for slip in ["t_int", "tnit", "tints", "tin"] {
        assert_eq!(ask(slip).len(), 1, "{slip}");
    }
}

#[test]
fn the_spare_samplers_of_a_batch_need_no_textures() {
    for (length, first_unit, warnings) in [(8, 0, 0), (8, 1, 1), (2, 0, 1)] {
        let gl = Gl::new();
        gl.texture();
        gl.solid(gl::TEXTURE_2D, 0, (1, 1), [0, 255, 0, 255]);
        let program = gl.quad(&format!(
            "uniform sampler2D all[{length}]; void main() {{ gl_FragColor = texture2D(all[0], vec2(0)); }}"
        ));
        let units: Vec<i32> = (first_unit..8).take(length).collect();
        gl.uniform1iv(&gl.get_uniform_location(&program, "all"), &units);
        let lines = logged(|| gl.draw_arrays(gl::TRIANGLES, 0, 3));
        assert_eq!(lines.len(), warnings, "{lines:?}");
    }
}

#[test]
fn a_raw_string_with_a_line_break_before_its_version_is_told_what_to_write() {
    let source = r"
        #version 300 es
        void main() {}";
    let Ok(gl) = create_canvas(1, 1).get_context2() else {
        return assert!(Gl::new().is_gles2());
    };
    let lines = logged(|| _ = webgl_native::create_program_from_sources(&gl, source, source));
    assert!(lines[0].contains("remove the line break"), "{lines:?}");
}

#[test]
fn losing_a_context_on_purpose_is_no_mistake() {
    let gl = Gl::new();
    let loser = gl.get_extension::<WebglLoseContext>().unwrap();
    assert_eq!(logged(|| loser.lose_context()), [""; 0]);
    gl.raised(gl::CONTEXT_LOST_WEBGL);
}

#[test]
fn any_other_unknown_uniform_is_pointed_out_only_when_it_is_set() {
    let gl = Gl::new();
    let program = gl
        .quad("precision mediump float; uniform vec4 tint0; void main() { gl_FragColor = tint0; }");
    let ask = |name| gl.get_uniform_location(&program, name);
    let engine = logged(|| {
        assert!(ask("tint1").is_null() && ask("tint0R").is_null() && ask("paint").is_null());
        gl.uniform4f(&ask("tint0"), 0, 1, 0, 1);
        gl.draw_quad();
    });
    assert_eq!(engine, [""; 0]);

    let lines = logged(|| gl.uniform4f(&ask("paint"), 0, 1, 0, 1));
    assert_eq!(lines.len(), 3, "{lines:?}");
    assert!(lines[2].contains("uniform4f: neither shader has a uniform \"paint\""));
    assert_eq!(logged(|| gl.uniform1f(None, 0)), [""; 0]);
}

#[test]
fn indices_of_another_type_than_the_draws_are_pointed_out() {
    let gl = Gl::new();
    gl.quad(SOLID_GREEN);
    gl.indices(&[0, 1, 2]).set_label("a");
    let draw = || logged(|| gl.draw_elements(gl::TRIANGLES, 3, gl::UNSIGNED_SHORT, 0));
    assert_eq!(draw(), [""; 0]);
    gl.buffer_data(gl::ELEMENT_ARRAY_BUFFER, &[0_u32, 1, 2], gl::STATIC_DRAW);
    assert!(draw()[0].ends_with("SHORT, but the index buffer \"a\" was filled with U32 values"));
}

#[test]
fn a_snapshot_after_the_picture_has_been_shown_is_explained() {
    let gl = Gl::new();
    let snapshot = || logged(|| drop(gl.canvas().snapshot()));
    gl.fill(RED);
    assert_eq!(snapshot(), [""; 0]);
    gl.canvas().composite();
    assert!(snapshot()[0].contains("cleared once it has been shown"));
}

#[test]
fn a_units_enum_is_told_from_its_number() {
    let gl = Gl::new();
    let program = gl.quad(TEXTURED);
    gl.uniform1i(&gl.get_uniform_location(&program, "picture"), gl::TEXTURE2);
    gl.refused(InvalidValue::UnitAsEnum(2));
}
