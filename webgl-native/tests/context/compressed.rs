use crate::support::*;

const DXT1: GLenum = gl::COMPRESSED_RGB_S3TC_DXT1_EXT;
/// Blocks in which every texel takes the first of two 5-6-5 colours.
const RED_BLOCK: [u8; 8] = [0x00, 0xF8, 0, 0, 0, 0, 0, 0];
const BLUE_BLOCK: [u8; 8] = [0x1F, 0x00, 0, 0, 0, 0, 0, 0];

#[test]
fn formats_exist_only_once_their_extension_is_enabled() {
    let gl = Gl::new();
    gl.texture();
    assert_eq!(
        gl.get_parameter(gl::COMPRESSED_TEXTURE_FORMATS).as_uints(),
        Some(&[][..])
    );
    gl.compressed_tex_image_2d(gl::TEXTURE_2D, 0, DXT1, 4, 4, 0, &RED_BLOCK);
    gl.raised(gl::INVALID_ENUM);
    gl.get_extension::<WebglCompressedTextureS3tc>().unwrap();
    assert_eq!(
        gl.get_parameter(gl::COMPRESSED_TEXTURE_FORMATS)
            .as_uints()
            .unwrap()
            .len(),
        4
    );
}

#[test]
fn images_and_updates_are_whole_blocks() {
    let gl = Gl::new();
    gl.get_extension::<WebglCompressedTextureS3tc>().unwrap();
    gl.quad(TEXTURED);
    gl.texture();
    for (width, blocks, code) in [
        (8, 1, gl::INVALID_VALUE),
        (6, 2, gl::INVALID_OPERATION),
        (8, 2, gl::NO_ERROR),
    ] {
        gl.compressed_tex_image_2d(
            gl::TEXTURE_2D,
            0,
            DXT1,
            width,
            4,
            0,
            &vec![RED_BLOCK; blocks],
        );
        gl.raised(code);
    }
    for (x, code) in [
        (2, gl::INVALID_OPERATION),
        (8, gl::INVALID_VALUE),
        (4, gl::NO_ERROR),
    ] {
        gl.compressed_tex_sub_image_2d(gl::TEXTURE_2D, 0, x, 0, 4, 4, DXT1, &BLUE_BLOCK);
        gl.raised(code);
    }
    assert_eq!(gl.drawn_corners(), [RED, BLUE, RED, BLUE]);
    gl.generate_mipmap(gl::TEXTURE_2D);
    gl.refused(InvalidOperation::MipmapFormat(gl::Named(DXT1)));
}
