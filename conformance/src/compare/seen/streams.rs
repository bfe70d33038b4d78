//! The values that an attribute has for each vertex or instance of a draw.

use std::ops::Range;
use std::rc::Rc;

use bytemuck::pod_read_unaligned as read;
use webgl_native::ElementType;
use webgl_native::prelude::*;

/// The part of a buffer that a draw reads.
pub struct Bytes {
    pub buffer: WebGlBuffer,
    /// The last call that wrote to the buffer.
    pub version: usize,
    /// The kind of array that it was given.
    pub element_type: Option<ElementType>,
    pub computed: Option<Computed>,
    pub range: Range<usize>,
    /// Holds `range`, and starts at `start` in the buffer.
    pub data: Rc<Vec<u8>>,
    pub start: usize,
}

/// Says that a buffer was last written by an operation.
#[derive(Clone)]
pub struct Computed {
    pub serial: usize,
    pub title: Rc<str>,
    /// What was written, and from which byte.
    pub output: (String, i64),
}

impl Bytes {
    pub fn from(&self, offset: usize) -> &[u8] {
        let range = offset.saturating_sub(self.start)..self.range.end - self.start;
        self.data.get(range).unwrap_or_default()
    }
}

pub struct Indices {
    /// `None` restarts the primitive.
    pub values: Vec<Option<u32>>,
    /// From the least to past the greatest.
    pub span: Range<u32>,
    pub ty: GLenum,
    pub bytes: Bytes,
}

/// Which vertices and instances a draw has.
pub struct Order {
    /// The first vertex, or what is added to each index.
    pub first: i64,
    pub count: usize,
    pub indices: Option<Rc<Indices>>,
    pub instances: usize,
    pub base_instance: usize,
}

impl Order {
    pub fn vertex(&self, position: usize) -> Option<usize> {
        let index = match &self.indices {
            Some(indices) => i64::from((*indices.values.get(position)?)?),
            None => position as i64,
        };
        Some((self.first + index) as usize)
    }

    /// The elements that an array with this divisor is read at.
    pub fn span(&self, divisor: usize) -> Range<usize> {
        let span = match (&self.indices, divisor) {
            (_, 1..) => {
                return self.base_instance..self.base_instance + self.instances.div_ceil(divisor);
            }
            (Some(indices), _) => indices.span.start.into()..indices.span.end.into(),
            (None, _) => 0..self.count as i64,
        };
        (span.start + self.first).max(0) as usize..(span.end + self.first).max(0) as usize
    }
}

/// The arguments of `vertex_attrib_pointer`, and the divisor.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ArrayLayout {
    pub size: usize,
    pub ty: GLenum,
    pub normalized: bool,
    /// Never 0.
    pub stride: usize,
    pub offset: usize,
    pub divisor: usize,
}

impl ArrayLayout {
    /// The bytes in one element.
    pub fn length(&self) -> usize {
        match self.ty {
            gl::BYTE
            | gl::UNSIGNED_BYTE
            | gl::INT_2_10_10_10_REV
            | gl::UNSIGNED_INT_2_10_10_10_REV => self.size,
            gl::SHORT | gl::UNSIGNED_SHORT | gl::HALF_FLOAT => self.size * 2,
            _ => self.size * 4,
        }
    }

    pub fn bytes_of(&self, elements: Range<usize>) -> Range<usize> {
        let start = self.offset + elements.start * self.stride;
        match elements.len() {
            0 => start..start,
            count => start..start + (count - 1) * self.stride + self.length(),
        }
    }
}

pub struct ArrayRead {
    pub layout: ArrayLayout,
    pub bytes: Bytes,
}

pub enum Supply {
    Array(ArrayRead),
    Constant([f64; 4]),
    VertexId,
}

pub struct Stream {
    pub supply: Supply,
    pub order: Rc<Order>,
    /// How many of the four the shader has.
    pub components: usize,
    pub is_integer: bool,
    pub vertex_array: WebGlVertexArrayObject,
    pub location: u32,
}

impl Stream {
    pub fn array(&self) -> Option<&ArrayRead> {
        match &self.supply {
            Supply::Array(array) => Some(array),
            _ => None,
        }
    }

    pub fn divisor(&self) -> usize {
        self.array().map_or(0, |it| it.layout.divisor)
    }

    /// The element for a position among the vertices, or among the instances if there is a divisor.
    pub fn element(&self, position: usize) -> Option<usize> {
        match position.checked_div(self.divisor()) {
            Some(step) => Some(self.order.base_instance + step),
            None => self.order.vertex(position),
        }
    }

    /// `None` where the primitive restarts.
    pub fn value(&self, position: usize) -> Option<[f64; 4]> {
        let ArrayRead { layout, bytes } = match &self.supply {
            Supply::Constant(value) => return Some(*value),
            Supply::VertexId => return Some([self.element(position)? as f64; 4]),
            Supply::Array(array) => array,
        };
        let bytes = bytes.from(layout.offset + self.element(position)? * layout.stride);
        let mut value = [0.0, 0.0, 0.0, 1.0];
        for (at, component) in value.iter_mut().enumerate().take(layout.size) {
            *component = read_number(bytes, at, layout.ty, layout.normalized).unwrap_or(0.0);
        }
        Some(value)
    }
}

/// The number at position `at` among those of type `ty`, if `bytes` reach that far.
pub fn read_number(bytes: &[u8], at: usize, ty: GLenum, normalized: bool) -> Option<f64> {
    let take = |size: usize| bytes.get(at * size..(at + 1) * size);
    let (value, most): (f64, f64) = match ty {
        gl::FLOAT => (read::<f32>(take(4)?).into(), 1.0),
        gl::UNSIGNED_BYTE => (take(1)?[0].into(), u8::MAX.into()),
        gl::BYTE => (take(1)?[0].cast_signed().into(), i8::MAX.into()),
        gl::UNSIGNED_SHORT => (read::<u16>(take(2)?).into(), u16::MAX.into()),
        gl::SHORT => (read::<i16>(take(2)?).into(), i16::MAX.into()),
        gl::UNSIGNED_INT => (read::<u32>(take(4)?).into(), u32::MAX.into()),
        gl::INT => (read::<i32>(take(4)?).into(), i32::MAX.into()),
        gl::HALF_FLOAT | gl::HALF_FLOAT_OES => (half::f16::from_bits(read(take(2)?)).into(), 1.0),
        _ => {
            let bits = if at == 3 { 2 } else { 10 };
            let top = read::<u32>(bytes.get(..4)?) >> (10 * at) << (32 - bits);
            match ty {
                gl::INT_2_10_10_10_REV => (
                    (top.cast_signed() >> (32 - bits)).into(),
                    ((1 << (bits - 1)) - 1).into(),
                ),
                _ => ((top >> (32 - bits)).into(), ((1 << bits) - 1).into()),
            }
        }
    };
    let is_float = matches!(ty, gl::FLOAT | gl::HALF_FLOAT | gl::HALF_FLOAT_OES);
    Some(if normalized && !is_float {
        (value / most).max(-1.0)
    } else {
        value
    })
}
