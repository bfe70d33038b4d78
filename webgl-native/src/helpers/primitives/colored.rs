//! Shapes whose faces have random pale colours, as webgl-utils' `primitives` makes them.

#![allow(clippy::too_many_arguments, reason = "they are JavaScript's")]

use webgl_api::{Float, Int, WebGlRenderingContext};

use super::functions::{
    create_3df_vertices, create_cube_vertices, create_plane_vertices, create_seamed_cone_vertices,
    create_sphere_vertices,
};
use super::vertices::{Vertices, deindex_vertices, make_vertex_colors};
use crate::Result;
use crate::helpers::buffers::{BufferInfo, create_buffer_info_from_arrays};

/// Makes functions that give a shape's vertices to `$paint`, with a generator.
macro_rules! painted {
    ($($alias:literal $name:ident = $paint:ident($vertices:ident($($argument:ident: $ty:ty),*));)*) => {$(
        #[doc = concat!("A buffer info of [`", stringify!($vertices), "`], with no indices and random colours.")]
        /// `random` stands for `Math.random`: `|| window.random()`.
        #[doc(alias = $alias)]
        #[track_caller]
        pub fn $name(
            gl: &WebGlRenderingContext,
            $($argument: $ty,)*
            mut random: impl FnMut() -> f64,
        ) -> Result<BufferInfo> {
            create_buffer_info_from_arrays(gl, $paint($vertices($($argument),*)?, &mut random)?)
        }
    )*};
}
pub(super) use painted;

fn pale(vertices: Vertices, random: &mut dyn FnMut() -> f64) -> Result<Vertices> {
    make_vertex_colors(deindex_vertices(vertices)?, 6, |_, channel| match channel {
        3 => 255.0,
        _ => 128.0 + random() * 128.0,
    })
}

painted! {
    "create3DFWithVertexColorsBufferInfo"
    create_3df_with_vertex_colors_buffer_info = pale(create_3df_vertices());
    "createCubeWithVertexColorsBufferInfo"
    create_cube_with_vertex_colors_buffer_info = pale(create_cube_vertices(size: impl Float));
    "createPlaneWithVertexColorsBufferInfo"
    create_plane_with_vertex_colors_buffer_info = pale(create_plane_vertices(
        width: impl Float, depth: impl Float, subdivisions_width: impl Int, subdivisions_depth: impl Int
    ));
    "createSphereWithVertexColorsBufferInfo"
    create_sphere_with_vertex_colors_buffer_info = pale(create_sphere_vertices(
        radius: impl Float, subdivisions_axis: impl Int, subdivisions_height: impl Int
    ));
    "createTruncatedConeWithVertexColorsBufferInfo"
    create_truncated_cone_with_vertex_colors_buffer_info = pale(create_seamed_cone_vertices(
        bottom_radius: impl Float, top_radius: impl Float, height: impl Float,
        radial_subdivisions: impl Int, vertical_subdivisions: impl Int, top_cap: bool, bottom_cap: bool
    ));
}
