//! Copies the Rust column of the tables in `docs/porting.md` to where a test compiles it.

use std::{env, fs, io, path::Path};

const GUIDE: &str = "../docs/porting.md";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={GUIDE}");
    let mut code = String::new();
    let mut in_table = false;
    for line in fs::read_to_string(GUIDE)?.lines() {
        in_table = line == "| JavaScript | Rust |" || in_table && line.starts_with('|');
        let cell = line
            .strip_suffix("` |")
            .and_then(|row| row.rsplit_once(" | `"));
        if let (true, Some((_, statement))) = (in_table, cell) {
            code += &format!("if false {{ {}; }}\n", statement.replace("\\|", "|"));
        }
    }
    assert!(!code.is_empty(), "{GUIDE} has no table of Rust");
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out).join("tables.rs"), format!("{{\n{code}}}"))
}
