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
