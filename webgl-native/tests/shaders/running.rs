//! The emitter's guarantees, read back from a drawn pixel.

use webgl_native::prelude::*;

/// Draws one point, with a red, a green and a blue texture for `maps[3]`, and gives its colour.
fn draw(vertex: [&str; 2], fragment: [&str; 2]) -> Vec<u8> {
    let gl = create_canvas(1, 1).get_context().unwrap();
    let point = "gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 4.0;";
    let vertex = format!("{} void main() {{ {point} {} }}", vertex[0], vertex[1]);
    let [globals, body] = fragment;
    let fragment = format!("precision mediump float; {globals} void main() {{ {body} }}");
    let program = create_program_from_sources(&gl, &vertex, &fragment).unwrap();
    gl.use_program(&program);
    for unit in 0..3 {
        let mut texel: [u8; 4] = [0, 0, 0, 255];
        texel[unit as usize] = 255;
        gl.active_texture(gl::TEXTURE0 + unit);
        gl.bind_texture(gl::TEXTURE_2D, &gl.create_texture());
        let (format, ty) = (gl::RGBA, gl::UNSIGNED_BYTE);
        gl.tex_image_2d(gl::TEXTURE_2D, 0, format, 1, 1, 0, format, ty, &texel);
    }
    gl.uniform1iv(&gl.get_uniform_location(&program, "maps"), &[0, 1, 2]);
    gl.uniform1i(&gl.get_uniform_location(&program, "far"), 1_000_000);
    gl.clear_color(0.5, 0.5, 0.5, 0.5);
    gl.clear(gl::COLOR_BUFFER_BIT);
    gl.draw_arrays(gl::POINTS, 0, 1);
    assert_eq!(gl.get_error(), gl::NO_ERROR);
    let mut pixel = vec![0_u8; 4];
    gl.read_pixels(0, 0, 1, 1, gl::RGBA, gl::UNSIGNED_BYTE, &mut pixel);
    pixel
}

#[test]
fn everything_starts_at_zero() {
    let globals = "
        varying float unwritten;
        struct S { vec2 a[2]; };
        S global[2];
        void skip(out float x) {}
        float fall(bool early) { if (early) return 1.0; }";
    let body = "
        float passed = 1.0, sum = 0.0;
        skip(passed);
        for (int i = 0; i < 2; i++) { float fresh; sum += fresh; fresh = 1.0; }
        gl_FragColor.rgb = 1.0 - vec3(unwritten + global[1].a[1].y, passed + fall(false), sum);";
    let color = draw(["varying float unwritten;", ""], [globals, body]);
    assert_eq!(color, [255, 255, 255, 0]);
}

#[test]
fn indices_are_clamped() {
    let vertex = [
        "uniform int far; uniform vec2 zeros[2]; varying float read;",
        "read = zeros[far].x + zeros[-far].y + 1.0;",
    ];
    let body = "
        vec3 v;
        for (int i = -9; i < 10; i += 18) v[i] = 1.0;
        gl_FragColor = vec4(v, read);";
    assert_eq!(
        draw(vertex, ["varying float read;", body]),
        [255, 0, 255, 255]
    );
}

#[test]
fn a_loop_index_chooses_the_nearest_sampler() {
    for (index, expected) in [
        (-5, [255, 0, 0, 255]),
        (1, [0, 255, 0, 255]),
        (2, [0, 0, 255, 255]),
        (7, [0, 0, 255, 255]),
    ] {
        let body = format!(
            "for (int i = {index}; i == {index}; i++) gl_FragColor = texture2D(maps[i], vec2(0));"
        );
        let color = draw(["", ""], ["uniform sampler2D maps[3];", &body]);
        assert_eq!(color, expected, "maps[{index}]");
    }
}
