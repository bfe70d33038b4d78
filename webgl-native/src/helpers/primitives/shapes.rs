//! The geometry of the shapes. All but the cube are a grid of vertices, in rows.

use std::f64::consts::TAU;

use super::vertices::{Vertices, check_count};
use crate::Result;

/// So many cells across and down, with a vertex at each corner.
#[derive(Clone, Copy)]
struct Grid {
    columns: u16,
    rows: u16,
}

/// The corners of a cell's two triangles, as steps across and down.
type Corners = [(u16, u16); 6];

impl Grid {
    /// Each side is its argument's name, its value, and the least that it may be.
    fn new(across: (&str, i64, i64), down: (&str, i64, i64), extra_rows: u8) -> Result<Self> {
        for (name, value, least) in [across, down] {
            if value < least {
                return Err(format!("{name} is {value}; it must be at least {least}").into());
            }
        }
        let (columns, rows) = (across.1 as u128, down.1 as u128 + u128::from(extra_rows));
        check_count((columns + 1) * (rows + 1))?;
        let (columns, rows) = (columns as u16, rows as u16);
        Ok(Self { columns, rows })
    }

    /// Calls `add` with each vertex's fractions of the way across and down.
    fn vertices(self, mut add: impl FnMut(&mut Vertices, f64, f64)) -> Vertices {
        let mut vertices = Vertices::default();
        for row in 0..=self.rows {
            for column in 0..=self.columns {
                let across = f64::from(column) / f64::from(self.columns);
                add(&mut vertices, across, f64::from(row) / f64::from(self.rows));
            }
        }
        vertices
    }

    fn cells(self) -> impl Iterator<Item = (u16, u16)> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| (column, row)))
    }

    fn indices(self, cells: impl Iterator<Item = (u16, u16)>, corners: Corners) -> Vec<u16> {
        let cell = |(x, y)| corners.map(|(dx, dy)| (y + dy) * (self.columns + 1) + x + dx);
        cells.flat_map(cell).collect()
    }
}

const UP: [f64; 3] = [0.0, 1.0, 0.0];
const FACING_UP: Corners = [(0, 0), (0, 1), (1, 0), (0, 1), (1, 1), (1, 0)];

pub(super) fn plane(width: f64, depth: f64, across: i64, down: i64) -> Result<Vertices> {
    let grid = Grid::new(
        ("subdivisions_width", across, 1),
        ("subdivisions_depth", down, 1),
        0,
    )?;
    let mut plane = grid.vertices(|plane, u, v| {
        plane.push([width * (u - 0.5), 0.0, depth * (v - 0.5)], UP, [u, v]);
    });
    plane.indices = grid.indices(grid.cells(), FACING_UP);
    Ok(plane)
}

pub(super) fn xy_quad(size: f64, x: f64, y: f64) -> Vertices {
    let mut quad = Vertices {
        position_components: 2,
        indices: vec![0, 1, 2, 2, 1, 3],
        ..Vertices::default()
    };
    for [u, v] in [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]] {
        let position = [x + size * (u - 0.5), y + size * (v - 0.5), 0.0];
        quad.push(position, [0.0, 0.0, 1.0], [u, v]);
    }
    quad
}

pub(super) fn cube(size: f64) -> Vertices {
    use webgl_api::glam::DVec3 as V;
    // Each face's normal, and the directions in which its texture coordinates grow.
    const FACES: [[V; 3]; 6] = [
        [V::X, V::NEG_Z, V::NEG_Y],
        [V::NEG_X, V::Z, V::NEG_Y],
        [V::Y, V::NEG_X, V::NEG_Z],
        [V::NEG_Y, V::NEG_X, V::Z],
        [V::Z, V::X, V::NEG_Y],
        [V::NEG_Z, V::NEG_X, V::NEG_Y],
    ];
    let mut cube = Vertices::default();
    for [normal, along_u, along_v] in FACES {
        let first = cube.count() as u16;
        cube.indices.extend([0, 1, 2, 0, 2, 3].map(|it| first + it));
        for [u, v] in [[1.0, 0.0], [0.0, 0.0], [0.0, 1.0], [1.0, 1.0]] {
            let corner = normal * 0.5 + along_u * (u - 0.5) + along_v * (v - 0.5);
            cube.push((corner * size).into(), normal.into(), [u, v]);
        }
    }
    cube
}

fn between([start, end]: [f64; 2], fraction: f64) -> f64 {
    start + (end - start) * fraction
}

pub(super) fn sphere(
    radius: f64,
    around: i64,
    down: i64,
    latitudes: [f64; 2],
    longitudes: [f64; 2],
) -> Result<Vertices> {
    let grid = Grid::new(
        ("subdivisions_axis", around, 1),
        ("subdivisions_height", down, 1),
        0,
    )?;
    let mut sphere = grid.vertices(|sphere, u, v| {
        let (z, x) = between(longitudes, u).sin_cos();
        let (ring, y) = between(latitudes, v).sin_cos();
        let normal = [x * ring, y, z * ring];
        sphere.push(normal.map(|it| it * radius), normal, [1.0 - u, v]);
    });
    let by_columns = (0..grid.columns).flat_map(|x| (0..grid.rows).map(move |y| (x, y)));
    sphere.indices = grid.indices(by_columns, [(0, 0), (1, 0), (0, 1), (0, 1), (1, 0), (1, 1)]);
    Ok(sphere)
}

/// The two libraries differ only in what cannot be seen, which still shifts random colours.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ConeStyle {
    /// The tip has no normal.
    Twgl,
    /// Triangles with no area join each cap to the side.
    WebglUtils,
}

/// Both libraries close the bottom when asked for the top cap, and the other way round.
pub(super) fn cone(
    radii: [f64; 2],
    height: f64,
    [around, up]: [i64; 2],
    [closes_bottom, closes_top]: [bool; 2],
    style: ConeStyle,
) -> Result<Vertices> {
    let grid = Grid::new(
        ("radial_subdivisions", around, 3),
        ("vertical_subdivisions", up, 1),
        2 * (u8::from(closes_bottom) + u8::from(closes_top)),
    )?;
    let (rise, run) = (radii[0] - radii[1]).atan2(height).sin_cos();
    // Each ring's radius, its fraction of the height, its normal outwards and up, and its texcoord.
    let mut rings = Vec::new();
    if closes_bottom {
        rings.push((0.0, 0.0, [0.0, -1.0], 1.0));
        rings.push((radii[0], 0.0, [0.0, -1.0], 0.0));
    }
    for level in (0..=up).map(|it| it as f64 / up as f64) {
        let radius = between(radii, level);
        let is_tip = radius == 0.0 && style == ConeStyle::Twgl;
        let normal = if is_tip { [0.0; 2] } else { [run, rise] };
        rings.push((radius, level, normal, 1.0 - level));
    }
    if closes_top {
        rings.push((radii[1], 1.0, [0.0, 1.0], 0.0));
        rings.push((0.0, 1.0, [0.0, 1.0], 1.0));
    }
    let mut cone = grid.vertices(|cone, u, v| {
        let (radius, level, [out, up], t) = rings[(v * f64::from(grid.rows)).round() as usize];
        let (x, z) = (u * TAU).sin_cos();
        let position = [x * radius, height * (level - 0.5), z * radius];
        cone.push(position, [x * out, up, z * out], [u, t]);
    });
    let is_rim = |row| closes_bottom && row == 1 || closes_top && row + 2 == grid.rows;
    let cells = (grid.cells()).filter(|&(_, row)| style == ConeStyle::WebglUtils || !is_rim(row));
    cone.indices = grid.indices(cells, [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)]);
    Ok(cone)
}

pub(super) fn torus(
    radius: f64,
    thickness: f64,
    [around, body]: [i64; 2],
    angles: [f64; 2],
) -> Result<Vertices> {
    let grid = Grid::new(
        ("radial_subdivisions", around, 3),
        ("body_subdivisions", body, 3),
        0,
    )?;
    let mut torus = grid.vertices(|torus, u, v| {
        let (x, z) = between(angles, u).sin_cos();
        let (out, up) = (v * TAU).sin_cos();
        let reach = radius + out * thickness;
        let position = [x * reach, up * thickness, z * reach];
        torus.push(position, [x * out, up, z * out], [u, 1.0 - v]);
    });
    torus.indices = grid.indices(grid.cells(), FACING_UP);
    Ok(torus)
}

pub(super) fn disc(radii: [f64; 2], divisions: i64, stacks: i64, power: f64) -> Result<Vertices> {
    let grid = Grid::new(("divisions", divisions, 3), ("stacks", stacks, 1), 0)?;
    if power <= 0.0 {
        return Err(format!("stack_power is {power}; it must be more than 0").into());
    }
    let mut disc = grid.vertices(|disc, u, v| {
        let ((z, x), reach) = ((u * TAU).sin_cos(), between(radii, v.powf(power)));
        disc.push([x * reach, 0.0, z * reach], UP, [1.0 - u, v]);
    });
    let corners = [(1, 1), (0, 1), (0, 0), (1, 1), (0, 0), (1, 0)];
    disc.indices = grid.indices(grid.cells(), corners);
    Ok(disc)
}
