//! Each mistake, with words that a message must have.

use super::*;

fn assert_explained(is_webgl2: bool, mistakes: &[Case]) {
    let unexplained = mistakes.iter().filter_map(|&(words, mistake)| {
        let lines = messages(is_webgl2, mistake);
        let is_right = |it: &String| it.contains(words) && it.starts_with("webgl-native");
        (!lines.iter().any(is_right)).then(|| format!("{words}: {lines:?}"))
    });
    assert_eq!(unexplained.collect::<Vec<_>>(), [""; 0]);
}

#[test]
#[rustfmt::skip]
fn uniforms() {
    assert_explained(false, &[
        ("`matrix` has never been set", |gl| _ = gl.program(VERTEX, FRAGMENT)),
        ("`matrix` has never been set", |gl| gl.link_program(&gl.program)),
        ("`matrix` holds NaN", |gl| gl.set_matrix(perspective(1.0, f32::NAN, 1.0, 9.0))),
        ("`matrix` holds infinity", |gl| gl.set_matrix(perspective(1.0, 0.0, 1.0, 9.0))),
        ("`matrix` holds NaN", |gl| gl.set_matrix(look_at_mat4(Vec3::Y, Vec3::ZERO, Vec3::Y))),
        ("`matrix` holds NaN", |gl| gl.set_matrix(Mat4::ZERO.inverse())),
        ("`light` holds NaN", |gl| gl.uniform3fv(&gl.at("light"), &Vec3::ZERO.normalize())),
        ("`matrix` holds NaN", |gl| {
            for frame in 0..1100 {
                gl.set_matrix(Mat4::from_rotation_z(frame as f32));
                gl.viewport(0, 0, 3 + frame % 2, 4);
                gl.draw_elements(gl::LINES, 2, gl::UNSIGNED_SHORT, 0);
            }
            gl.canvas().composite();
            gl.set_matrix(Mat4::NAN);
        }),
        ("neither shader has a uniform \"Matrix\"", |gl| _ = gl.at("Matrix")),
        ("set it with uniform3f", |gl| gl.uniform4f(&gl.at("light"), 1, 1, 1, 1)),
        ("set it with uniform1i", |gl| gl.uniform1f(&gl.at("picture"), 0)),
        ("multiple of 16", |gl| gl.uniform_matrix4fv(&gl.at("matrix"), false, &Mat3::IDENTITY)),
        ("transpose the matrix itself", |gl| gl.uniform_matrix4fv(&gl.at("matrix"), true, &Mat4::IDENTITY)),
        ("call use_program first", |gl| gl.use_program(None)),
        ("from another program", |gl| {
            let old = gl.at("light");
            gl.shade(FRAGMENT);
            gl.uniform3f(&old, 1, 1, 1);
        }),
    ]);
}

#[test]
#[rustfmt::skip]
fn vertices() {
    assert_explained(false, &[
        ("read as UNSIGNED_BYTE, but", |gl| gl.draw_elements(gl::TRIANGLES, 6, gl::UNSIGNED_BYTE, 0)),
        ("filled with U32 values", |gl| gl.reindex(&INDICES.map(u32::from))),
        ("filled with F32 values", |gl| gl.reindex(&INDICES.map(f32::from))),
        ("need 12 bytes, but the buffer", |gl| gl.reindex(&INDICES.map(|it| it as u8))),
        ("OES_element_index_uint", |gl| gl.draw_elements(gl::TRIANGLES, 3, gl::UNSIGNED_INT, 0)),
        ("`corner` is read as SHORT", |gl| gl.vertex_attrib_pointer(0, 2, gl::SHORT, false, 0, 0)),
        ("`corner` is read as UNSIGNED_BYTE", |gl| gl.vertex_attrib_pointer(0, 2, gl::UNSIGNED_BYTE, true, 0, 0)),
        ("filled with I16 values", |gl| gl.refill(&[1_i16; 16])),
        ("filled with U32 values", |gl| gl.refill(&[1_u32; 8])),
        ("a stride counts bytes", |gl| gl.vertex_attrib_pointer(0, 2, gl::FLOAT, false, 4, 0)),
        ("not a multiple of the 4 bytes", |gl| gl.vertex_attrib_pointer(0, 2, gl::FLOAT, false, 0, 2)),
        ("holds only 2", |gl| gl.vertex_attrib_pointer(0, 3, gl::FLOAT, false, 0, 0)),
        ("needs 8 vertices", |gl| gl.draw_arrays(gl::TRIANGLES, 0, CORNERS.len())),
        ("too few for one triangle", |gl| gl.draw_elements(gl::TRIANGLES, 2, gl::UNSIGNED_SHORT, 0)),
        ("enable_vertex_attrib_array(0) was not called", |gl| gl.disable_vertex_attrib_array(0)),
        ("call vertex_attrib_pointer", |gl| gl.enable_vertex_attrib_array(5)),
        ("its name is misspelt", |gl| gl.enable_vertex_attrib_array(gl.get_attrib_location(&gl.program, "colour"))),
        ("nothing is bound to ELEMENT_ARRAY_BUFFER", |gl| gl.bind_buffer(gl::ELEMENT_ARRAY_BUFFER, None)),
        ("first bound to ARRAY_BUFFER", |gl| gl.bind_buffer(gl::ELEMENT_ARRAY_BUFFER, &gl.corners)),
        ("does not set gl_PointSize", |gl| gl.draw_arrays(gl::POINTS, 0, 4)),
    ]);
}

#[test]
#[rustfmt::skip]
fn textures() {
    assert_explained(false, &[
        ("call generate_mipmap", |gl| gl.tex_parameteri(gl::TEXTURE_2D, gl::TEXTURE_MIN_FILTER, gl::LINEAR_MIPMAP_LINEAR)),
        ("it has no image", |gl| _ = gl.texture()),
        ("nothing is bound to TEXTURE_2D", |gl| gl.uniform1i(&gl.at("picture"), 1)),
        ("pass 0, not TEXTURE0", |gl| gl.uniform1i(&gl.at("picture"), gl::TEXTURE0)),
        ("TEXTURE0 plus a unit", |gl| gl.active_texture(1)),
        ("powers of two", |gl| {
            gl.solid(gl::TEXTURE_2D, 0, (3, 2), GREEN);
            gl.generate_mipmap(gl::TEXTURE_2D);
        }),
        ("rows aligned to 4 bytes", |gl| gl.tex_image_2d(gl::TEXTURE_2D, 0, gl::RGB, 2, 2, 0, gl::RGB, gl::UNSIGNED_BYTE, &[0_u8; 12])),
        ("needs an array of U8", |gl| gl.tex_image_2d(gl::TEXTURE_2D, 0, gl::RGBA, 1, 1, 0, gl::RGBA, gl::UNSIGNED_BYTE, &[1.0; 4])),
        ("`b` has never been set, so it reads unit 0, as `a` does", |gl| {
            gl.shade("uniform sampler2D a, b; void main() { gl_FragColor = texture2D(a, vec2(0)) * texture2D(b, vec2(0)); }");
            gl.active_texture(gl::TEXTURE1);
            gl.texture();
        }),
        ("is sampled while", |gl| _ = gl.target(gl::RGBA, gl::UNSIGNED_BYTE)),
    ]);
}

#[test]
#[rustfmt::skip]
fn targets() {
    assert_explained(false, &[
        ("still 4x4, from before the resize, but the canvas is 9x4", |gl| gl.canvas().set_width(9)),
        ("from before the resize", |gl| {
            gl.viewport(0, 0, 4, 4);
            gl.draw();
            gl.canvas().set_height(2);
        }),
        ("still 4x4, from before bind_framebuffer", |gl| _ = gl.offscreen(16)),
        ("still 16x16, from before bind_framebuffer, but the canvas is 4x4", |gl| {
            gl.viewport(0, 0, 16, 16);
            gl.offscreen(16);
            gl.draw();
            gl.bind_framebuffer(gl::FRAMEBUFFER, None);
        }),
        ("the viewport is 0x0", |gl| gl.viewport(0, 0, 0, 0)),
        ("stencil: true", |gl| {
            gl.enable(gl::STENCIL_TEST);
            gl.stencil_func(gl::EQUAL, 1, 255);
        }),
        ("divide each by 255.0", |gl| {
            gl.clear_color(100, 149, 237, 255);
            gl.clear(gl::COLOR_BUFFER_BIT);
        }),
        ("COLOR_, DEPTH_ and STENCIL_BUFFER_BIT", |gl| gl.clear(gl::DEPTH_TEST)),
        ("nothing is attached", |gl| gl.bind_framebuffer(gl::FRAMEBUFFER, &gl.create_framebuffer())),
        ("an earlier attachment is 4x4", |gl| {
            gl.offscreen(4);
            gl.renderbuffer(gl::DEPTH_ATTACHMENT, gl::DEPTH_COMPONENT16, 8);
        }),
        ("cleared once it has been shown", |gl| {
            gl.canvas().composite();
            gl.canvas().to_png().unwrap();
        }),
    ]);
}

#[test]
#[rustfmt::skip]
fn webgl2() {
    assert_explained(true, &[
        ("bind its vertex array", |gl| {
            gl.two().bind_vertex_array(&gl.two().create_vertex_array());
            gl.indices(&INDICES);
        }),
        ("set its divisor back to 0", |gl| (0..2).for_each(|it| gl.two().vertex_attrib_divisor(it, 1))),
        ("use vertex_attrib_pointer", |gl| gl.two().vertex_attrib_i_pointer(0, 2, gl::INT, 0, 0)),
        ("filled with I32 values", |gl| gl.refill(Int32Array(&[1; 8]))),
        ("read as UNSIGNED_INT, but", |gl| gl.draw_elements(gl::TRIANGLES, 3, gl::UNSIGNED_INT, 0)),
    ]);
}
