//! Everything around the context: images, native contexts and the window's event loop.

#[cfg(target_os = "linux")]
mod backends;
#[cfg(feature = "canvas2d")]
mod canvas2d;
#[cfg(feature = "window")]
mod capture;
mod console;
#[cfg(feature = "controls")]
mod controls;
mod decoding;
#[cfg(target_os = "linux")]
mod egl_devices;
mod errors;
#[cfg(feature = "window")]
mod event_loop;
mod formats;
#[cfg(feature = "window")]
mod input;
#[cfg(not(target_os = "macos"))]
mod links;
#[cfg(feature = "window")]
mod loading;
#[cfg(all(feature = "window", target_os = "linux"))]
mod on_screen;
#[cfg(feature = "window")]
mod ownership;
#[cfg(feature = "window")]
mod panics;
mod pictures;
#[cfg(feature = "window")]
mod pointers;
#[cfg(all(feature = "window", target_os = "linux"))]
mod pointers_on_screen;
mod process;
#[cfg(target_os = "linux")]
mod saving;
#[cfg(feature = "window")]
mod several;
#[cfg(all(feature = "window", target_os = "linux"))]
mod several_on_screen;
mod shaders;
#[cfg(feature = "svg")]
mod svg;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window_leaks;
#[cfg(windows)]
mod windows;

use std::path::PathBuf;

use webgl_native::prelude::*;

fn fixture(name: &str) -> PathBuf {
    asset!("tests/page/fixtures").join(name)
}

/// Each image file, with the texels that Chromium uploads for it.
fn image_files() -> Vec<(PathBuf, image::RgbaImage)> {
    let files: Vec<_> = std::fs::read_dir(fixture("files"))
        .unwrap()
        .map(|entry| {
            let entry = entry.unwrap();
            let texels = fixture(&format!("texels/{}.png", entry.file_name().display()));
            (entry.path(), image::open(texels).unwrap().into_rgba8())
        })
        .collect();
    assert_eq!(files.len(), 18);
    files
}

/// The greatest difference in any channel, leaving out the colour of transparent texels.
fn difference(ours: &[u8], expected: &[u8]) -> u8 {
    assert_eq!(ours.len(), expected.len());
    let texels = ours.chunks(4).zip(expected.chunks(4));
    let differences = texels.flat_map(|(a, b)| {
        let first = if b[3] == 0 { 3 } else { 0 };
        (first..4).map(|channel| a[channel].abs_diff(b[channel]))
    });
    differences.max().unwrap()
}

fn fill(gl: &WebGlRenderingContext, color: [u8; 4]) {
    let [red, green, blue, alpha] = color.map(|channel| f32::from(channel) / 255.0);
    gl.clear_color(red, green, blue, alpha);
    gl.clear(gl::COLOR_BUFFER_BIT);
}

fn first_pixel(gl: &WebGlRenderingContext) -> [u8; 4] {
    let mut pixel = [0; 4];
    gl.read_pixels(0, 0, 1, 1, gl::RGBA, gl::UNSIGNED_BYTE, &mut pixel);
    pixel
}

#[cfg(any(windows, target_os = "linux"))]
fn renderer(gl: &WebGlRenderingContext) -> String {
    gl.get_extension::<WebglDebugRendererInfo>().unwrap();
    gl.get_parameter(gl::UNMASKED_RENDERER_WEBGL).to_string()
}
