//! The ball that `uniform_blocks` and `deferred` both draw.

use std::f32::consts::PI;

use webgl_native::prelude::*;

const RINGS: u16 = 24;
const AROUND: u16 = 2 * RINGS + 1;

/// Feeds location 0 with the points of a unit sphere, which are also its normals. Returns the
/// number of indices, which are for triangle strips.
pub fn bind_sphere(gl: &WebGl2RenderingContext) -> usize {
    let mut points = Vec::new();
    for ring in 0..=RINGS {
        for step in 0..AROUND {
            let [down, turn] = [ring, step].map(|n| f32::from(n) * PI / f32::from(RINGS));
            points.push(vec3(
                down.sin() * turn.cos(),
                down.cos(),
                down.sin() * turn.sin(),
            ));
        }
    }
    let mut indices = Vec::new();
    for ring in 0..RINGS {
        for step in 0..AROUND {
            indices.extend([(ring + 1) * AROUND + step, ring * AROUND + step]);
        }
        // In WebGL 2 the largest index ends one strip and starts the next.
        indices.push(u16::MAX);
    }

    gl.bind_buffer(gl::ARRAY_BUFFER, &gl.create_buffer());
    gl.buffer_data(gl::ARRAY_BUFFER, &points, gl::STATIC_DRAW);
    gl.vertex_attrib_pointer(0, 3, gl::FLOAT, false, 0, 0);
    gl.enable_vertex_attrib_array(0);
    gl.bind_buffer(gl::ELEMENT_ARRAY_BUFFER, &gl.create_buffer());
    gl.buffer_data(gl::ELEMENT_ARRAY_BUFFER, &indices, gl::STATIC_DRAW);
    indices.len()
}
