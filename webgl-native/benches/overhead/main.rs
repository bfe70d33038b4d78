//! What the library costs, as a ratio to the same calls made through raw glow on the same driver.
//!
//! `cargo bench -p webgl-native --bench overhead [-- WORKLOAD...]`; see `docs/performance.md`.

#[cfg(not(any(windows, target_os = "macos")))]
#[path = "."]
mod on_egl {
    pub mod calls;
    pub mod egl;
    pub mod engine;
    pub mod measure;
    pub mod ours;
    pub mod raw;
    pub mod run;
    pub mod scene;
    pub mod workloads;
}

#[cfg(not(any(windows, target_os = "macos")))]
use on_egl::{run::main, *};

#[cfg(any(windows, target_os = "macos"))]
fn main() -> Result<(), &'static str> {
    Err("the raw side of this benchmark needs EGL")
}
