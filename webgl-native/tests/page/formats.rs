//! The corners of each image format, against what Chromium uploads.

use std::fs;

use webgl_native::prelude::*;

use crate::fixture;

/// The name and bytes of each unusual file with this extension.
fn files(extension: &str) -> Vec<(String, Vec<u8>)> {
    let paths = fs::read_dir(fixture("unusual/files"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let files: Vec<_> = paths
        .filter(|path| path.extension().unwrap() == extension)
        .map(|path| {
            (
                path.file_name().unwrap().display().to_string(),
                fs::read(path).unwrap(),
            )
        })
        .collect();
    assert!(!files.is_empty());
    files
}

fn file(name: &str) -> Vec<u8> {
    fs::read(fixture("unusual/files").join(name)).unwrap()
}

fn error_of(bytes: &[u8]) -> String {
    Image::from_bytes(bytes).unwrap_err().to_string()
}

fn check_format(extension: &str) {
    for (name, bytes) in files(extension) {
        let texels = image::open(fixture(&format!("unusual/texels/{name}.png")))
            .unwrap()
            .into_rgba8();
        let image = Image::from_bytes(&bytes).unwrap_or_else(|why| panic!("{name}: {why}"));
        assert_eq!(
            (image.width(), image.height()),
            texels.dimensions(),
            "{name}"
        );
        // The colour under a transparent texel counts too.
        let differences = image
            .data()
            .iter()
            .zip(&*texels)
            .map(|(a, b)| a.abs_diff(*b));
        let difference = differences.max().unwrap();
        assert!(difference <= 3, "{name} is off by {difference}");

        let error = error_of(&bytes[..bytes.len() / 3]);
        assert!(
            extension == "svg" || error.contains("cut short"),
            "{name}: {error}"
        );
    }
}

#[test]
fn gif_frames_and_transparency() {
    check_format("gif");
}

#[test]
fn bmp_alpha_and_profiles() {
    check_format("bmp");
}

#[test]
fn png_animations_and_colour_spaces() {
    check_format("png");
}

#[test]
fn webp_metadata() {
    check_format("webp");
}

#[test]
fn jpeg_sampling_and_inks() {
    check_format("jpg");
}

#[test]
fn icons_and_cursors() {
    check_format("ico");
    check_format("cur");
}

#[cfg(feature = "avif")]
#[test]
fn avif() {
    check_format("avif");
}

#[cfg(feature = "svg")]
#[test]
fn svg() {
    check_format("svg");
}

#[cfg(not(feature = "avif"))]
#[test]
fn avif_names_its_feature() {
    for (name, bytes) in files("avif") {
        assert!(error_of(&bytes).contains("the `avif` feature"), "{name}");
    }
}

#[cfg(not(feature = "svg"))]
#[test]
fn svg_names_its_feature() {
    for (name, bytes) in files("svg") {
        assert!(error_of(&bytes).contains("the `svg` feature"), "{name}");
    }
}

#[test]
fn a_web_page_with_an_icon_in_it_is_not_an_svg() {
    let error = error_of(b"<!DOCTYPE html><html><svg></svg>Not found");
    assert!(error.contains("it is not a PNG"), "{error}");
}

#[test]
fn every_way_to_state_a_size_meets_the_limit() {
    let cases: &[(&str, &[u8], usize)] = &[
        ("offset.gif", b",\x04\0\x03\0", 1),
        ("sampling-3x1.jpg", b"\xFF\xC0", 5),
        #[cfg(feature = "avif")]
        ("444.avif", b"ispe", 9),
    ];
    for &(name, landmark, offset) in cases {
        let mut bytes = file(name);
        let at = bytes
            .windows(landmark.len())
            .position(|it| it == landmark)
            .unwrap();
        bytes[at + offset..][..2].fill(0xFF);
        let error = error_of(&bytes);
        assert!(error.contains("the limit is 16384"), "{name}: {error}");
    }
}

#[test]
fn a_damaged_file_is_a_picture_or_an_error_with_a_cause() {
    let mut random = fastrand::Rng::with_seed(1);
    for name in [
        "bmp-24.ico",
        "bmp-32.ico",
        "alpha-bitfields.bmp",
        "interlaced-transparent.gif",
        "alpha.avif",
    ] {
        let whole = file(name);
        for _ in 0..100 {
            let (mut bytes, at) = (whole.clone(), random.usize(..whole.len()));
            bytes[at] ^= 1 << random.u8(..8);
            if let Err(error) = Image::from_bytes(&bytes) {
                assert!(!error.to_string().contains("panicked"), "{name} at {at}");
            }
        }
    }
}
