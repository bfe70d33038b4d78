//! The vertices of a shape, and ways to change them.

use webgl_api::Int;
use webgl_api::glam::{Mat4, Vec3};

use crate::Result;
use crate::helpers::values::Arrays;

/// The last `u16` restarts the primitive in WebGL 2, so it cannot name a vertex.
pub(super) const MAX_VERTICES: usize = u16::MAX as usize;

/// The arrays of a shape. Those that it lacks are empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Vertices {
    /// `position_components` numbers for each vertex.
    pub position: Vec<f32>,
    /// 3, but 2 for the XY quad.
    pub position_components: usize,
    /// Three numbers for each vertex.
    pub normal: Vec<f32>,
    /// Two numbers for each vertex.
    pub texcoord: Vec<f32>,
    /// Four bytes for each vertex.
    pub color: Vec<u8>,
    /// Three for each triangle.
    pub indices: Vec<u16>,
}

impl Default for Vertices {
    fn default() -> Self {
        let (position, normal, texcoord, color, indices) = Default::default();
        Self {
            position,
            position_components: 3,
            normal,
            texcoord,
            color,
            indices,
        }
    }
}

impl Vertices {
    /// How many vertices there are.
    #[doc(alias = "numElements")]
    pub fn count(&self) -> usize {
        self.position.len() / self.position_components.max(1)
    }

    pub(super) fn push(&mut self, position: [f64; 3], normal: [f64; 3], texcoord: [f64; 2]) {
        let position = &position.map(|it| it as f32)[..self.position_components];
        self.position.extend(position);
        self.normal.extend(normal.map(|it| it as f32));
        self.texcoord.extend(texcoord.map(|it| it as f32));
    }

    fn lengths(&self) -> [(&'static str, usize, usize); 4] {
        [
            ("position", self.position.len(), self.position_components),
            ("normal", self.normal.len(), 3),
            ("texcoord", self.texcoord.len(), 2),
            ("color", self.color.len(), 4),
        ]
    }

    /// The fields are public, so each change starts with this.
    fn check(&self) -> Result {
        let count = self.count();
        if !(2..=3).contains(&self.position_components) {
            return Err("a position has 2 or 3 components".into());
        }
        for (name, length, components) in self.lengths() {
            if length != 0 && length != count * components {
                let wanted = format!("{components} for each of {count} vertices");
                return Err(format!("`{name}` has {length} numbers, not {wanted}").into());
            }
        }
        match self.indices.iter().find(|&&it| usize::from(it) >= count) {
            Some(it) => Err(format!("an index is {it}, but there are {count} vertices").into()),
            None => Ok(()),
        }
    }
}

impl From<&Vertices> for Arrays {
    fn from(vertices: &Vertices) -> Self {
        let mut arrays = crate::arrays! {
            position: { num_components: vertices.position_components, data: vertices.position },
            normal: vertices.normal,
            texcoord: vertices.texcoord,
            color: vertices.color,
            indices: vertices.indices,
        };
        (arrays.0).retain(|(name, array)| name == "position" || !array.numbers.is_empty());
        arrays
    }
}

impl From<Vertices> for Arrays {
    fn from(vertices: Vertices) -> Self {
        Self::from(&vertices)
    }
}

/// Gives each corner of each triangle a vertex of its own, so that no indices are needed.
///
/// # Errors
/// Here and in the other changes: the arrays differ in their number of vertices, or an index names
/// no vertex.
#[doc(alias = "deindexVertices")]
pub fn deindex_vertices(vertices: Vertices) -> Result<Vertices> {
    fn spread<T: Copy>(array: &[T], components: usize, indices: &[u16]) -> Vec<T> {
        let vertex = |&index: &u16| array.chunks(components).nth(index.into());
        let each = indices.iter().filter_map(vertex);
        each.flatten().copied().collect()
    }
    vertices.check()?;
    let (indices, position_components) = (&vertices.indices, vertices.position_components);
    if indices.is_empty() {
        return Ok(vertices);
    }
    Ok(Vertices {
        position: spread(&vertices.position, position_components, indices),
        position_components,
        normal: spread(&vertices.normal, 3, indices),
        texcoord: spread(&vertices.texcoord, 2, indices),
        color: spread(&vertices.color, 4, indices),
        indices: Vec::new(),
    })
}

/// Gives the corners of each triangle the mean of their normals.
///
/// # Errors
/// As for [`deindex_vertices`], which must come first.
#[doc(alias = "flattenNormals")]
pub fn flatten_normals(mut vertices: Vertices) -> Result<Vertices> {
    vertices.check()?;
    if !vertices.indices.is_empty() {
        return Err("indexed vertices share their normals; call deindex_vertices first".into());
    }
    for triangle in vertices.normal.as_chunks_mut::<3>().0.chunks_mut(3) {
        let sum: Vec3 = triangle.iter().copied().map(Vec3::from).sum();
        triangle.fill(sum.normalize_or_zero().into());
    }
    Ok(vertices)
}

/// Moves the positions by `matrix`, and turns the normals to match. Positions get a third component.
///
/// # Errors
/// As for [`deindex_vertices`], or there are normals and the matrix has no inverse.
#[doc(alias = "reorientVertices")]
pub fn reorient_vertices(mut vertices: Vertices, matrix: Mat4) -> Result<Vertices> {
    vertices.check()?;
    let for_normals = matrix.inverse().transpose();
    if !matrix.is_finite() || !vertices.normal.is_empty() && !for_normals.is_finite() {
        return Err(format!("vertices cannot be reoriented by {matrix}: it has no inverse").into());
    }
    let moved = |it: &[f32]| {
        let z = it.get(2).copied().unwrap_or(0.0);
        matrix.project_point3(Vec3::new(it[0], it[1], z)).to_array()
    };
    let positions = vertices.position.chunks(vertices.position_components);
    vertices.position = positions.flat_map(moved).collect();
    vertices.position_components = 3;
    for normal in vertices.normal.as_chunks_mut::<3>().0 {
        *normal = (for_normals * Vec3::from(*normal).extend(0.0))
            .truncate()
            .into();
    }
    Ok(vertices)
}

/// Colours each triangle at random, or with indices each vertex. `random` stands for `Math.random`:
/// `|| window.random()`.
///
/// # Errors
/// As for [`deindex_vertices`].
#[doc(alias = "makeRandomVertexColors")]
pub fn make_random_vertex_colors(
    vertices: Vertices,
    mut random: impl FnMut() -> f64,
) -> Result<Vertices> {
    make_vertex_colors(vertices, 3, |_, channel| match channel {
        3 => 255.0,
        _ => random() * 256.0,
    })
}

/// Colours each run of `verts_per_color` vertices, or with indices each vertex. `rand` is given the
/// number of the run and of the channel, and its result is cut to a whole number from 0 to 255.
///
/// # Errors
/// As for [`deindex_vertices`], or `verts_per_color` is less than 1.
#[doc(alias = "makeRandomVertexColors")]
pub fn make_vertex_colors(
    mut vertices: Vertices,
    verts_per_color: impl Int,
    mut rand: impl FnMut(usize, usize) -> f64,
) -> Result<Vertices> {
    vertices.check()?;
    let run = match verts_per_color.to_i64() {
        ..1 => return Err("verts_per_color must be at least 1".into()),
        run if vertices.indices.is_empty() => usize::try_from(run).unwrap_or(usize::MAX),
        _ => 1,
    };
    let mut colors = vec![[0; 4]; vertices.count()];
    for (index, run) in colors.chunks_mut(run).enumerate() {
        run.fill([0, 1, 2, 3].map(|channel| rand(index, channel) as u8));
    }
    vertices.color = colors.into_flattened();
    Ok(vertices)
}

/// Joins shapes into one.
///
/// # Errors
/// As for [`deindex_vertices`]; or the shapes do not have the same arrays; or they have indices, and
/// too many vertices for them.
#[doc(alias = "concatVertices")]
pub fn concat_vertices(shapes: &[Vertices]) -> Result<Vertices> {
    let Some((first, rest)) = shapes.split_first() else {
        return Ok(Vertices::default());
    };
    first.check()?;
    let layout = |it: &Vertices| {
        let arrays = it.lengths().map(|(_, length, each)| (length == 0, each));
        (arrays, it.indices.is_empty())
    };
    let mut all = first.clone();
    for shape in rest {
        shape.check()?;
        if layout(shape) != layout(first) {
            return Err("shapes that are joined must have the same arrays".into());
        }
        let base = all.count();
        if !shape.indices.is_empty() {
            check_count((base + shape.count()) as u128)?;
        }
        all.position.extend(&shape.position);
        all.normal.extend(&shape.normal);
        all.texcoord.extend(&shape.texcoord);
        all.color.extend(&shape.color);
        (all.indices).extend(shape.indices.iter().map(|it| it + base as u16));
    }
    Ok(all)
}

pub(super) fn check_count(count: u128) -> Result {
    if count > MAX_VERTICES as u128 {
        let limit = format!("u16 indices can name only {MAX_VERTICES}");
        return Err(format!("the shape would have {count} vertices, but {limit}").into());
    }
    Ok(())
}
