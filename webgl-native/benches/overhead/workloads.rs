//! What is timed. Each function sets a context up, and returns one batch of work.

use std::{
    hint::black_box,
    sync::atomic::{AtomicUsize, Ordering},
};

use webgl_native::gl;

use crate::{
    calls::{Calls, Unpack},
    measure::Side,
    scene::{Object, moved},
};

pub const DRAWS: usize = 2000;
pub const COMPILES: usize = 4;
const IMAGE_SIDE: usize = 2048;

pub fn side<'a, G: Calls>(gl: &'a G, steps: usize, mut step: impl FnMut(usize) + 'a) -> Side<'a> {
    gl.clear();
    Side {
        run: Box::new(move || {
            (0..steps).for_each(|index| step(black_box(index)));
            gl.finish();
        }),
        resume: Box::new(|| gl.resume()),
        pause: Box::new(|| gl.pause()),
        picture: Box::new(|| {
            gl.draw_elements(3, 0);
            gl.read_pixels()
        }),
    }
}

/// The ten calls that lesson 6 makes for its cube.
pub fn lesson<G: Calls>(gl: &G) -> Side<'_> {
    let (object, projection) = (Object::new(gl, 255), moved(0));
    side(gl, DRAWS, move |step| {
        gl.uniform_matrix4fv(&object.model_view, &moved(step));
        gl.uniform_matrix4fv(&object.projection, black_box(&projection));
        object.point_attributes(gl);
        gl.active_texture(gl::TEXTURE0);
        gl.bind_texture(&object.texture);
        gl.uniform1i(&object.sampler, 0);
        gl.bind_buffer(gl::ELEMENT_ARRAY_BUFFER, &object.indices);
        gl.draw_elements(3, 0);
    })
}

pub fn draw<G: Calls>(gl: &G) -> Side<'_> {
    draw_among(gl, 0)
}

/// [`draw`], while this many other buffers and textures are alive.
pub fn draw_among<G: Calls>(gl: &G, others: usize) -> Side<'_> {
    let other = |_| {
        let (buffer, texture) = (gl.create_buffer(), gl.create_texture());
        gl.bind_buffer(gl::ARRAY_BUFFER, &buffer);
        gl.buffer_data(gl::ARRAY_BUFFER, &[0; 64], gl::STATIC_DRAW);
        gl.bind_texture(&texture);
        gl.tex_image_2d(1, &[0; 4]);
        (buffer, texture)
    };
    let others: Vec<_> = (0..others / 2).map(other).collect();
    let object = Object::new(gl, 255);
    side(gl, DRAWS, move |step| {
        let _alive = &others;
        gl.uniform_matrix4fv(&object.model_view, &moved(step));
        gl.draw_elements(3, 0);
    })
}

pub fn switch<G: Calls>(gl: &G) -> Side<'_> {
    let objects = [64, 128, 192, 255].map(|shade| Object::new(gl, shade));
    side(gl, DRAWS, move |step| {
        let object = &objects[step % objects.len()];
        gl.use_program(&object.program);
        gl.bind_texture(&object.texture);
        object.point_attributes(gl);
        gl.draw_elements(3, 0);
    })
}

pub fn stream<G: Calls>(gl: &G) -> Side<'_> {
    const INDICES: usize = 1_000_000;
    let object = Object::new(gl, 255);
    let indices: Vec<u16> = (0..INDICES).map(|index| (index % 3) as u16).collect();
    gl.buffer_data(
        gl::ELEMENT_ARRAY_BUFFER,
        bytemuck::cast_slice(&indices),
        gl::DYNAMIC_DRAW,
    );
    side(gl, DRAWS, move |step| {
        let _alive = &object;
        let offset = (step * (INDICES / DRAWS / 3 * 3) * 2) as i32;
        gl.buffer_sub_data(
            gl::ELEMENT_ARRAY_BUFFER,
            offset,
            bytemuck::cast_slice(&indices[step % 3..][..3]),
        );
        gl.draw_elements(3, offset);
    })
}

/// A picture, after `unpack` has been applied to it the slow and obvious way.
pub fn image(unpack: Unpack) -> Vec<u8> {
    let pixel = |index: usize| {
        let (x, y) = (index % IMAGE_SIDE, index / IMAGE_SIDE);
        let y = if unpack.flip { IMAGE_SIDE - 1 - y } else { y };
        let alpha = (64 + (x + y) / 32) as u8;
        let scale = if unpack.premultiply {
            f32::from(alpha) / 255.0
        } else {
            1.0
        };
        let [red, green, blue] =
            [x / 8, y / 8, 200].map(|value| (value as f32 * scale).round() as u8);
        [red, green, blue, alpha]
    };
    (0..IMAGE_SIDE * IMAGE_SIDE).flat_map(pixel).collect()
}

pub fn upload<G: Calls>(gl: &G, rgba: Vec<u8>, unpack: Unpack) -> Side<'_> {
    let object = Object::new(gl, 255);
    gl.set_unpack(unpack);
    side(gl, 1, move |_| {
        let _alive = &object;
        gl.tex_image_2d(IMAGE_SIDE as u32, &rgba);
    })
}

pub fn compile<G: Calls>(gl: &G) -> Side<'_> {
    let object = Object::new(gl, 255);
    side(gl, COMPILES, move |_| {
        let _alive = &object;
        // No two are the same, so no cache in the driver can know the answer.
        static SERIAL: AtomicUsize = AtomicUsize::new(1);
        let serial = SERIAL.fetch_add(1, Ordering::Relaxed);
        let vertex = include_str!("lighting.vert").replace("1.0", &format!("1.0{serial:04}"));
        let fragment = include_str!("lighting.frag").replace("AMBIENT", &format!("0.2{serial:04}"));
        gl.delete_program(gl.build_program(&vertex, &fragment));
    })
}

/// Everything from making a context to reading what it first drew.
pub fn startup<G: Calls>() -> (G, Vec<u8>) {
    let gl = G::new();
    let _object = Object::new(&gl, 255);
    gl.clear();
    gl.draw_elements(3, 0);
    let pixels = gl.read_pixels();
    (gl, pixels)
}
