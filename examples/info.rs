//! Prints what a bug report needs: the system, the backend, the driver, its limits, the extensions
//! and the workarounds in force. `cargo run --example info -- window` asks a window's context, which
//! may be on another GPU than a headless one.

use std::env::{self, consts};

use webgl_native::prelude::*;

fn main() -> Result {
    println!("Library:  webgl-native {}", env!("CARGO_PKG_VERSION"));
    println!("System:   {} on {}", consts::OS, consts::ARCH);
    for name in ["WEBGL_BACKEND", "WEBGL_QUIRKS"] {
        if let Some(value) = env::var_os(name) {
            println!("Setting:  {name}={}", value.display());
        }
    }
    match env::args_os().nth(1) {
        None => describe(&create_canvas(64, 64)),
        Some(word) if word == "window" => describe(&Window::<()>::new("Info", 64, 64)?.canvas()),
        Some(word) => Err(format!("the only argument is \"window\", not {word:?}").into()),
    }
}

fn describe(canvas: &Canvas) -> Result {
    let info = canvas.get_context()?.driver_info();
    println!("{}", info.ok_or("the context was lost at once")?);
    Ok(())
}
