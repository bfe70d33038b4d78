use webgl_native::{helpers::*, prelude::*};

use super::*;
use crate::support::{BLUE, CLEAR, GREEN, RED, TEXTURED, WHITE};

fn picture(width: u32, height: u32, color: [u8; 4]) -> Bitmap<'static> {
    let rgba = color.repeat((width * height) as usize);
    Bitmap::new(width, height, rgba, Alpha::Straight).unwrap()
}

fn options(change: impl FnOnce(&mut TextureOptions)) -> TextureOptions {
    let mut options = TextureOptions::default();
    change(&mut options);
    options
}

#[test]
fn a_size_is_guessed_and_the_unpack_settings_are_put_back() {
    for gl in both_versions() {
        quad(&gl, TEXTURED);
        let rgb = [[255_u8, 0, 0], [0, 255, 0], [0, 0, 255], [255; 3]];
        let flipped = options(|it| (it.format, it.flip_y, it.mag) = (gl::RGB, true, gl::NEAREST));
        create_texture(&gl, &rgb, flipped).unwrap();
        assert_eq!(gl.drawn_corners(), [BLUE, WHITE, RED, GREEN]);
        assert_eq!(gl.get_parameter(gl::UNPACK_ALIGNMENT), 4);
        assert!(!gl.get_parameter(gl::UNPACK_FLIP_Y_WEBGL));

        let nearest = options(|it| it.min_mag = gl::NEAREST);
        create_texture(&gl, &[RED, GREEN, BLUE], nearest.clone()).unwrap();
        assert_eq!(gl.drawn_corners(), [RED, BLUE, RED, BLUE]);
        let column = TextureOptions {
            width: 1,
            ..nearest
        };
        create_texture(&gl, &[RED, GREEN, BLUE], column).unwrap();
        assert_eq!(gl.drawn_corners(), [RED, RED, BLUE, BLUE]);
    }
}

#[test]
fn a_texture_has_mipmaps_if_it_can_and_is_complete_either_way() {
    let filters = [gl::LINEAR, gl::NEAREST_MIPMAP_LINEAR];
    for (gl, filter) in both_versions().into_iter().zip(filters) {
        quad(&gl, TEXTURED);
        create_texture_with_image(&gl, &picture(3, 5, GREEN), Default::default()).unwrap();
        assert_eq!(gl.drawn(), GREEN);
        assert_eq!(
            gl.get_tex_parameter(gl::TEXTURE_2D, gl::TEXTURE_MIN_FILTER),
            filter
        );
    }
    let gl = webgl2();
    quad(&gl, TEXTURED);
    create_texture(
        &gl,
        &[1.0, 1.0],
        options(|it| it.internal_format = gl::R32F),
    )
    .unwrap();
    assert_eq!(gl.drawn(), RED);
}

#[test]
fn pictures_become_faces_or_layers_in_order() {
    let gl = webgl2();
    let fragment = "#version 300 es
        precision lowp float; uniform samplerCube sky; uniform lowp sampler2DArray layers; out vec4 color;
        void main() { color = texture(sky, vec3(0, -1, 0)) + texture(layers, vec3(0, 0, 1)); }";
    let info = quad(&gl, fragment);
    let faces = [CLEAR, CLEAR, CLEAR, RED, CLEAR, CLEAR].map(|it| picture(2, 2, it));
    let layers = [GREEN, BLUE].map(|it| picture(2, 3, it));
    let create = |pictures: &[Bitmap<'_>], target| {
        create_texture_with_images(&gl, pictures, options(|it| it.target = target))
    };
    let uniforms = uniforms! {
        sky: create(&faces, gl::TEXTURE_CUBE_MAP).unwrap(),
        layers: create(&layers, gl::TEXTURE_2D_ARRAY).unwrap(),
    };
    set_uniforms(&info, &uniforms);
    assert_eq!(gl.drawn(), [255, 0, 255, 255]);

    assert_refused(
        create(&layers, gl::TEXTURE_CUBE_MAP),
        "must number 6, not 2",
    );
    assert_refused(
        create(&[picture(1, 1, RED), picture(2, 1, RED)], gl::TEXTURE_3D),
        "1x1 and 2x1",
    );
    assert_refused(create(&[Bitmap::default()], gl::TEXTURE_2D), "empty");
    assert_refused(create(&layers, gl::RGBA), "no target");
}

#[test]
fn data_that_makes_no_texture_is_refused() {
    let gl = Gl::new();
    let sized = |width, height| options(|it| (it.width, it.height) = (width, height));
    assert_refused(
        create_texture(&gl, &[0_u8; 6], sized(0, 0)),
        "6 bytes do not make a ?x?",
    );
    assert_refused(create_texture(&gl, &[0_u8; 0], sized(0, 0)), "0 bytes");
    assert_refused(create_texture(&gl, &[RED; 3], sized(2, 0)), "2x?");
    assert_refused(
        create_texture(&gl, &[RED; 3], sized(u32::MAX, 2)),
        "12 bytes",
    );
    assert_refused(
        create_texture(&gl, None, sized(2, 0)),
        "a width and a height",
    );
    assert_refused(
        create_texture(&gl, None, options(|it| it.target = gl::TEXTURE_3D)),
        "WebGL 2",
    );
    assert!(gl.get_parameter(gl::TEXTURE_BINDING_2D).is_null());
}

#[test]
fn a_framebuffer_is_drawn_to_sampled_and_resized() {
    for gl in both_versions() {
        let info = quad(&gl, TEXTURED);
        let mut target = create_framebuffer_info(&gl).unwrap();
        assert_eq!((target.width, target.attachments[1].is_null()), (4, true));
        resize_framebuffer_info_with(&gl, &mut target, 7, 9).unwrap();
        bind_framebuffer_info(&gl, &target);
        assert_eq!(
            gl.get_parameter(gl::VIEWPORT),
            Parameter::from(&[0, 0, 7, 9][..])
        );
        assert_eq!(gl.get_parameter(gl::STENCIL_BITS), 8);
        gl.fill(BLUE);
        assert_eq!(gl.pixel(6, 8), BLUE);

        bind_framebuffer_info(&gl, None);
        set_uniforms(&info, &uniforms! { picture: target.attachments[0] });
        assert_eq!(gl.drawn_corners(), [BLUE; 4]);

        let again = options(|it| it.attachment = target.attachments[0].clone());
        create_framebuffer_info_with(&gl, &[again], 7, 9).unwrap();
        assert_eq!(gl.pixel(6, 8), BLUE);
        assert_refused(create_framebuffer_info_with(&gl, &[], -1, 1), "-1x1");
    }
    let gl = webgl2();
    let formats = [gl::RGBA8, gl::DEPTH_COMPONENT24, gl::RG8];
    let attachments = formats.map(|format| options(|it| it.internal_format = format));
    create_framebuffer_info_with(&gl, &attachments, 0, 0).unwrap();
    assert_eq!(gl.status(), gl::FRAMEBUFFER_COMPLETE);
    assert_eq!(gl.get_parameter(gl::DRAW_BUFFER1), gl::COLOR_ATTACHMENT1);
}

#[test]
fn a_png_in_memory_has_the_pixels_of_its_canvas() {
    let gl = Gl::new();
    quad(&gl, TEXTURED);
    let nearest = options(|it| it.min_mag = gl::NEAREST);
    create_texture(&gl, &[RED, GREEN, [0, 0, 51, 51], WHITE], nearest).unwrap();
    gl.draw_quad();
    let png = gl.canvas().to_png().unwrap();
    let image = Image::from_bytes(&png).unwrap();
    let pixels = image.data().as_chunks::<4>().0;
    assert_eq!([pixels[0], pixels[15]], [[0, 0, 255, 51], GREEN]);
    assert_eq!(image.to_png().unwrap(), png);
    assert_refused(Image::default().to_png(), "cannot be empty");
}
