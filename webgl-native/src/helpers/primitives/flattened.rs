//! Shapes whose faces are random pale greys, as WebGL2 Fundamentals' `flattenedPrimitives` makes them.

#![allow(clippy::too_many_arguments, reason = "they are JavaScript's")]

use webgl_api::{Float, Int, WebGlRenderingContext};

use super::colored::painted;
use super::functions::{
    create_cube_vertices, create_plane_vertices, create_sphere_vertices,
    create_truncated_cone_vertices_with,
};
use super::vertices::{Vertices, deindex_vertices, make_vertex_colors};
use crate::Result;
use crate::helpers::buffers::{BufferInfo, create_buffer_info_from_arrays};

fn grey(vertices: Vertices, random: &mut dyn FnMut() -> f64) -> Result<Vertices> {
    let mut grey = 0.0;
    make_vertex_colors(deindex_vertices(vertices)?, 6, |_, channel| {
        if channel == 0 {
            grey = 128.0 + random() * 128.0;
        }
        if channel == 3 { 255.0 } else { grey }
    })
}

painted! {
    "createCubeBufferInfo"
    create_cube_buffer_info = grey(create_cube_vertices(size: impl Float));
    "createPlaneBufferInfo"
    create_plane_buffer_info = grey(create_plane_vertices(
        width: impl Float, depth: impl Float, subdivisions_width: impl Int, subdivisions_depth: impl Int
    ));
    "createSphereBufferInfo"
    create_sphere_buffer_info = grey(create_sphere_vertices(
        radius: impl Float, subdivisions_axis: impl Int, subdivisions_height: impl Int
    ));
    "createTruncatedConeBufferInfo"
    create_truncated_cone_buffer_info = grey(create_truncated_cone_vertices_with(
        bottom_radius: impl Float, top_radius: impl Float, height: impl Float,
        radial_subdivisions: impl Int, vertical_subdivisions: impl Int, top_cap: bool, bottom_cap: bool
    ));
}
