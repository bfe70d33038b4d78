//! Buffers made from named arrays.

use webgl_api::{GLenum, WebGlBuffer, WebGlRenderingContext, gl};

use super::arrays::{Array, Flaw, Typed};
use super::values::{Arrays, Flat};
use crate::{Error, Result};

/// The buffers of one thing to draw. Clones share them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BufferInfo {
    /// Each array but the indices.
    pub attribs: Vec<AttribInfo>,
    /// The index buffer, or null.
    pub indices: WebGlBuffer,
    /// The type of the indices.
    #[doc(alias = "elementType")]
    pub element_type: GLenum,
    /// How many indices there are, or without them how many vertices.
    #[doc(alias = "numElements")]
    pub num_elements: u32,
}

/// Where an attribute's values come from.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct AttribInfo {
    /// The name of its array. It feeds the attribute of that name, or of that name after `a_`.
    pub name: String,
    /// Its buffer, or null if it is a constant.
    pub buffer: WebGlBuffer,
    /// The constant, or else nothing.
    pub value: Vec<f64>,
    /// The numbers in each vertex.
    #[doc(alias = "numComponents")]
    pub num_components: u32,
    /// The type of each number.
    pub ty: GLenum,
    /// Whether integers become fractions of their largest value.
    pub normalize: bool,
    /// The bytes from one vertex to the next, or 0 if there is no gap.
    pub stride: u32,
    /// The bytes before the first vertex.
    pub offset: u32,
    /// How many instances share each value, or 0 if each vertex has one.
    pub divisor: u32,
}

impl BufferInfo {
    /// What feeds the attribute `name`.
    ///
    /// # Errors
    /// No array does.
    pub fn attrib(&self, name: &str) -> Result<&AttribInfo> {
        Ok(&self.attribs[self.position_or_error(name)?])
    }

    /// As [`Self::attrib`], to change it.
    ///
    /// # Errors
    /// No array feeds it.
    pub fn attrib_mut(&mut self, name: &str) -> Result<&mut AttribInfo> {
        let index = self.position_or_error(name)?;
        Ok(&mut self.attribs[index])
    }

    pub(super) fn position(&self, attribute: &str) -> Option<usize> {
        let find = |name: &str| self.attribs.iter().position(|it| it.name == name);
        find(attribute).or_else(|| find(attribute.strip_prefix("a_")?))
    }

    fn position_or_error(&self, name: &str) -> Result<usize> {
        self.position(name).ok_or_else(|| {
            let names: Vec<_> = self.attribs.iter().map(|it| &it.name).collect();
            format!("the buffer info has no array for `{name}`; it has {names:?}").into()
        })
    }
}

/// Puts each of the [`arrays!`](crate::arrays), or of a primitive's vertices, in a new buffer.
///
/// An array named `position` feeds an attribute named `position` or `a_position`. The one named
/// `indices` makes the draw indexed. Plain numbers become floats, or as indices `u16`; other types
/// are kept. A list of vectors or matrices has their number of components. Otherwise a name with
/// `coord` or `texture` in it has 2, one with `color` or `colour` has 4, and any other has 3.
///
/// In the place of its numbers, an array may have these settings:
///
/// | setting | meaning |
/// | --- | --- |
/// | `data`, `value` or `buffer` | the numbers; 1 to 4 numbers for every vertex; or a buffer that is filled already |
/// | `num_components` | the numbers in each vertex |
/// | `type` | what they are stored as, such as `gl::UNSIGNED_BYTE` |
/// | `normalize` | by default, true only for bytes |
/// | `stride`, `offset`, `divisor` | as in [`AttribInfo`] |
/// | `draw_type` | the usage, by default `STATIC_DRAW` |
///
/// As in twgl, an index buffer is left bound to the vertex array in use.
///
/// # Errors
/// An array is not whole vertices, the arrays differ in their number of vertices, an index names no
/// vertex, or a number does not fit its type. Nothing has then been made or bound.
#[doc(alias = "createBufferInfoFromArrays")]
#[track_caller]
pub fn create_buffer_info_from_arrays(
    gl: &WebGlRenderingContext,
    arrays: impl Into<Arrays>,
) -> Result<BufferInfo> {
    create(gl, &arrays.into())
}

/// An array that has passed its own checks.
struct Checked<'a> {
    array: Array<'a>,
    info: AttribInfo,
    data: Option<Typed>,
}

impl Checked<'_> {
    /// How many vertices it has values for, if it has one for each and that is known.
    fn vertices(&self) -> Option<usize> {
        let bytes = self.data.as_ref()?.view().bytes().len();
        (self.info.divisor == 0).then(|| self.info.vertices_in(bytes))
    }
}

fn flawed(name: &str, flaw: Flaw) -> Error {
    format!("the array `{name}` {flaw}").into()
}

#[track_caller]
fn create(gl: &WebGlRenderingContext, arrays: &Arrays) -> Result<BufferInfo> {
    let is_webgl2 = gl.as_webgl2().is_some();
    let mut attribs = Vec::new();
    for (name, given) in arrays.0.iter().filter(|(name, _)| name != "indices") {
        attribs.push(check_attribute(name, given, is_webgl2).map_err(|it| flawed(name, it))?);
    }
    let vertices = count_vertices(&attribs)?;
    let indices = arrays.get("indices");
    let indices = indices.map(|given| check_indices(given, vertices, is_webgl2));
    let indices = indices.transpose().map_err(|it| flawed("indices", it))?;

    let mut info = BufferInfo::default();
    for attrib in attribs {
        info.attribs.push(upload(gl, gl::ARRAY_BUFFER, attrib));
    }
    let mut count = vertices.unwrap_or(0);
    if let Some(indices) = indices {
        count = indices.array.data.map_or(0, |data| data.numbers.len());
        let indices = upload(gl, gl::ELEMENT_ARRAY_BUFFER, indices);
        (info.indices, info.element_type) = (indices.buffer, indices.ty);
    } else if vertices.is_none() {
        count = vertices_in_buffer(gl, &info);
    }
    gl.bind_buffer(gl::ARRAY_BUFFER, None);
    info.num_elements = count as u32;
    Ok(info)
}

fn check_attribute<'a>(name: &str, given: &'a Flat, is_webgl2: bool) -> Result<Checked<'a>, Flaw> {
    let array = Array::read(given)?;
    let ty = match array.own_type() {
        // WebGL 1 has no such attributes, so these are numbers that happen to be counts.
        Some(gl::INT | gl::UNSIGNED_INT) if !is_webgl2 && array.ty.is_none() => gl::FLOAT,
        own => own.unwrap_or(gl::FLOAT),
    };
    let info = AttribInfo {
        name: name.to_owned(),
        buffer: array.buffer.cloned().unwrap_or_default(),
        value: array.value.unwrap_or_default().to_vec(),
        num_components: array.components(name)?,
        ty,
        normalize: (array.normalize).unwrap_or(matches!(ty, gl::BYTE | gl::UNSIGNED_BYTE)),
        stride: array.stride,
        offset: array.offset,
        divisor: array.divisor,
    };
    let data = array.data.map(|data| Typed::new(&data.numbers, ty));
    let data = data.transpose()?;
    Ok(Checked { array, info, data })
}

fn is_position(name: &str) -> bool {
    matches!(name, "position" | "positions" | "a_position")
}

/// The vertices in the positions, or else in the first array. An array that has more is taken for
/// a wrong guess at its components, unless those were given.
fn count_vertices(attribs: &[Checked<'_>]) -> Result<Option<usize>> {
    let counts = (attribs.iter()).filter_map(|it| Some((it, it.vertices()?)));
    let leader = counts.clone().find(|(it, _)| is_position(&it.info.name));
    let Some((leader, vertices)) = leader.or(counts.clone().next()) else {
        return Ok(None);
    };
    for (other, count) in counts {
        if count < vertices || count > vertices && other.array.num_components.is_none() {
            let describe = |it: &Checked<'_>, count| {
                let AttribInfo { name, .. } = &it.info;
                let components = it.info.num_components;
                format!("`{name}` has {count} vertices of {components} components")
            };
            let guessed = [other, leader].map(|it| it.array.cure());
            let cure = guessed.into_iter().max().unwrap_or_default();
            let (first, second) = (describe(leader, vertices), describe(other, count));
            return Err(format!("the arrays differ in length: {first}, and {second}{cure}").into());
        }
    }
    Ok(Some(vertices))
}

fn check_indices(
    given: &Flat,
    vertices: Option<usize>,
    is_webgl2: bool,
) -> Result<Checked<'_>, Flaw> {
    let array = Array::read(given)?;
    let numbers = &array.data.ok_or("needs `data`")?.numbers;
    let (ty, largest) = match array.own_type() {
        Some(gl::UNSIGNED_BYTE) => (gl::UNSIGNED_BYTE, u8::MAX.into()),
        Some(gl::UNSIGNED_INT | gl::INT) => (gl::UNSIGNED_INT, u32::MAX.into()),
        _ => (gl::UNSIGNED_SHORT, f64::from(u16::MAX)),
    };
    for &index in numbers {
        // Where it names a vertex, the largest index is surely not meant to restart the primitive.
        let restarts = is_webgl2 && index == largest;
        let names_vertex = vertices.map(|count| index < count as f64);
        if names_vertex == Some(false) && !restarts {
            let count = vertices.unwrap_or(0);
            return Err(format!("holds {index}, but there are {count} vertices"));
        }
        if index > largest || restarts && names_vertex == Some(true) {
            let ty = gl::Named(ty);
            return Err(format!(
                "holds {index}, which is too large for {ty}; give the indices as u32"
            ));
        }
    }
    let data = Some(Typed::new(numbers, ty)?);
    let info = AttribInfo {
        name: "indices".into(),
        ty,
        ..AttribInfo::default()
    };
    Ok(Checked { array, info, data })
}

#[track_caller]
fn upload(gl: &WebGlRenderingContext, target: GLenum, checked: Checked<'_>) -> AttribInfo {
    let mut info = checked.info;
    if let Some(data) = checked.data {
        info.buffer = gl.create_buffer();
        gl.bind_buffer(target, &info.buffer);
        let usage = checked.array.draw_type.unwrap_or(gl::STATIC_DRAW);
        gl.buffer_data(target, data.view(), usage);
    }
    info
}

/// How many vertices the buffer of the positions, or else the first, has room for.
#[track_caller]
fn vertices_in_buffer(gl: &WebGlRenderingContext, info: &BufferInfo) -> usize {
    let mut arrays = (info.attribs.iter()).filter(|it| !it.buffer.is_null() && it.divisor == 0);
    let positions = arrays.clone().find(|it| is_position(&it.name));
    let Some(attrib) = positions.or(arrays.next()) else {
        return 0;
    };
    gl.bind_buffer(gl::ARRAY_BUFFER, &attrib.buffer);
    let size = gl.get_buffer_parameter(gl::ARRAY_BUFFER, gl::BUFFER_SIZE);
    attrib.vertices_in(size.as_u32().unwrap_or(0) as usize)
}

impl AttribInfo {
    /// The bytes in one vertex's numbers.
    pub(super) fn vertex_size(&self) -> u32 {
        match self.ty {
            gl::BYTE | gl::UNSIGNED_BYTE => self.num_components,
            gl::SHORT | gl::UNSIGNED_SHORT | gl::HALF_FLOAT => {
                self.num_components.saturating_mul(2)
            }
            gl::INT_2_10_10_10_REV | gl::UNSIGNED_INT_2_10_10_10_REV => 4,
            _ => self.num_components.saturating_mul(4),
        }
    }

    pub(super) fn step(&self) -> u32 {
        match self.stride {
            0 => self.vertex_size(),
            stride => stride,
        }
    }

    fn vertices_in(&self, bytes: usize) -> usize {
        let after_first = bytes.checked_sub(self.offset as usize + self.vertex_size() as usize);
        after_first.map_or(0, |bytes| bytes / self.step() as usize + 1)
    }
}
