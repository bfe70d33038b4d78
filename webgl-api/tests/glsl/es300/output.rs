//! What the driver is given.

use webgl_api::glsl::{Capture, CompilerLimits, Dialect, Environment, Stage, Workarounds, compile};

use super::{link_sources, shader, webgl2};

#[test]
fn a_program_in_each_dialect() {
    let sources = [
        include_str!("../shaders/es300.vert"),
        include_str!("../shaders/es300.frag"),
    ];
    for dialect in [Dialect::Es300, Dialect::Core330] {
        let program = link_sources(sources, &[], &Capture::default(), dialect).unwrap();
        let text = format!("{}\n{}", program.vertex_source, program.fragment_source);
        insta::assert_snapshot!(format!("program_{dialect:?}"), text);
    }
}

#[test]
fn an_index_is_clamped_unless_its_loop_keeps_it_in_range() {
    for (header, is_clamped) in [
        ("int i = 0; i < 4; i++)", false),
        ("uint i = 0u; i < 4u; i++)", false),
        ("int i = 0; i < 4; i++) if (++i > 0)", true),
        ("int i = 0; i < 4; i++) if (f(i))", true),
        ("uint i = 3u; i >= 0u; i--)", true),
        ("uint i = 3u; i > 0u; i -= 2u)", true),
        ("int i = 0; i < gl_VertexID; i++)", true),
    ] {
        let globals = "bool f(out int i) { i = 9; return true; }";
        let source = shader(globals, &format!("for ({header} gl_Position[i] = 1.0;"));
        let text = compile(&source, Stage::Vertex, &webgl2())
            .unwrap()
            .emit(Dialect::Es300);
        assert_eq!(!text.contains("gl_Position[_"), is_clamped, "{text}");
    }
}

#[test]
fn the_longest_names_stay_distinct_and_fit_the_driver() {
    let [a, b] = ["a", "b"].map(|end| "x".repeat(1023) + end);
    let vertex = shader(
        &format!("uniform vec4 {a}, {b};"),
        &format!("gl_Position = {a} + {b};"),
    );
    let program = link_sources(
        [&vertex, &shader("", "")],
        &[],
        &Capture::default(),
        Dialect::Es300,
    )
    .unwrap();
    let [a, b] = [0, 1].map(|at| &program.uniforms[at].driver_name);
    assert!(a != b && a.len() < 1024 && program.vertex_source.contains(b));
}

#[test]
fn a_loop_with_no_known_bound_is_watched_without_a_warning() {
    let source = shader(
        "uniform int n; out vec4 c;",
        "for (int i = 0; i < n; i++) c.x++;",
    );
    for loop_passes in [None, Some(65_535)] {
        let compiler_limits = CompilerLimits {
            loop_passes,
            ..CompilerLimits::default()
        };
        let environment = Environment {
            compiler_limits,
            ..webgl2()
        };
        let shader = compile(&source, Stage::Fragment, &environment).unwrap();
        assert_eq!(shader.info_log(), "");
        let is_watched = shader
            .emit(Dialect::Es300)
            .contains("vec4(1.0, 0.0, 1.0, 1.0)");
        assert_eq!(is_watched, loop_passes.is_some());
    }
}

#[test]
fn each_workaround_rewrites_its_construct() {
    let workarounds = Workarounds {
        clamp_point_size: Some(64),
        emulate_atan2: true,
        unfold_short_circuits: true,
        zero_without_loops: true,
        emulate_integer_abs: true,
        emulate_isnan: true,
        rewrite_float_negation: true,
        rewrite_do_while: true,
        limit_conversions: true,
        add_and_true_to_loop_conditions: true,
        pre_add_texel_fetch_offsets: true,
        clamp_frag_depth: true,
        ..Workarounds::default()
    };
    let environment = Environment {
        workarounds,
        ..webgl2()
    };
    let body = "
        vec2 a[2];
        do a[0] = -atan(a[0], a[1]); while (isnan(a[0].x) || a[0].y > 0.0 && a[1].x > 0.0);
        for (int i = 0; i < 2; i++) a[i] += texelFetchOffset(s, ivec3(abs(i)), 0, ivec2(1, 2)).xy;
        gl_FragDepth = a[0].x;";
    let texts = [
        (
            shader("uniform lowp sampler2DArray s;", body),
            Stage::Fragment,
        ),
        (
            "void main() { gl_PointSize = 1e4; }".to_owned(),
            Stage::Vertex,
        ),
    ]
    .map(|(source, stage)| {
        compile(&source, stage, &environment)
            .unwrap()
            .emit(Dialect::Es300)
    });
    insta::assert_snapshot!(texts.join("\n"));
}
