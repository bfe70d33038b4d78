//! A message names its object.

use super::*;

#[test]
#[rustfmt::skip]
fn by_its_label() {
    let cases: &[Case] = &[
        ("the texture \"sky\" on unit 0 samples as black", |gl| gl.texture().set_label("sky")),
        ("the texture \"a\\nb\" has been deleted", |gl| {
            gl.texture.set_label("a\nb");
            gl.delete_texture(&gl.texture);
            gl.bind_texture(gl::TEXTURE_2D, &gl.texture);
        }),
        ("level 1 has no image; define it with tex_image_2d first (the texture \"sky\")", |gl| {
            gl.texture.set_label("sky");
            gl.tex_sub_image_2d(gl::TEXTURE_2D, 1, 0, 0, 1, 1, gl::RGBA, gl::UNSIGNED_BYTE, &GREEN);
        }),
        ("the buffer \"square\" of the attribute `corner`", |gl| {
            gl.corners.set_label("square");
            gl.refill(&[0.0; 2]);
        }),
        ("(the buffer \"square\")", |gl| {
            gl.corners.set_label("square");
            gl.buffer_sub_data(gl::ARRAY_BUFFER, 4, &CORNERS);
        }),
        ("the index buffer \"faces\" was filled", |gl| {
            gl.indices(&[]).set_label("faces");
            gl.reindex(&[0_u32; 6]);
        }),
        ("the bound framebuffer \"shadow\" is incomplete", |gl| gl.offscreen(0).set_label("shadow")),
        ("the program \"lit\" is not linked", |gl| {
            let program = gl.create_program();
            program.set_label("lit");
            gl.use_program(&program);
        }),
        ("set it with uniform3f (the program \"lit\")", |gl| {
            gl.program.set_label("lit");
            gl.uniform1f(&gl.at("light"), 1);
        }),
        ("the shader \"water\" did not compile", |gl| {
            let shader = gl.create_shader(gl::VERTEX_SHADER);
            shader.set_label("water");
            gl.compile_shader(&shader);
        }),
    ];
    for &(words, calls) in cases {
        let lines = messages(false, calls);
        assert!(lines[0].contains(words), "{words}: {lines:?}");
    }
}

#[test]
fn or_else_by_the_line_that_made_it() {
    let (gl, other) = (Port::new(false), Gl::new());
    let (line, first) = (line!(), other.create_texture());
    let second = other.create_texture();
    let bind = |texture| gl.bind_texture(gl::TEXTURE_2D, texture);
    let lines = logged(|| [&first, &second, &first].into_iter().for_each(bind));
    assert_eq!(lines.len(), 2);
    for (line, message) in (line..).zip(lines) {
        let words = format!("the texture (made at {}:{line}) belongs", file!());
        assert!(message.contains(&words), "{message}");
    }
    gl.raised(gl::INVALID_OPERATION);
}
