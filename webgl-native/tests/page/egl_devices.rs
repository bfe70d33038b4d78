//! Which device a headless canvas takes, on the machines that `egl_shim.c` imitates.

use std::process::Command;

use tempfile::TempDir;
use webgl_native::prelude::*;

use crate::process::{alone_with, is_alone};
use crate::{fill, first_pixel, renderer};

const ENUMERATION: &str = "EGL_EXT_device_base EGL_EXT_device_enumeration";

/// A folder with the shim in it, as `libEGL.so.1`.
pub fn build_shim() -> TempDir {
    let folder = TempDir::new().unwrap();
    let real = Command::new("cc")
        .arg("-print-file-name=libEGL.so.1")
        .output();
    let real = String::from_utf8(real.unwrap().stdout).unwrap();
    let built = Command::new("cc")
        .args(["-shared", "-fPIC", &format!("-DREAL={:?}", real.trim())])
        .arg(asset!("tests/page/egl_shim.c"))
        .args(["-ldl", "-o"])
        .arg(folder.path().join("libEGL.so.1"))
        .status();
    assert!(built.unwrap().success());
    folder
}

fn on_machine(hidden_extensions: &str, devices: &str, body: impl FnOnce()) {
    if is_alone() {
        return body();
    }
    let folder = build_shim();
    alone_with(
        |command| {
            command
                .env("LD_LIBRARY_PATH", folder.path())
                .env("SHIM_HIDES", hidden_extensions)
                .env("SHIM_DEVICES", devices)
                // The choice among APIs is being tested too.
                .env_remove("WEBGL_BACKEND")
                .env_remove("MESA_GLES_VERSION_OVERRIDE")
        },
        body,
    );
}

fn assert_takes(hidden_extensions: &str, devices: &str, expected: &str) {
    on_machine(hidden_extensions, devices, || {
        let gl = create_canvas(1, 1).get_context().unwrap();
        assert_eq!(renderer(&gl), expected);
        fill(&gl, [1, 2, 3, 255]);
        assert_eq!(first_pixel(&gl), [1, 2, 3, 255]);
    });
}

#[test]
fn a_gpu_beats_software() {
    assert_takes("", "software first second", "first");
}

#[test]
fn a_gpu_that_cannot_be_used_gives_way_to_the_next() {
    assert_takes("", "locked refusing software good", "good");
}

#[test]
fn software_serves_if_no_gpu_does() {
    assert_takes("", "locked software refusing", "software");
}

#[test]
fn a_gpu_whose_driver_falls_back_to_software_gives_way() {
    assert_takes("", "llvmpipe good", "good");
}

#[test]
fn a_gpu_with_gl_es_3_beats_one_without() {
    assert_takes("", "old new", "new");
}

#[test]
fn a_gpu_with_only_gl_es_2_beats_software() {
    assert_takes("", "software old", "old");
}

#[test]
fn with_no_enumeration_the_surfaceless_platform_serves() {
    assert_takes(ENUMERATION, "unseen", "surfaceless");
}

#[test]
fn with_no_devices_the_surfaceless_platform_serves() {
    assert_takes("", "", "surfaceless");
}

#[test]
fn with_no_usable_device_the_surfaceless_platform_serves() {
    assert_takes("", "locked", "surfaceless");
}

#[test]
fn with_no_platforms_the_default_display_serves() {
    let hidden = format!("{ENUMERATION} EGL_EXT_platform_base EGL_MESA_platform_surfaceless");
    assert_takes(&hidden, "", "default");
}

#[test]
fn a_driver_that_needs_a_surface_is_given_one() {
    assert_takes("EGL_KHR_surfaceless_context", "gpu", "gpu");
}
