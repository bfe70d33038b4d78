//! What GL's bindings are, so that they need not be asked for or set again.

use std::cell::{Cell, RefCell};

use glow::NativeVertexArray;
use slab::Slab;
use webgl_api::driver::{
    AttributeArrays, AttributeFormat, BufferRange, ClearValues, FramebufferTarget, Limits, Name,
    Raster, Webgl2Limits,
};

pub(super) type Binding = Cell<Option<Name>>;

/// The array of one attribute.
#[derive(Default)]
pub(super) struct Array {
    /// The buffer, the format and the offset; `None` if unknown.
    pub pointer: Cell<Option<(Name, AttributeFormat, u32)>>,
    pub divisor: Cell<u32>,
}

/// Whether an index can restart a primitive.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Restart {
    /// As in WebGL 1.
    Never,
    /// It is still off, and only a draw with this type of index or a narrower one could need it.
    NeededUpTo(webgl_api::GLenum),
    /// At the largest index of each type.
    Fixed,
    /// At this index, whatever the type.
    At(u32),
}

/// What GL has now, with what most draws read first. The default is a new context's state.
#[repr(C)]
pub(super) struct Bound {
    pub array_buffer: Binding,
    pub index_buffer: Binding,
    pub program: Binding,
    pub active_unit: Cell<u32>,
    pub enabled_arrays: Cell<u32>,
    pub restart: Cell<Restart>,
    /// No later unit, and no later binding of a uniform buffer, has ever been used.
    pub used_units: Cell<usize>,
    pub used_bindings: Cell<usize>,
    pub arrays: [Array; Limits::ATTRIBUTES],
    /// By unit, then by target.
    pub textures: [[Binding; 4]; Limits::TEXTURE_UNITS],
    pub samplers: [Binding; Limits::TEXTURE_UNITS],
    pub uniform_buffers: [Cell<Option<BufferRange>>; Webgl2Limits::UNIFORM_BINDINGS],
    /// How many indices of `TRANSFORM_FEEDBACK_BUFFER` have a buffer: none, outside a draw.
    pub captured_buffers: Cell<u32>,
    /// The query of each kind that is running.
    pub queries: [Binding; 2],
    pub framebuffer: Cell<FramebufferTarget>,
    pub raster: RefCell<Raster>,
    pub clear_values: Cell<ClearValues>,
    pub pack_alignment: Cell<u32>,
    pub unpack_buffer: Binding,
    pub unpack_alignment: Cell<u32>,
    pub unpack_row_length: Cell<u32>,
    pub unpack_image_height: Cell<u32>,
}

impl Default for Bound {
    fn default() -> Self {
        Self {
            array_buffer: Binding::default(),
            index_buffer: Binding::default(),
            program: Binding::default(),
            restart: Cell::new(Restart::Never),
            captured_buffers: Cell::new(0),
            queries: Default::default(),
            samplers: std::array::from_fn(|_| Binding::default()),
            uniform_buffers: std::array::from_fn(|_| Cell::default()),
            framebuffer: Cell::new(FramebufferTarget::DrawingBuffer),
            active_unit: Cell::new(0),
            used_units: Cell::new(1),
            used_bindings: Cell::new(0),
            textures: std::array::from_fn(|_| Default::default()),
            arrays: Default::default(),
            enabled_arrays: Cell::new(0),
            raster: RefCell::new(Raster::new((0, 0))),
            clear_values: Cell::default(),
            pack_alignment: Cell::new(4),
            unpack_buffer: Binding::default(),
            unpack_alignment: Cell::new(4),
            unpack_row_length: Cell::new(0),
            unpack_image_height: Cell::new(0),
        }
    }
}

impl Bound {
    #[inline(always)]
    pub fn buffer(&self, target: u32) -> &Binding {
        if target == glow::ARRAY_BUFFER {
            &self.array_buffer
        } else {
            &self.index_buffer
        }
    }
}

/// A vertex array that is kept for one of the user's.
pub(super) struct Kept {
    pub native: NativeVertexArray,
    pub enabled: Cell<u32>,
    pub indices: Option<Name>,
    /// Only an audit reads these, so they are kept out of the way of draws.
    pub arrays: Box<AttributeArrays>,
}

pub(super) struct VertexArrays {
    /// `None` on GL ES, which has one to start with.
    pub shared: Option<NativeVertexArray>,
    /// A name is one more than its key.
    pub kept: RefCell<Slab<Kept>>,
    /// `None` for the shared one.
    pub bound: Cell<Option<Name>>,
}

impl VertexArrays {
    pub fn new(shared: Option<NativeVertexArray>) -> Self {
        Self {
            shared,
            kept: RefCell::default(),
            bound: Cell::new(None),
        }
    }

    /// The kept one that is bound, if any is.
    #[inline]
    pub fn bound(&self) -> Option<Name> {
        self.bound.get()
    }
}

/// How one of WebGL's formats is stored.
#[derive(Clone, Copy)]
pub(super) struct NativeFormat {
    pub internal: u32,
    pub format: u32,
    pub ty: u32,
    /// Where each channel is sampled from.
    pub swizzle: [u32; 4],
}

/// Stores `value`, and says whether that changed anything.
#[inline]
pub(super) fn changes<T: Copy + PartialEq>(mirror: &Cell<T>, value: T) -> bool {
    let differs = mirror.get() != value;
    if differs {
        mirror.set(value);
    }
    differs
}
