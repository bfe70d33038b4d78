//! A mistake that does not compile gets a message that says what to write.

use std::fs;
use std::path::Path;
use std::process::Command;

use webgl_native::asset;

/// On each line, a statement and words that the compiler must say of it.
const MISTAKES: &str = include_str!("wrong.txt");

const SIGNATURE: &str = "(gl: WebGlRenderingContext, [target, usage, format, kind]: [u32; 4], \
    location: WebGlUniformLocation, texture: WebGlTexture, image: Image)";

/// The library that the examples are built with.
fn library() -> String {
    let output = Command::new(env!("CARGO"))
        .args(["build", "--example", "hello", "--message-format", "json"])
        .arg("--manifest-path")
        .arg(asset!("../Cargo.toml"))
        .output()
        .unwrap();
    let json = String::from_utf8(output.stdout).unwrap();
    let is_library = |it: &&str| it.contains("libwebgl_native-") && it.ends_with(".rlib");
    json.split('"')
        .find(is_library)
        .unwrap()
        .replace(r"\\", r"\")
}

#[test]
fn the_compiler_says_what_to_write() {
    let mistakes: Vec<_> = (MISTAKES.lines().filter_map(|it| it.split_once(" => "))).collect();
    let mut source = String::from("use webgl_native::prelude::*;\n");
    for (index, (statement, _)) in mistakes.iter().enumerate() {
        source += &format!("fn case{index}{SIGNATURE} {{\n{statement};\n}}\n");
    }
    let (folder, library) = (tempfile::tempdir().unwrap(), library());
    fs::write(folder.path().join("wrong.rs"), source).unwrap();
    let output = Command::new(Path::new(env!("CARGO")).with_file_name("rustc"))
        .args([
            "wrong.rs",
            "--edition=2024",
            "--crate-type=lib",
            "--emit=metadata",
        ])
        .args(["--extern", &format!("webgl_native={library}"), "-L"])
        .arg(Path::new(&library).parent().unwrap())
        .current_dir(&folder)
        .output()
        .unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    for (index, (statement, words)) in mistakes.iter().enumerate() {
        let place = format!("--> wrong.rs:{}:", 3 * index + 3);
        let error = stderr.split("\nerror").find(|it| it.contains(&place));
        let error = error.unwrap_or_else(|| panic!("`{statement}` has no error in:\n{stderr}"));
        assert!(error.contains(words), "{error}");
    }
}
