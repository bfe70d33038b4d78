//! Pictures with more than 8 bits in a channel.

use webgl_native::prelude::*;

use crate::support::with_webgl2;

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
fn a_16_bit_file_keeps_its_depth_in_a_float_texture() {
    with_webgl2(|_, gl| {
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
            let reds = upload_reds(gl, image);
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
        assert_eq!(plain.data()[..4], [117, 117, 117, 128]);
    });
}
