//! Correct programs that look like the mistakes.

use super::*;

#[test]
#[rustfmt::skip]
fn nothing_is_said_of_a_correct_program() {
    let programs: &[Case] = &[
        ("the port itself", |_| ()),
        ("a matrix set to zero", |gl| {
            gl.program(VERTEX, FRAGMENT);
            gl.set_matrix(Mat4::ZERO);
        }),
        ("a matrix behind a switch", |gl| gl.shade("uniform mat4 a, b; uniform bool on;
            void main() { gl_FragColor = on ? a[0] : vec4(1); if (on) gl_FragColor = b[0]; }")),
        ("an infinite distance", |gl| gl.uniform3f(&gl.at("light"), f32::INFINITY, 0, 0)),
        ("one texture for two samplers", |gl| gl.shade("uniform sampler2D a, b;
            void main() { gl_FragColor = texture2D(a, vec2(0)) * texture2D(b, vec2(0)); }")),
        ("colours packed among floats", |gl| {
            gl.refill(&[0.0; 12]);
            gl.vertex_attrib_pointer(0, 2, gl::FLOAT, false, 12, 0);
            gl.vertex_attrib_pointer(1, 4, gl::UNSIGNED_BYTE, true, 12, 8);
        }),
        ("shorts after floats", |gl| {
            gl.refill(&[0.0; 12]);
            gl.vertex_attrib_pointer(0, 2, gl::SHORT, false, 0, 32);
        }),
        ("shorts written over floats", |gl| {
            gl.buffer_sub_data(gl::ARRAY_BUFFER, 0, &[0_i16; 8]);
            gl.vertex_attrib_pointer(0, 2, gl::SHORT, false, 0, 0);
        }),
        ("a model's bytes", |gl| gl.refill(&[0_u8; 32])),
        ("a constant colour", |gl| {
            gl.disable_vertex_attrib_array(1);
            gl.vertex_attrib4f(1, 1, 0, 0, 1);
        }),
        ("nothing to draw yet", |gl| {
            gl.draw_arrays(gl::POINTS, 0, 0);
            gl.draw_arrays(gl::LINE_STRIP, 0, 1);
        }),
        ("a viewport set before its resize", |gl| {
            gl.viewport(0, 0, 9, 4);
            gl.canvas().set_width(9);
        }),
        ("a split screen", |gl| {
            gl.canvas().set_width(8);
            gl.viewport(0, 0, 4, 4);
            gl.draw();
            gl.viewport(4, 0, 4, 4);
        }),
        ("part of a larger framebuffer", |gl| {
            gl.offscreen(16);
            gl.viewport(0, 0, 4, 4);
        }),
        ("a framebuffer of one texel", |gl| _ = gl.offscreen(1)),
        ("a stencil test that is not in use", |gl| gl.enable(gl::STENCIL_TEST)),
        ("a colour that is clamped as meant", |gl| {
            gl.clear_color(255, 0, 255, 255);
            gl.clear(gl::COLOR_BUFFER_BIT);
        }),
    ];
    for &(name, calls) in programs {
        assert_eq!(messages(false, calls), [""; 0], "{name}");
    }
}

#[test]
fn nan_from_an_image_with_no_size_yet_is_mentioned_only_if_it_lasts() {
    let gl = Port::new(false);
    gl.canvas().set_loading(true);
    assert_eq!(logged(|| gl.set_matrix(Mat4::NAN)), [""; 0]);
    gl.canvas().set_loading(false);
    assert!(logged(|| gl.draw())[0].contains("holds NaN"));
}
