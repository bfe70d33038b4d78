//! Copies the Rust column of the tables in the porting guide and the kit's manual to where a test compiles it.

use std::{env, fs, io, path::Path};

const GUIDES: [&str; 2] = ["../docs/porting.md", "../docs/kit.md"];

fn main() -> io::Result<()> {
    let mut code = String::new();
    for guide in GUIDES {
        println!("cargo::rerun-if-changed={guide}");
        code += &statements(guide)?;
    }
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out).join("tables.rs"), format!("{{\n{code}}}"))
}

fn statements(guide: &str) -> io::Result<String> {
    let mut code = String::new();
    let mut in_table = false;
    for line in fs::read_to_string(guide)?.lines() {
        in_table = line == "| JavaScript | Rust |" || in_table && line.starts_with('|');
        let cell = line
            .strip_suffix("` |")
            .and_then(|row| row.rsplit_once(" | `"));
        if let (true, Some((_, statement))) = (in_table, cell) {
            code += &format!("if false {{ {}; }}\n", statement.replace("\\|", "|"));
        }
    }
    assert!(!code.is_empty(), "{guide} has no table of Rust");
    Ok(code)
}
