//! Compiles any text as both stages, then links, emits and prints whatever comes of it.
//!
//! The text before a `@` is the vertex shader, and the text after it is the fragment shader. Without
//! a `@`, the same text is both.

#![no_main]

use std::collections::BTreeMap;

use webgl_api::glsl::{
    CompilerLimits, Dialect, Environment, Extensions, Shader, Stage, compile, link,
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
    let extended = bytes.len() % 8 != 0;
    let environment = Environment {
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
            ..Extensions::default()
        },
        ..Environment::default()
    };
    let vertex = compiled(vertex, Stage::Vertex, &environment);
    let fragment = compiled(fragment, Stage::Fragment, &environment);
    if let (Some(vertex), Some(fragment)) = (vertex, fragment) {
        let bindings = BTreeMap::from([("a".to_owned(), 1), ("b".to_owned(), 3)]);
        let _ = link(&vertex, &fragment, &bindings, &environment, Dialect::Es300);
    }
});
