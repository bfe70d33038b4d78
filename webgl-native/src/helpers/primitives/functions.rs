//! Each shape's pair of functions.

#![allow(clippy::too_many_arguments, reason = "they are JavaScript's")]

use std::f64::consts::{PI, TAU};

use webgl_api::glam::Mat4;
use webgl_api::{Float, Int, WebGlRenderingContext};

use super::letter::letter_f;
use super::shapes::{ConeStyle, cone, cube, disc, plane, sphere, torus, xy_quad};
use super::vertices::{Vertices, reorient_vertices};
use crate::Result;
use crate::helpers::buffers::{BufferInfo, create_buffer_info_from_arrays};

fn finite(name: &str, value: f32) -> Result<f64> {
    match value.is_finite() {
        true => Ok(value.into()),
        false => Err(format!("{name} is {value}; it must be finite").into()),
    }
}

macro_rules! shapes {
    (@type float) => { impl Float };
    (@type int) => { impl Int };
    (@type $other:ty) => { $other };
    (@convert float $name:ident) => { finite(stringify!($name), $name.narrow())? };
    (@convert int $name:ident) => { $name.to_i64() };
    (@convert $other:ident $name:ident) => { $name };
    ($(
        $(#[$doc:meta])*
        $alias:literal $info_alias:literal
        $vertices:ident, $info:ident($($name:ident: $kind:ident),*) = $body:expr;
    )*) => {$(
        $(#[$doc])*
        #[doc(alias = $alias)]
        pub fn $vertices($($name: shapes!(@type $kind)),*) -> Result<Vertices> {
            $(let $name = shapes!(@convert $kind $name);)*
            $body
        }

        #[doc = concat!("A buffer info of [`", stringify!($vertices), "`].")]
        #[doc(alias = $info_alias)]
        #[track_caller]
        pub fn $info(gl: &WebGlRenderingContext, $($name: shapes!(@type $kind)),*) -> Result<BufferInfo> {
            create_buffer_info_from_arrays(gl, $vertices($($name),*)?)
        }
    )*};
}

shapes! {
    /// A cube about the origin.
    "createCubeVertices" "createCubeBufferInfo"
    create_cube_vertices, create_cube_buffer_info(size: float) = Ok(cube(size));

    /// A rectangle about the origin, facing up.
    "createPlaneVertices" "createPlaneBufferInfo"
    create_plane_vertices, create_plane_buffer_info(
        width: float, depth: float, subdivisions_width: int, subdivisions_depth: int
    ) = plane(width, depth, subdivisions_width, subdivisions_depth);

    /// A plane that is moved by `matrix`.
    "createPlaneVertices" "createPlaneBufferInfo"
    create_plane_vertices_with, create_plane_buffer_info_with(
        width: float, depth: float, subdivisions_width: int, subdivisions_depth: int, matrix: Mat4
    ) = reorient_vertices(plane(width, depth, subdivisions_width, subdivisions_depth)?, matrix);

    /// The square that fills clip space. Its positions have two components.
    "createXYQuadVertices" "createXYQuadBufferInfo"
    create_xy_quad_vertices, create_xy_quad_buffer_info() = Ok(xy_quad(2.0, 0.0, 0.0));

    /// A square in the XY plane, with its centre at the offset.
    "createXYQuadVertices" "createXYQuadBufferInfo"
    create_xy_quad_vertices_with, create_xy_quad_buffer_info_with(
        size: float, x_offset: float, y_offset: float
    ) = Ok(xy_quad(size, x_offset, y_offset));

    /// A sphere about the origin, with its poles on the Y axis.
    "createSphereVertices" "createSphereBufferInfo"
    create_sphere_vertices, create_sphere_buffer_info(
        radius: float, subdivisions_axis: int, subdivisions_height: int
    ) = sphere(radius, subdivisions_axis, subdivisions_height, [0.0, PI], [0.0, TAU]);

    /// Part of a sphere. Latitude runs from 0 at the top to π.
    "createSphereVertices" "createSphereBufferInfo"
    create_sphere_vertices_with, create_sphere_buffer_info_with(
        radius: float, subdivisions_axis: int, subdivisions_height: int,
        start_latitude: float, end_latitude: float, start_longitude: float, end_longitude: float
    ) = sphere(
        radius, subdivisions_axis, subdivisions_height,
        [start_latitude, end_latitude], [start_longitude, end_longitude],
    );

    /// A cone about the Y axis, closed at both ends. A radius of 0 brings it to a point.
    "createTruncatedConeVertices" "createTruncatedConeBufferInfo"
    create_truncated_cone_vertices, create_truncated_cone_buffer_info(
        bottom_radius: float, top_radius: float, height: float,
        radial_subdivisions: int, vertical_subdivisions: int
    ) = cone(
        [bottom_radius, top_radius], height, [radial_subdivisions, vertical_subdivisions],
        [true; 2], ConeStyle::Twgl,
    );

    /// A cone that may be open. As in twgl, `top_cap` closes the end that has `bottom_radius`.
    "createTruncatedConeVertices" "createTruncatedConeBufferInfo"
    create_truncated_cone_vertices_with, create_truncated_cone_buffer_info_with(
        bottom_radius: float, top_radius: float, height: float,
        radial_subdivisions: int, vertical_subdivisions: int, top_cap: bool, bottom_cap: bool
    ) = cone(
        [bottom_radius, top_radius], height, [radial_subdivisions, vertical_subdivisions],
        [top_cap, bottom_cap], ConeStyle::Twgl,
    );

    /// The cone of webgl-utils' `primitives`, and of twgl 4.11. Its tip has normals, and triangles
    /// with no area join its caps to its side.
    "createTruncatedConeVertices" "createTruncatedConeBufferInfo"
    create_seamed_cone_vertices, create_seamed_cone_buffer_info(
        bottom_radius: float, top_radius: float, height: float,
        radial_subdivisions: int, vertical_subdivisions: int, top_cap: bool, bottom_cap: bool
    ) = cone(
        [bottom_radius, top_radius], height, [radial_subdivisions, vertical_subdivisions],
        [top_cap, bottom_cap], ConeStyle::WebglUtils,
    );

    /// A cylinder about the Y axis, closed at both ends.
    "createCylinderVertices" "createCylinderBufferInfo"
    create_cylinder_vertices, create_cylinder_buffer_info(
        radius: float, height: float, radial_subdivisions: int, vertical_subdivisions: int
    ) = cone(
        [radius; 2], height, [radial_subdivisions, vertical_subdivisions],
        [true; 2], ConeStyle::Twgl,
    );

    /// A cylinder that may be open. As in twgl, `top_cap` closes the lower end.
    "createCylinderVertices" "createCylinderBufferInfo"
    create_cylinder_vertices_with, create_cylinder_buffer_info_with(
        radius: float, height: float, radial_subdivisions: int, vertical_subdivisions: int,
        top_cap: bool, bottom_cap: bool
    ) = cone(
        [radius; 2], height, [radial_subdivisions, vertical_subdivisions],
        [top_cap, bottom_cap], ConeStyle::Twgl,
    );

    /// A ring about the Y axis. `thickness` is the radius of its tube.
    "createTorusVertices" "createTorusBufferInfo"
    create_torus_vertices, create_torus_buffer_info(
        radius: float, thickness: float, radial_subdivisions: int, body_subdivisions: int
    ) = torus(radius, thickness, [radial_subdivisions, body_subdivisions], [0.0, TAU]);

    /// Part of a torus.
    "createTorusVertices" "createTorusBufferInfo"
    create_torus_vertices_with, create_torus_buffer_info_with(
        radius: float, thickness: float, radial_subdivisions: int, body_subdivisions: int,
        start_angle: float, end_angle: float
    ) = torus(radius, thickness, [radial_subdivisions, body_subdivisions], [start_angle, end_angle]);

    /// A circle about the origin, facing up.
    "createDiscVertices" "createDiscBufferInfo"
    create_disc_vertices, create_disc_buffer_info(radius: float, divisions: int)
        = disc([0.0, radius], divisions, 1, 1.0);

    /// A disc of several rings, with a hole. A `stack_power` over 1 crowds them towards the centre.
    "createDiscVertices" "createDiscBufferInfo"
    create_disc_vertices_with, create_disc_buffer_info_with(
        radius: float, divisions: int, stacks: int, inner_radius: float, stack_power: float
    ) = disc([inner_radius, radius], divisions, stacks, stack_power);

    /// A coloured letter F, 100 by 150 by 30, with its top at the origin.
    "create3DFVertices" "create3DFBufferInfo"
    create_3df_vertices, create_3df_buffer_info() = Ok(letter_f());
}
