//! Sources as editors save them.

use webgl_api::glsl::{Dialect, Stage};

use crate::output::LIGHTING;
use crate::{accepted, refused};

fn variants(clean: &str) -> [String; 7] {
    [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace(' ', "\t"),
        clean.trim_end().to_owned(),
        clean.replace('\n', "  \n"),
        clean.replace('\n', " // 顶点着色器，法线。\n"),
        clean.replace('\n', " /* Вершинный шейдер */\n"),
    ]
}

#[test]
fn a_saved_file_compiles_as_the_clean_one_does() {
    let translate = |source: &str| accepted(source, Stage::Vertex).emit(Dialect::Es300);
    for variant in variants(LIGHTING[0]) {
        assert_eq!(translate(&variant), translate(LIGHTING[0]));
    }
}

#[test]
fn a_saved_file_fails_on_the_same_line() {
    let broken = LIGHTING[0].replace("world.w", "world.k");
    let log = |source: &str| refused(source, Stage::Vertex).info_log();
    assert!(log(&broken).starts_with("ERROR: 0:22: "));
    for variant in variants(&broken) {
        assert_eq!(log(&variant), log(&broken));
    }
}

#[test]
fn a_byte_order_mark_is_refused_by_name() {
    for source in [LIGHTING[0], "#version 100\nvoid main() {}"] {
        let log = refused(&format!("\u{FEFF}{source}"), Stage::Vertex).info_log();
        assert!(
            log.starts_with("ERROR: 0:1: ") && log.contains("byte-order mark"),
            "{log}"
        );
    }
}
