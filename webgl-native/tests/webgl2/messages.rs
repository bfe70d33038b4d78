use crate::{recorder::logged, support::*};

const UNSIGNED: &str = "uniform lowp usampler2D ids; out vec4 color;
    void main() { color = vec4(texture(ids, vec2(0))); }";

fn define_integers(gl: &WebGl2RenderingContext) {
    let texture = gl.create_texture();
    texture.set_label("ids");
    gl.bind_texture(gl::TEXTURE_2D, &texture);
    let (format, ty) = (gl::RG_INTEGER, gl::UNSIGNED_BYTE);
    gl.tex_image_2d(
        gl::TEXTURE_2D,
        0,
        gl::RG8UI,
        1,
        1,
        0,
        format,
        ty,
        &[0_u8, 1],
    );
}

#[test]
fn an_integer_texture_with_a_linear_filter_is_black_and_says_why() {
    with_webgl2(|t, gl| {
        t.quad300(UNSIGNED);
        define_integers(gl);
        let lines = logged(|| assert_eq!(t.drawn(), BLACK));
        assert!(
            lines[0].contains("RG8UI holds integers, which cannot be filtered"),
            "{lines:?}"
        );
        gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_MIN_FILTER, gl::NEAREST);
        gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_MAG_FILTER, gl::NEAREST);
        assert_eq!(t.drawn(), GREEN);
    });
}

#[test]
fn a_sampler_of_the_wrong_type_is_named_at_the_line_of_the_draw() {
    with_webgl2(|t, gl| {
        t.quad(TEXTURED);
        define_integers(gl);
        let (line, lines) = (line!(), logged(|| gl.draw_arrays_instanced(0, 0, 4, 1)));
        let expected = "draw_arrays_instanced: INVALID_OPERATION: `picture` is a sampler2D, but \
            the texture \"ids\" on unit 0 is RG8UI, which needs a usampler";
        assert_eq!(lines, [format!("{}:{line}: {expected}", file!())]);
        t.raised(gl::INVALID_OPERATION);
    });
}

#[test]
fn a_float_target_names_its_extension() {
    with_webgl2(|t, gl| {
        let texture = t.texture();
        gl.tex_storage_2d(gl::TEXTURE_2D, 1, gl::RGBA16F, 4, 4);
        t.color_buffers(&[]);
        t.attach(gl::COLOR_ATTACHMENT0, &texture);
        t.fill(RED);
        t.explained(
            gl::INVALID_FRAMEBUFFER_OPERATION,
            &["RGBA16F", "EXT_color_buffer_float"],
        );
        t.renderbuffer(gl::COLOR_ATTACHMENT1, gl::R32F, 4);
        t.explained(gl::INVALID_ENUM, &["R32F", "EXT_color_buffer_float"]);
    });
}

#[test]
fn an_unsized_float_format_says_what_goes_with_it() {
    with_webgl2(|t, gl| {
        t.texture();
        gl.tex_image_2d(
            gl::TEXTURE_2D,
            0,
            gl::R16F,
            1,
            1,
            0,
            gl::RGBA,
            gl::FLOAT,
            None,
        );
        t.explained(
            gl::INVALID_OPERATION,
            &["R16F is filled from RED and HALF_FLOAT, or RED and FLOAT"],
        );
    });
}

#[test]
fn polling_without_returning_is_pointed_out() {
    with_webgl2(|_, gl| {
        let sync = gl.fence_sync(gl::SYNC_GPU_COMMANDS_COMPLETE, 0);
        let poll = |times| logged(|| (0..times).for_each(|_| _ = gl.client_wait_sync(&sync, 0, 0)));
        assert!(poll(10).is_empty());
        let lines = poll(5000);
        assert!(
            matches!(&lines[..], [line] if line.contains("wait_for_results")),
            "{lines:?}"
        );
    });
}
