use webgl_native::helpers::primitives::*;
use webgl_native::{helpers::*, prelude::*};

use super::*;

/// The page host's `Math.random`.
fn seeded() -> impl FnMut() -> f64 {
    let mut state = 1_u32;
    move || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        f64::from(state) / 2_f64.powi(32)
    }
}

/// How many numbers there are, and the sum of the nth times sin(n), which a change of order upsets.
fn fingerprint(vertices: &Vertices) -> (usize, f64) {
    let floats = [&vertices.position, &vertices.normal, &vertices.texcoord];
    let mut numbers: Vec<f64> = floats.into_iter().flatten().map(|&it| it.into()).collect();
    numbers.extend(vertices.color.iter().map(|&it| f64::from(it)));
    numbers.extend(vertices.indices.iter().map(|&it| f64::from(it)));
    let weighted = (1..).zip(&numbers).map(|(n, it)| it * f64::from(n).sin());
    (numbers.len(), weighted.sum())
}

/// The figures are those of twgl 7.0 under Node, and for the seamed cone those of webgl-utils.
#[test]
fn each_shape_has_twgls_vertices_in_twgls_order() -> Result {
    let matrix = Mat4::from_translation(vec3(1.0, 2.0, 3.0))
        * Mat4::from_rotation_x(0.5)
        * Mat4::from_scale(vec3(1.0, 2.0, 3.0));
    let (cube, ball) = (create_cube_vertices(1)?, create_sphere_vertices(2, 4, 3)?);
    #[rustfmt::skip]
    let cases = [
        (create_cube_vertices(3), 228, 7.3016),
        (create_plane_vertices(2, 3, 4, 5), 360, 26.1095),
        (create_plane_vertices_with(2, 3, 2, 1, matrix), 60, 9.1008),
        (create_xy_quad_vertices(), 34, 4.4527),
        (create_xy_quad_vertices_with(3, 1, -2), 34, 4.1450),
        (create_sphere_vertices(2, 7, 5), 594, 30.3246),
        (create_sphere_vertices_with(2, 4, 3, 0.5, 2, 1, 4), 232, -37.3912),
        (create_truncated_cone_vertices(2, 0, 3, 5, 2), 456, 13.7262),
        (create_truncated_cone_vertices_with(2, 1, 3, 5, 1, true, false), 252, 12.8709),
        (create_truncated_cone_vertices_with(0, 1, 3, 4, 3, false, true), 336, 11.1437),
        (create_seamed_cone_vertices(2, 0, 3, 5, 2, true, true), 516, 7.6979),
        (create_cylinder_vertices(2, 3, 6, 2), 536, 40.2352),
        (create_cylinder_vertices_with(2, 3, 6, 1, false, false), 148, 7.4852),
        (create_torus_vertices(2, 0.5, 5, 4), 360, 31.2593),
        (create_torus_vertices_with(2, 0.5, 3, 6, 1, 3), 332, -29.9249),
        (create_disc_vertices(2, 7), 170, -20.1514),
        (create_disc_vertices_with(2, 5, 3, 0.5, 2), 282, -32.1140),
        (create_3df_vertices(), 1248, 599.2936),
        (flatten_normals(deindex_vertices(ball)?), 576, -10.4625),
        (make_random_vertex_colors(cube.clone(), seeded()), 324, 413.9858),
        (make_random_vertex_colors(deindex_vertices(cube.clone())?, seeded()), 432, -149.6795),
        (concat_vertices(&[cube, create_sphere_vertices(1, 3, 2)?]), 360, 27.1846),
    ];
    for (vertices, length, sum) in cases {
        let found = fingerprint(&vertices?);
        assert!(
            found.0 == length && (found.1 - sum).abs() < 2e-4,
            "{found:?}, not {sum}"
        );
    }
    Ok(())
}

#[test]
fn painted_shapes_take_random_numbers_as_their_libraries_do() -> Result {
    let gl = webgl2();
    let ends = |info: BufferInfo| -> Result<_> {
        let mut colors = vec![[0_u8; 4]; info.num_elements as usize];
        gl.bind_buffer(gl::ARRAY_BUFFER, &info.attrib("a_color")?.buffer);
        (gl.as_webgl2().unwrap()).get_buffer_sub_data(gl::ARRAY_BUFFER, 0, &mut colors);
        Ok((colors.len(), colors[0], colors[colors.len() - 1]))
    };
    let pale = create_truncated_cone_with_vertex_colors_buffer_info(
        &gl,
        10,
        0,
        20,
        12,
        1,
        true,
        false,
        seeded(),
    );
    assert_eq!(
        ends(pale?)?,
        (216, [158, 175, 192, 255], [138, 165, 155, 255])
    );
    let grey = flattened_primitives::create_truncated_cone_buffer_info(
        &gl,
        10,
        0,
        20,
        12,
        1,
        true,
        false,
        seeded(),
    );
    assert_eq!(
        ends(grey?)?,
        (144, [158, 158, 158, 255], [168, 168, 168, 255])
    );
    Ok(())
}

#[test]
fn a_shape_that_cannot_be_made_says_why() -> Result {
    assert_eq!(create_plane_vertices(1, 1, 254, 256)?.count(), 65_535);
    let (cube, large) = (
        create_cube_vertices(1)?,
        create_sphere_vertices(1, 200, 200)?,
    );
    let ragged = Vertices {
        normal: vec![0.0; 4],
        ..cube.clone()
    };
    let stray = Vertices {
        indices: vec![24],
        ..cube.clone()
    };
    for (result, words) in [
        (create_sphere_vertices(1, 0, 4), "subdivisions_axis is 0"),
        (
            create_plane_vertices(1, 1, 1, -1),
            "subdivisions_depth is -1",
        ),
        (create_cylinder_vertices(1, 1, 2, 1), "at least 3"),
        (create_plane_vertices(1, 1, 255, 255), "65536 vertices"),
        (
            create_torus_vertices(1, 1, u64::MAX, u64::MAX),
            "u16 indices",
        ),
        (create_cube_vertices(f32::NAN), "size is NaN"),
        (create_disc_vertices_with(1, 3, 1, 0, -1), "stack_power"),
        (flatten_normals(cube.clone()), "deindex_vertices"),
        (reorient_vertices(cube.clone(), Mat4::ZERO), "no inverse"),
        (deindex_vertices(ragged), "`normal` has 4 numbers"),
        (deindex_vertices(stray), "an index is 24"),
        (
            make_vertex_colors(cube.clone(), 0, |_, _| 0.0),
            "at least 1",
        ),
        (concat_vertices(&[large.clone(), large]), "80802 vertices"),
        (
            concat_vertices(&[cube, create_3df_vertices()?]),
            "same arrays",
        ),
    ] {
        assert_refused(result, words);
    }
    Ok(())
}
