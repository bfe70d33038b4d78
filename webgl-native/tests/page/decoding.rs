use std::fs;

use webgl_native::prelude::*;

use crate::{difference, fixture, image_files};

/// A one-row PNG of `samples`, after `describe` has set its header.
fn png_row(samples: &[u8], describe: impl FnOnce(&mut png::Info)) -> Image {
    let mut info = png::Info::with_size(1, 1);
    describe(&mut info);
    info.width = (samples.len() / info.color_type.samples()) as u32;
    let mut bytes = Vec::new();
    let encoder = png::Encoder::with_info(&mut bytes, info).unwrap();
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(samples).unwrap();
    writer.finish().unwrap();
    Image::from_bytes(&bytes).unwrap()
}

fn error_of(bytes: &[u8]) -> String {
    Image::from_bytes(bytes).unwrap_err().to_string()
}

#[test]
fn every_kind_of_file_decodes_as_in_chromium() {
    for (path, texels) in image_files() {
        let image = Image::open(&path).unwrap();
        assert_eq!((image.width(), image.height()), texels.dimensions());
        let difference = difference(image.data(), &texels);
        assert!(difference <= 3, "{path:?} is off by {difference}");
    }
}

#[test]
fn a_file_cut_anywhere_is_an_error_or_the_whole_picture() {
    for (path, _) in image_files() {
        let bytes = fs::read(&path).unwrap();
        let whole = Image::from_bytes(&bytes).unwrap();
        for length in 0..bytes.len() {
            if let Ok(image) = Image::from_bytes(&bytes[..length]) {
                assert!(image.data() == whole.data(), "{path:?} cut at {length}");
            }
        }
        let error = error_of(&bytes[..bytes.len() / 3]);
        assert!(error.contains("cut short"), "{path:?}: {error}");
    }
}

#[test]
fn bytes_after_the_end_of_the_picture_are_ignored() {
    for (path, texels) in image_files() {
        let mut bytes = fs::read(&path).unwrap();
        bytes.extend(b"\xFF\xDA a phone's video clip");
        assert!(difference(Image::from_bytes(&bytes).unwrap().data(), &texels) <= 3);
    }
}

#[test]
fn a_thumbnail_does_not_hide_that_a_jpeg_is_cut_short() {
    let jpeg = fs::read(fixture("files/baseline.jpg")).unwrap();
    let length = (jpeg.len() as u16 + 2).to_be_bytes();
    let bytes = [&jpeg[..2], &[0xFF, 0xE5], &length, &jpeg, &jpeg[2..]].concat();
    assert_eq!(Image::from_bytes(&bytes).unwrap().width(), 37);
    assert!(error_of(&bytes[..bytes.len() - 100]).contains("cut short"));
}

#[test]
fn padding_between_a_jpegs_segments_is_ignored() {
    let jpeg = fs::read(fixture("files/baseline.jpg")).unwrap();
    let (first, rest) = jpeg.split_at(4 + usize::from(u16::from_be_bytes([jpeg[4], jpeg[5]])));
    let padded = Image::from_bytes(&[first, &[0; 8], rest].concat()).unwrap();
    assert!(padded.data() == Image::from_bytes(&jpeg).unwrap().data());
}

#[test]
fn errors_name_the_file_and_the_cause() {
    let error = Image::open(fixture("absent.png")).unwrap_err().to_string();
    assert!(error.contains("absent.png"), "{error}");
    let error = Image::open(fixture("README.md")).unwrap_err().to_string();
    assert!(
        error.contains("README.md: it is not a PNG, JPEG"),
        "{error}"
    );
}

#[test]
fn a_picture_past_the_limits_is_refused_from_its_header() {
    for (width, height) in [(16_385_u16, 1_u16), (16_384, 16_385), (65_535, 65_535)] {
        let mut gif = fs::read(fixture("files/transparent.gif")).unwrap();
        gif[6..10].copy_from_slice([width, height].map(u16::to_le_bytes).as_flattened());
        let error = error_of(&gif);
        assert!(
            error.contains(&format!("it is {width}x{height}")),
            "{error}"
        );
    }
}

#[test]
fn the_largest_square_gets_past_its_header() {
    let mut bmp = b"BM\0\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0".to_vec();
    bmp.extend([Image::MAX_SIDE; 2].map(u32::to_le_bytes).as_flattened());
    bmp.extend([1, 0, 24].iter().chain(&[0; 25]));
    let error = error_of(&bmp);
    assert!(!error.contains("limit"), "{error}");
}

#[test]
#[ignore = "takes 3 GB"]
fn the_largest_square_is_decoded_and_uploaded() -> Result {
    let side = Image::MAX_SIDE;
    let mut grey = vec![0; (side * side) as usize];
    *grey.last_mut().unwrap() = 200;
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, side, side);
    encoder.set_compression(png::Compression::Fast);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&grey)
        .unwrap();
    let image = Image::from_bytes(&file)?;

    let gl = create_canvas(1, 1).get_context()?;
    let (texture, target) = (gl.create_texture(), gl::TEXTURE_2D);
    gl.bind_texture(target, &texture);
    gl.tex_image_2d_with_image(target, 0, gl::RGBA, gl::RGBA, gl::UNSIGNED_BYTE, &image);
    gl.bind_framebuffer(gl::FRAMEBUFFER, &gl.create_framebuffer());
    gl.framebuffer_texture_2d(gl::FRAMEBUFFER, gl::COLOR_ATTACHMENT0, target, &texture, 0);
    let mut pixels = [[0_u8; 4]; 2];
    gl.read_pixels(
        side - 2,
        side - 1,
        2,
        1,
        gl::RGBA,
        gl::UNSIGNED_BYTE,
        &mut pixels,
    );
    assert_eq!(pixels, [[0, 0, 0, 255], [200, 200, 200, 255]]);
    Ok(())
}

#[test]
fn png_gamma_is_converted_unless_it_means_srgb() {
    let with_gamma = |gamma| {
        png_row(&[10, 128], |info| {
            info.source_gamma = Some(png::ScaledFloat::new(gamma));
        })
    };
    let linear_as_srgb = [56, 56, 56, 255, 188, 188, 188, 255];
    assert!(difference(with_gamma(1.0).data(), &linear_as_srgb) <= 1);
    let unchanged = [10, 10, 10, 255, 128, 128, 128, 255];
    assert_eq!(with_gamma(0.45455).data(), unchanged);
}

#[test]
fn png_primaries_are_converted() {
    let adobe_rgb = png_row(&[100, 150, 50], |info| {
        info.color_type = png::ColorType::Rgb;
        info.source_gamma = Some(png::ScaledFloat::new(0.45471));
        let (white, red, green, blue) = ((0.3127, 0.329), (0.64, 0.33), (0.21, 0.71), (0.15, 0.06));
        info.source_chromaticities = Some(png::SourceChromaticities::new(white, red, green, blue));
    });
    assert!(
        difference(adobe_rgb.data(), &[66, 151, 34, 255]) <= 1,
        "{:?}",
        adobe_rgb.data()
    );
}

#[test]
fn a_grey_profile_is_converted_and_a_broken_one_is_ignored() {
    let with_profile = |profile: Vec<u8>| {
        png_row(&[128, 77], |info| {
            info.color_type = png::ColorType::GrayscaleAlpha;
            info.icc_profile = Some(profile.into());
        })
    };
    let linear = moxcms::ColorProfile::new_gray_with_gamma(1.0);
    let converted = with_profile(linear.encode().unwrap());
    assert!(difference(converted.data(), &[188, 188, 188, 77]) <= 1);
    assert_eq!(with_profile(vec![7; 200]).data(), [128, 128, 128, 77]);
}

#[test]
fn the_image_crates_types_convert() {
    let grey = image::GrayImage::from_pixel(1, 1, image::Luma([9]));
    assert_eq!(Image::from(grey).data(), [9, 9, 9, 255]);
    let roomy = image::RgbaImage::from_raw(1, 1, vec![1, 2, 3, 4, 5, 6, 7, 8]).unwrap();
    assert_eq!(Image::from(roomy).data(), [1, 2, 3, 4]);
}
