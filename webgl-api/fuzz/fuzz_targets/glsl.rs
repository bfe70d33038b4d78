//! Compiles any text as both stages, then links, emits and prints whatever comes of it.
//!
//! The text before a `@` is the vertex shader, and the text after it is the fragment shader. Without
//! a `@`, the same text is both. After a second `@` come the names for transform feedback.

#![no_main]

use std::collections::BTreeMap;

use webgl_api::glsl::{
    Capture, CompilerLimits, Dialect, Environment, Extensions, Shader, Stage, Workarounds, compile,
    link_capturing,
};

fn compiled(source: &str, stage: Stage, environment: &Environment) -> Option<Shader> {
    match compile(source, stage, environment) {
        Ok(shader) => {
            assert!(!shader.info_log().starts_with("ERROR"));
            for dialect in [Dialect::Es100, Dialect::Es300, Dialect::Core330] {
                let text = shader.emit(dialect);
                // Drivers reserve double underscores, and some take only ASCII.
                assert!(text.is_ascii() && !text.contains("__"), "{text}");
            }
            Some(shader)
        }
        Err(diagnostics) => {
            assert!(diagnostics.info_log().contains("ERROR: "));
            assert!(diagnostics.to_string().contains("ERROR: "));
            None
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let (vertex, fragment) = text.split_once('@').unwrap_or((&text, &text));
    let (fragment, names) = fragment.split_once('@').unwrap_or((fragment, ""));
    let capture = Capture {
        varyings: names.split_whitespace().map(str::to_owned).collect(),
        separately: bytes.len() % 2 == 0,
    };
    let faulty = bytes.len() % 7 == 0;
    let extended = bytes.len() % 8 != 0;
    let environment = Environment {
        webgl2: text.contains("300") || bytes.len() % 11 == 0,
        max_cull_distances: 4,
        max_combined_clip_and_cull_distances: 8,
        max_vertex_texture_image_units: 4,
        max_draw_buffers: if extended { 4 } else { 1 },
        fragment_precision_high: extended,
        // Low enough for short inputs to be rewritten.
        compiler_limits: CompilerLimits {
            nesting: (bytes.len() % 3 == 0).then_some(6),
            loop_passes: (bytes.len() % 5 < 2).then_some(50),
            operations: None,
        },
        extensions: Extensions {
            standard_derivatives: extended,
            frag_depth: extended,
            shader_texture_lod: extended,
            draw_buffers: extended,
            multi_draw: extended,
            blend_func_extended: extended,
            clip_cull_distance: extended,
            conservative_depth: extended,
            noperspective_interpolation: extended,
            sample_variables: extended,
            multisample_interpolation: extended,
        },
        workarounds: Workarounds {
            clamp_point_size: faulty.then_some(64),
            emulate_atan2: faulty,
            unfold_short_circuits: faulty,
            zero_without_loops: faulty,
            emulate_integer_abs: faulty,
            emulate_isnan: faulty,
            rewrite_float_negation: faulty,
            rewrite_do_while: faulty,
            limit_conversions: faulty,
            add_and_true_to_loop_conditions: faulty,
            pre_add_texel_fetch_offsets: faulty,
            clamp_frag_depth: faulty,
            scalarize_constructors: faulty,
            unswizzle_indexed_vectors: faulty,
            widen_outputs: faulty,
            switch_clipping: faulty,
        },
        ..Environment::default()
    };
    let vertex = compiled(vertex, Stage::Vertex, &environment);
    let fragment = compiled(fragment, Stage::Fragment, &environment);
    if let (Some(vertex), Some(fragment)) = (vertex, fragment) {
        let bindings = BTreeMap::from([("a".to_owned(), 1), ("b".to_owned(), 3)]);
        let _ = link_capturing(
            &vertex,
            &fragment,
            &bindings,
            &capture,
            &environment,
            Dialect::Es300,
        );
    }
});
