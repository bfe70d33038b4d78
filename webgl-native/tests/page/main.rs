//! Everything around the context: images, native contexts and the window's event loop.

mod decoding;

use std::path::PathBuf;

fn fixture(name: &str) -> PathBuf {
    webgl_native::asset!("tests/page/fixtures").join(name)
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
