//! Images on their way into textures, and canvases on their way into files.

use webgl_native::prelude::*;

use crate::{difference, fill, fixture, image_files};

fn upload_and_read(gl: &WebGlRenderingContext, image: &Image) -> Vec<u8> {
    let (target, format, kind) = (gl::TEXTURE_2D, gl::RGBA, gl::UNSIGNED_BYTE);
    let texture = gl.create_texture();
    gl.bind_texture(target, &texture);
    gl.tex_image_2d_with_image(target, 0, format, format, kind, image);
    gl.bind_framebuffer(gl::FRAMEBUFFER, &gl.create_framebuffer());
    gl.framebuffer_texture_2d(gl::FRAMEBUFFER, gl::COLOR_ATTACHMENT0, target, &texture, 0);
    let mut texels = vec![0_u8; image.data().len()];
    gl.read_pixels(
        0,
        0,
        image.width(),
        image.height(),
        format,
        kind,
        &mut texels,
    );
    assert_eq!(gl.get_error(), gl::NO_ERROR);
    texels
}

#[test]
fn every_kind_of_file_uploads_as_in_chromium() -> Result {
    let gl = create_canvas(1, 1).get_context()?;
    for (path, texels) in image_files() {
        let image = Image::open(&path)?;
        gl.pixel_storei(gl::UNPACK_FLIP_Y_WEBGL, false);
        assert!(
            difference(&upload_and_read(&gl, &image), &texels) <= 3,
            "{path:?}"
        );

        // The flip comes after EXIF orientation.
        gl.pixel_storei(gl::UNPACK_FLIP_Y_WEBGL, true);
        let flipped = image::imageops::flip_vertical(&texels);
        assert!(
            difference(&upload_and_read(&gl, &image), &flipped) <= 3,
            "{path:?} flipped"
        );
    }
    Ok(())
}

#[test]
fn without_colour_space_conversion_a_file_uploads_its_own_values() -> Result {
    let gl = create_canvas(1, 1).get_context()?;
    gl.pixel_storei(gl::UNPACK_COLORSPACE_CONVERSION_WEBGL, gl::NONE);
    for name in ["files/adobe-rgb.png", "files/gamma-1.0.png"] {
        let stored = image::open(fixture(name)).unwrap().into_rgba8();
        let image = Image::open(fixture(name))?;
        assert!(difference(image.data(), &stored) > 10);
        assert_eq!(upload_and_read(&gl, &image), *stored);
    }
    Ok(())
}

#[test]
fn a_saved_canvas_is_upright_and_not_premultiplied() -> Result {
    let gl = create_canvas(1, 2).get_context()?;
    fill(&gl, [0, 0, 255, 255]);
    gl.enable(gl::SCISSOR_TEST);
    gl.scissor(0, 0, 1, 1);
    fill(&gl, [51, 0, 0, 51]);

    let folder = tempfile::tempdir()?;
    let path = folder.path().join("canvas.png");
    gl.canvas().save_png(&path)?;
    assert_eq!(Image::open(path)?.data(), [0, 0, 255, 255, 255, 0, 0, 51]);
    Ok(())
}

#[test]
fn a_save_that_fails_names_the_file_and_leaves_it_alone() -> Result {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("kept.png");
    std::fs::write(&path, "before")?;
    let error = Image::default().save_png(&path).unwrap_err();
    assert!(error.to_string().contains("kept.png"), "{error}");
    assert_eq!(std::fs::read(path)?, b"before");
    Ok(())
}

/// The red of each texel of a one-row image that is uploaded as floats.
fn upload_reds(gl: &WebGl2RenderingContext, image: &Image) -> Vec<f32> {
    let (target, texture) = (gl::TEXTURE_2D, gl.create_texture());
    gl.bind_texture(target, &texture);
    gl.tex_image_2d_with_image(target, 0, gl::RGBA32F, gl::RGBA, gl::FLOAT, image);
    gl.bind_framebuffer(gl::FRAMEBUFFER, &gl.create_framebuffer());
    gl.framebuffer_texture_2d(gl::FRAMEBUFFER, gl::COLOR_ATTACHMENT0, target, &texture, 0);
    let mut texels = vec![0_f32; image.data().len()];
    gl.read_pixels(0, 0, image.width(), 1, gl::RGBA, gl::FLOAT, &mut texels);
    assert_eq!(gl.get_error(), gl::NO_ERROR);
    texels.into_iter().step_by(4).collect()
}

#[test]
fn a_16_bit_file_keeps_its_depth_in_a_float_texture() -> Result {
    let gl = create_canvas(1, 1).get_context2()?;
    gl.get_extension_by_name("EXT_color_buffer_float").unwrap();
    // All three round to one byte.
    let greys = [30_000_u16, 30_020, 30_040];
    let file = |gamma: Option<f32>| {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 3, 1);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_depth(png::BitDepth::Sixteen);
        gamma.inspect(|&gamma| encoder.set_source_gamma(png::ScaledFloat::new(gamma)));
        let samples = greys.map(|grey| [grey, grey, grey, 0x8000].map(u16::to_be_bytes));
        let mut writer = encoder.write_header().unwrap();
        writer
            .write_image_data(samples.as_flattened().as_flattened())
            .unwrap();
        writer.finish().unwrap();
        Image::from_bytes(&file).unwrap()
    };
    let (plain, linear) = (file(None), file(Some(1.0)));
    let expect = |image, tolerance: f32, wanted: fn(f32) -> f32| {
        let reds = upload_reds(&gl, image);
        for (red, grey) in reds.iter().zip(greys) {
            let wanted = wanted(f32::from(grey) / 65535.0);
            assert!((red - wanted).abs() <= tolerance, "{red} is not {wanted}");
        }
    };
    expect(&plain, 0.0, |grey| grey);
    expect(&linear, 1e-4, |light| 1.055 * light.powf(1.0 / 2.4) - 0.055);
    // Grey is the same in both colour spaces.
    gl.set_unpack_color_space(webgl_native::ColorSpace::DisplayP3);
    expect(&plain, 2e-5, |grey| grey);
    gl.pixel_storei(gl::UNPACK_COLORSPACE_CONVERSION_WEBGL, gl::NONE);
    gl.pixel_storei(gl::UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    expect(&linear, 1e-5, |grey| grey / 2.0);
    assert_eq!(upload_and_read(&gl, &plain)[..4], [59, 59, 59, 128]);
    Ok(())
}
