//! Workloads that send a little new data for each draw.

use std::array;

use webgl_native::gl;

use super::calls::EngineCalls;
use crate::{
    measure::Side,
    scene::{Object, VERTICES, filled_buffer},
    workloads::{DRAWS, side},
};

/// The side of a glyph or a layer, in texels.
const TILE: i32 = 16;
const ATLAS: i32 = 256;
/// How many tiles are written before one is drawn. A driver may have to finish drawing in between.
const TILES_PER_DRAW: usize = 100;

fn tiles() -> [Vec<u8>; 7] {
    array::from_fn(|tile| [tile as u8 * 36, 128, 64, 255].repeat((TILE * TILE) as usize))
}

/// Where a step's tile goes in the atlas.
fn place_in_atlas(step: usize) -> (i32, i32) {
    let (tile, across) = (step as i32, ATLAS / TILE);
    (tile % across * TILE, tile / across % across * TILE)
}

fn atlas<G: EngineCalls>(gl: &G) -> Object<G> {
    let object = Object::new(gl, 255);
    gl.tex_image_2d(ATLAS as u32, &vec![0; (ATLAS * ATLAS * 4) as usize]);
    object
}

/// Each draw has a new buffer, and every fourth a new texture. They are deleted in turn.
pub fn objects<G: EngineCalls>(gl: &G) -> Side<'_> {
    let object = Object::new(gl, 255);
    side(gl, DRAWS, move |step| {
        let buffer = filled_buffer(gl, gl::ARRAY_BUFFER, &VERTICES);
        gl.vertex_attrib_pointer(0, 3, 20, 0);
        gl.vertex_attrib_pointer(1, 2, 20, 12);
        let texture = step.is_multiple_of(4).then(|| gl.create_texture());
        if let Some(texture) = &texture {
            gl.bind_texture(texture);
            gl.tex_image_2d(1, &[step as u8, 255, 0, 255]);
        }
        gl.draw_elements(3, 0);
        gl.drop_buffer(buffer);
        if let Some(texture) = texture {
            gl.drop_texture(texture);
            gl.bind_texture(&object.texture);
        }
        if step == DRAWS - 1 {
            object.point_attributes(gl);
        }
    })
}

/// Batches of up to five sprites, each with its own texture, sent by `send`.
fn batches<G: EngineCalls>(gl: &G, send: fn(&G, &[u8])) -> Side<'_> {
    // With `GALLIUM_NOOP`, Mesa 22 crashes on a write of more than 320 bytes to a buffer in use.
    const MOST: usize = 5;
    let objects = [64, 128, 255].map(|shade| Object::new(gl, shade));
    let indices: [u16; 3 * MOST] = array::from_fn(|index| index as u16);
    gl.buffer_data(
        gl::ELEMENT_ARRAY_BUFFER,
        bytemuck::bytes_of(&indices),
        gl::STATIC_DRAW,
    );
    let vertices: [_; 2 * MOST] = array::from_fn(|sprite| {
        VERTICES.map(|[x, y, z, u, v]| [x + sprite as f32 / 16.0 - 0.5, y, z, u, v])
    });
    gl.buffer_data(
        gl::ARRAY_BUFFER,
        bytemuck::cast_slice(&vertices[..MOST]),
        gl::STREAM_DRAW,
    );
    side(gl, DRAWS, move |step| {
        let sprites = &vertices[step % 3..][..1 + step % MOST];
        gl.bind_texture(&objects[step % objects.len()].texture);
        send(gl, bytemuck::cast_slice(sprites));
        gl.draw_elements(3 * sprites.len() as i32, 0);
    })
}

pub fn sprites<G: EngineCalls>(gl: &G) -> Side<'_> {
    batches(gl, |gl, bytes| {
        gl.buffer_sub_data(gl::ARRAY_BUFFER, 0, bytes)
    })
}

/// As [`sprites`], but each batch replaces the buffer's storage.
pub fn orphaning<G: EngineCalls>(gl: &G) -> Side<'_> {
    batches(gl, |gl, bytes| {
        gl.buffer_data(gl::ARRAY_BUFFER, bytes, gl::STREAM_DRAW)
    })
}

pub fn glyphs<G: EngineCalls>(gl: &G) -> Side<'_> {
    let (object, tiles) = (atlas(gl), tiles());
    side(gl, DRAWS, move |step| {
        let (_alive, (x, y)) = (&object, place_in_atlas(step));
        gl.tex_sub_image_2d(x, y, TILE, &tiles[step % tiles.len()]);
        if step.is_multiple_of(TILES_PER_DRAW) {
            gl.draw_elements(3, 0);
        }
    })
}

/// As [`glyphs`], with each tile going by way of a buffer.
pub fn pixel_buffer<G: EngineCalls>(gl: &G) -> Side<'_> {
    let (object, tiles) = (atlas(gl), tiles());
    let buffer = filled_buffer(gl, gl::PIXEL_UNPACK_BUFFER, &tiles[0]);
    side(gl, DRAWS, move |step| {
        let (_alive, (x, y)) = ((&object, &buffer), place_in_atlas(step));
        gl.buffer_data(
            gl::PIXEL_UNPACK_BUFFER,
            &tiles[step % tiles.len()],
            gl::STREAM_DRAW,
        );
        gl.tex_sub_image_2d_from_buffer(x, y, TILE, 0);
        if step.is_multiple_of(TILES_PER_DRAW) {
            gl.draw_elements(3, 0);
        }
    })
}

/// Layers of an array texture are replaced in turn, and each draw samples another.
pub fn array_textures<G: EngineCalls>(gl: &G) -> Side<'_> {
    const VERTEX: &str = "#version 300 es
        in vec3 position;
        void main() { gl_Position = vec4(position, 1); }";
    const FRAGMENT: &str = "#version 300 es
        precision mediump float;
        uniform mediump sampler2DArray layers;
        uniform float layer;
        out vec4 color;
        void main() { color = texture(layers, vec3(0.5, 0.5, layer)); }";
    const LAYERS: usize = 20;
    let (object, program) = (Object::new(gl, 255), gl.build_program(VERTEX, FRAGMENT));
    gl.use_program(&program);
    let (layer, texture, tiles) = (
        gl.uniform_location(&program, "layer"),
        gl.create_texture(),
        tiles(),
    );
    gl.define_layers(&texture, TILE, LAYERS as i32);
    side(gl, DRAWS, move |step| {
        let _alive = (&object, &texture);
        if step.is_multiple_of(TILES_PER_DRAW) {
            for layer in 0..LAYERS {
                gl.write_layer(layer as i32, TILE, &tiles[(step + layer) % tiles.len()]);
            }
        }
        gl.uniform1f(&layer, (step % LAYERS) as f32);
        gl.draw_elements(3, 0);
    })
}
