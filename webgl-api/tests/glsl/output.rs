//! What the driver is given.

use std::collections::BTreeMap;

use webgl_api::glsl::{Dialect, Environment, Stage, compile, link};

use crate::{accepted, linked};

pub const LIGHTING: [&str; 2] = [
    include_str!("shaders/lighting.vert"),
    include_str!("shaders/lighting.frag"),
];
const EXTENSIONS: [&str; 2] = [
    include_str!("shaders/extensions.vert"),
    include_str!("shaders/extensions.frag"),
];
const DIALECTS: [Dialect; 3] = [Dialect::Es100, Dialect::Es300, Dialect::Core330];

#[test]
fn programs_in_each_dialect() {
    for (name, sources) in [("lighting", LIGHTING), ("extensions", EXTENSIONS)] {
        for dialect in DIALECTS {
            let program = linked(sources, &[], dialect).unwrap();
            let text = format!("{}\n{}", program.vertex_source, program.fragment_source);
            insta::assert_snapshot!(format!("{name}_{dialect:?}"), text);
        }
    }
}

#[test]
fn color_outputs_in_each_dialect() {
    let shaders = [
        "#extension GL_EXT_draw_buffers : enable
         void main() { gl_FragColor = vec4(1); }",
        "#extension GL_EXT_blend_func_extended : enable
         void main() { gl_FragColor = vec4(1); gl_SecondaryFragColorEXT = vec4(0.5); }",
        "#extension GL_EXT_blend_func_extended : enable
         #extension GL_EXT_draw_buffers : enable
         void main() { gl_FragData[0] = gl_SecondaryFragDataEXT[0] = vec4(0.5); }",
    ];
    let shaders = shaders.map(|source| accepted(source, Stage::Fragment));
    let texts = shaders.map(|shader| DIALECTS.map(|dialect| shader.emit(dialect)).join("\n"));
    insta::assert_snapshot!(texts.join("\n"));
}

#[test]
fn samplers_chosen_through_structures_and_parameters() {
    let source = "
        struct Material { sampler2D maps[2]; };
        uniform Material materials[2];
        void blend(sampler2D a, sampler2D b, inout lowp vec4 sum) {
            sum += texture2D(a, sum.xy) * texture2D(b, sum.zw);
        }
        void layer(Material m) {
            for (int i = 0; i < 2; i++)
                blend(m.maps[i], materials[i].maps[1 - i], gl_FragColor);
        }
        void main() { layer(materials[1]); }";
    insta::assert_snapshot!(accepted(source, Stage::Fragment).emit(Dialect::Es300));
}

#[test]
fn only_a_loop_that_stays_in_range_goes_unclamped() {
    for (header, is_clamped) in [
        ("int i = 0; i < 4; i++", false),
        ("int i = 3; i >= 0; i -= 2", false),
        ("int i = 0; i <= 4; i++", true),
        ("int i = -1; i < 4; i++", true),
        ("int i = 3; i > -2; i--", true),
        ("int i = 0; i < 4; i--", true),
        ("int i = 0; i != 3; i += 2", true),
        ("int i = 1; i < 4; i += 2147483647", true),
    ] {
        let source = format!("void main() {{ for ({header}) gl_Position[i] = 1.0; }}");
        let text = accepted(&source, Stage::Vertex).emit(Dialect::Es300);
        assert_eq!(text.contains("clamp("), is_clamped, "{header}");
    }
}

#[test]
fn an_output_starts_at_zero_unless_it_is_surely_assigned_first() {
    for (source, is_zeroed) in [
        ("void main() { gl_Position = vec4(1); }", false),
        ("void main() {}", true),
        ("void main() { gl_Position.x = 1.0; }", true),
        ("void main() { gl_Position = gl_Position + 1.0; }", true),
        (
            "uniform bool b; void main() { if (b) gl_Position = vec4(1); }",
            true,
        ),
        (
            "uniform bool b; void main() { if (b) return; gl_Position = vec4(1); }",
            true,
        ),
        (
            "vec4 f(); void main() { gl_Position = f(); } vec4 f() { return gl_Position; }",
            true,
        ),
    ] {
        let text = accepted(source, Stage::Vertex).emit(Dialect::Es300);
        assert_eq!(
            text.contains("gl_Position = vec4(0.0);"),
            is_zeroed,
            "{source}"
        );
    }
}

#[test]
fn without_fragment_highp_only_shared_uniforms_are_mediump() {
    let environment = Environment {
        fragment_precision_high: false,
        ..Environment::default()
    };
    let shared = "
        precision mediump int;
        struct Inner { lowp float x; bool on; };
        struct Outer { Inner inner; int count; };
        uniform Outer outer;
        uniform lowp float both;";
    let vertex = format!(
        "{shared} uniform lowp float own; const float BIG = 70000.0;
         void main() {{ gl_Position = vec4(outer.inner.x, both * BIG, own, 1); }}"
    );
    let fragment = format!("{shared} void main() {{ gl_FragColor = vec4(outer.inner.x * both); }}");
    let vertex = compile(&vertex, Stage::Vertex, &environment).unwrap();
    let fragment = compile(&fragment, Stage::Fragment, &environment).unwrap();
    let bindings = BTreeMap::new();
    let program = link(&vertex, &fragment, &bindings, &environment, Dialect::Es100).unwrap();
    insta::assert_snapshot!(program.vertex_source + &program.fragment_source);
}
