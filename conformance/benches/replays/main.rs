//! What the library costs on engines' real frames, as a ratio to the same calls through raw glow.
//!
//! `cargo bench -p conformance --bench replays [-- SCENE...]`; see `docs/performance.md`.

#[cfg(not(any(windows, target_os = "macos")))]
#[path = "."]
mod on_egl {
    pub mod canvas;
    #[path = "../../../webgl-native/benches/overhead/egl.rs"]
    pub mod egl;
    #[path = "../../../webgl-native/benches/overhead/measure.rs"]
    pub mod measure;
    pub mod names;
    pub mod raw;
    pub mod run;
    pub mod script;
    pub mod unpack;
}

#[cfg(not(any(windows, target_os = "macos")))]
use on_egl::{run::main, *};

#[cfg(any(windows, target_os = "macos"))]
fn main() -> Result<(), &'static str> {
    Err("the raw side of this benchmark needs EGL")
}
