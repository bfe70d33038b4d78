//! Programs that never flush, read or show anything still run in bounded memory.

use webgl_native::prelude::*;

use crate::{
    process::{alone, memory},
    scene::{self, ORANGE},
};

fn assert_bounded(rounds: u32, round: impl Fn(&WebGlRenderingContext, u32)) {
    let gl = scene::context(create_canvas(64, 64));
    scene::paint(&gl, ORANGE);
    (0..rounds).for_each(|index| round(&gl, index));
    let peak = memory("VmHWM") / 1_000_000;
    eprintln!("{rounds} rounds: at most {peak} MB");
    assert!(peak < 400);
    scene::set_up(&gl);
    scene::assert_works(&gl);
}

#[test]
fn a_new_texture_for_each_draw() {
    alone(|| {
        assert_bounded(1000, |gl, _| {
            scene::new_texture(gl, gl::TEXTURE_2D);
            scene::define(gl, gl::TEXTURE_2D, 0, 512, Some(ORANGE));
            scene::draw(gl);
        });
    });
}

#[test]
fn one_texture_that_is_redefined_for_each_draw() {
    alone(|| {
        assert_bounded(1000, |gl, round| {
            scene::define(gl, gl::TEXTURE_2D, 0, 512 + round % 2, None);
            scene::draw(gl);
        });
    });
}

#[test]
fn new_mipmaps_and_a_new_buffer_for_each_draw() {
    alone(|| {
        assert_bounded(400, |gl, _| {
            scene::new_corners(gl);
            gl.buffer_data_with_size(gl::ARRAY_BUFFER, 1 << 20, gl::STREAM_DRAW);
            gl.buffer_sub_data(gl::ARRAY_BUFFER, 0, &scene::CORNERS);
            gl.bind_texture(gl::TEXTURE_2D, &gl.create_texture());
            scene::define(gl, gl::TEXTURE_2D, 0, 512, Some(ORANGE));
            gl.generate_mipmap(gl::TEXTURE_2D);
            scene::draw(gl);
        });
    });
}

#[test]
fn a_new_target_for_each_draw() {
    alone(|| {
        assert_bounded(300, |gl, _| {
            let target = scene::new_texture(gl, gl::TEXTURE_2D);
            scene::define(gl, gl::TEXTURE_2D, 0, 1024, None);
            scene::render_to(gl, &target);
            scene::paint(gl, ORANGE);
        });
    });
}

#[test]
fn draws_that_each_change_a_uniform_and_a_texture() {
    alone(|| {
        let tinted = "precision mediump float; uniform sampler2D picture; uniform float tint;
            varying vec2 place; void main() { gl_FragColor = texture2D(picture, place) * tint; }";
        let objects = std::cell::OnceCell::new();
        assert_bounded(100_000, |gl, round| {
            let (tint, textures) = objects.get_or_init(|| {
                let program = scene::use_shader(gl, tinted);
                gl.viewport(0, 0, 8, 8);
                let textures = [ORANGE, scene::TRANSPARENT].map(|color| scene::paint(gl, color));
                (gl.get_uniform_location(&program, "tint"), textures)
            });
            gl.uniform1f(tint, round);
            gl.bind_texture(gl::TEXTURE_2D, &textures[round as usize % 2]);
            scene::draw(gl);
        });
    });
}
