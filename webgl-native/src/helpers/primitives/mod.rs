//! The usual shapes, with the vertices that twgl gives them, in the same order.
//!
//! Each has a function for its [`Vertices`], and one that puts those in a buffer info. The names
//! that end in `_with` take JavaScript's optional arguments too. Angles are radians.
//!
//! Each returns an error if a size is not finite, there are too few subdivisions, or there would be
//! more than the 65,535 vertices that `u16` indices can name in both versions.

mod colored;
pub mod flattened;
mod functions;
mod letter;
mod shapes;
mod vertices;

pub use colored::{
    create_3df_with_vertex_colors_buffer_info, create_cube_with_vertex_colors_buffer_info,
    create_plane_with_vertex_colors_buffer_info, create_sphere_with_vertex_colors_buffer_info,
    create_truncated_cone_with_vertex_colors_buffer_info,
};
pub use functions::*;
pub use vertices::{
    Vertices, concat_vertices, deindex_vertices, flatten_normals, make_random_vertex_colors,
    make_vertex_colors, reorient_vertices,
};
