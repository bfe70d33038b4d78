//! The arguments of the driver's commands.

use std::num::NonZeroU32;

use super::Limits;
use crate::{GLenum, formats::Numbers, gl, pixels::Layout};

/// The driver's name for one of its objects.
pub type Name = NonZeroU32;

/// The kinds of object that a driver holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "GL's own names")]
pub enum ResourceKind {
    Buffer,
    Framebuffer,
    Program,
    Query,
    Renderbuffer,
    Sampler,
    /// A fence after every command so far.
    Sync,
    Texture,
    /// Attribute arrays and an index buffer that never change.
    VertexArray,
}

/// A rectangle of pixels, from its bottom left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "self-explanatory")]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
}

impl Rect {
    /// All of an image of this size.
    pub fn of_size((width, height): (u32, u32)) -> Self {
        Self {
            x: 0,
            y: 0,
            width,
            height,
        }
    }

    /// The part that lies inside `other` too, which lies inside an image.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let moved = Self {
            x: self.x.saturating_sub(other.x),
            y: self.y.saturating_sub(other.y),
            ..self
        };
        let part = moved.clipped((other.width, other.height))?;
        Some(Self {
            x: part.x + other.x,
            y: part.y + other.y,
            ..part
        })
    }

    /// The part that lies inside an image of this size, if there is any.
    pub fn clipped(self, (width, height): (u32, u32)) -> Option<Self> {
        let clip = |start: i32, length: u32, limit: u32| {
            let end = (i64::from(start) + i64::from(length)).min(limit.into());
            let start = start.max(0);
            (end > start.into()).then(|| (start, (end - i64::from(start)) as u32))
        };
        let (x, width) = clip(self.x, self.width, width)?;
        let (y, height) = clip(self.y, self.height, height)?;
        Some(Self {
            x,
            y,
            width,
            height,
        })
    }
}

/// What is drawn to and read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FramebufferTarget {
    /// The canvas.
    DrawingBuffer,
    /// The picture that was last composited. It is only read.
    Shown,
    /// One of the user's framebuffers.
    Object(Name),
}

/// What a clear writes. The default is what WebGL's new storage holds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "self-explanatory")]
pub struct ClearValues {
    pub color: [f32; 4],
    pub depth: f32,
    pub stencil: i32,
}

impl Default for ClearValues {
    fn default() -> Self {
        Self {
            color: [0.0; 4],
            depth: 1.0,
            stencil: 0,
        }
    }
}

/// How an attribute's values lie in a buffer: the middle arguments of `glVertexAttribPointer`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "GL's own names")]
pub struct AttributeFormat {
    pub size: u8,
    pub ty: GLenum,
    pub normalized: bool,
    pub stride: u8,
    /// Whether it is for `glVertexAttribIPointer`.
    pub integer: bool,
}

/// Where one attribute's values come from. The offset and the stride are multiples of the type's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "GL's own names")]
pub struct AttributeArray {
    pub buffer: Name,
    pub format: AttributeFormat,
    pub offset: u32,
    pub divisor: u32,
}

/// The array of each attribute that has one.
pub type AttributeArrays = [Option<AttributeArray>; Limits::ATTRIBUTES];

/// Four numbers of one kind: an attribute's constant value, or what a colour buffer is cleared to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vector {
    /// What they are.
    pub numbers: Numbers,
    /// Their bits.
    pub words: [u32; 4],
}

/// The floats (0, 0, 0, 1), which each attribute starts as.
impl Default for Vector {
    fn default() -> Self {
        Self {
            numbers: Numbers::Float,
            words: [0, 0, 0, 1_f32.to_bits()],
        }
    }
}

/// What `glClearBuffer` writes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BufferClear {
    /// A draw buffer that has an image, and a value of the kind that it holds.
    Color(u32, Vector),
    /// Depth, stencil or both.
    DepthStencil(Option<f32>, Option<i32>),
}

/// Some bytes of a buffer that does not hold indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "self-explanatory")]
pub struct BufferRange {
    pub buffer: Name,
    pub offset: u32,
    pub length: u32,
}

/// Pixels in a buffer that does not hold indices. It has room for them, and for any gap that would
/// follow their last row, as some drivers demand.
#[derive(Clone, Copy, Debug)]
pub struct BufferPixels {
    /// How they lie.
    pub layout: Layout,
    /// The buffer.
    pub buffer: Name,
    /// Where they start, which is a multiple of the size of their type.
    pub offset: u32,
}

/// The arguments of `glBlitFramebuffer`.
#[derive(Clone, Copy, Debug)]
pub struct Blit {
    /// What is read.
    pub source: FramebufferTarget,
    /// Two opposite corners there, whose distances apart fit an `i32`.
    pub from: [i32; 4],
    /// Likewise in the bound framebuffer.
    pub to: [i32; 4],
    /// The sizes of the two framebuffers.
    pub sizes: [(u32, u32); 2],
    /// Planes that both have.
    pub mask: u32,
    /// `NEAREST` or `LINEAR`.
    pub filter: GLenum,
}

impl Blit {
    /// The pixels of the destination whose centres come from inside the source, if there are any.
    /// WebGL leaves the others as they are.
    pub fn reached(&self) -> Option<Rect> {
        let span = |axis: usize, source_side: u32, side: u32| {
            let [from, to] = [self.from, self.to].map(|it| [it[axis], it[axis + 2]].map(f64::from));
            let place =
                |source: f64| to[0] + (source - from[0]) * (to[1] - to[0]) / (from[1] - from[0]);
            let [a, b] = from.map(|end| place(end.clamp(0.0, source_side.into())));
            let [start, end] =
                [a.min(b), a.max(b)].map(|edge| (edge - 0.5).ceil().clamp(0.0, side.into()) as u32);
            (from[0] != from[1] && start < end).then(|| (start.cast_signed(), end - start))
        };
        let [source, target] = self.sizes;
        let ((x, width), (y, height)) =
            (span(0, source.0, target.0)?, span(1, source.1, target.1)?);
        Some(Rect {
            x,
            y,
            width,
            height,
        })
    }
}

/// A draw that starts part of the way into its arrays.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "GL's own names")]
pub struct BasedDraw {
    pub mode: GLenum,
    pub count: u32,
    pub instances: u32,
    /// The first vertex, or what is added to each index.
    pub base_vertex: i32,
    pub base_instance: u32,
    /// The index buffer, the type of its indices, and the offset of the first.
    pub indices: Option<(Name, GLenum, u32)>,
}

/// What a query that runs in the driver measures. One of each kind may run at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QueryKind {
    /// `TIME_ELAPSED`, and for a result `TIMESTAMP` too.
    Time,
    /// `ANY_SAMPLES_PASSED`
    Samples,
}

impl AttributeFormat {
    /// The bytes from the start of one value to the start of the next.
    pub fn step(self) -> u32 {
        let size = u32::from(self.size);
        match (self.stride, self.ty) {
            (0, gl::BYTE | gl::UNSIGNED_BYTE) => size,
            (0, gl::SHORT | gl::UNSIGNED_SHORT | gl::HALF_FLOAT) => 2 * size,
            (0, gl::INT_2_10_10_10_REV | gl::UNSIGNED_INT_2_10_10_10_REV) => 4,
            (0, _) => 4 * size,
            (stride, _) => stride.into(),
        }
    }
}
