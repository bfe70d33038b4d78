//! Everything that a live context remembers. Queries are answered from here, never by the driver.

use std::{collections::VecDeque, rc::Rc};

use super::{draw_cache::DrawCache, drawing_buffer::DrawingBuffer, safe_indices::SafeIndices};
use crate::{
    ColorSpace, ContextAttributes, GLenum,
    diagnostics::{Result, Warning},
    driver::{ClearValues, Driver, Failure, Limits, Raster},
    extensions::{ExtensionId, ExtensionSet, Timers},
    gl,
    objects::{
        Buffer, Executable, Framebuffer, Held, Identity, Object, Program, Renderbuffer, Resource,
        Slot, Texture, VertexArray,
    },
};

bitflags::bitflags! {
    /// The parts of draw validation that must be redone, and sent to the driver again.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Dirty: u8 {
        /// Set by: binding, attaching or redefining an attached image; choosing draw buffers;
        /// resizing, compositing or copying the canvas.
        const TARGET = 1;
        /// Set by: any fixed-function setting; a new target.
        const RASTER = 2;
        /// How fragments reach the target. Set by: new raster state; another executable.
        const OUTPUT = 4;
        /// Set by: another executable or vertex array; any change to an attribute; a buffer's
        /// change of size.
        const VERTICES = 8;
        /// Set by: another executable; a sampler's unit; binding a texture or changing its levels
        /// or sampling; a new target, for feedback loops.
        const TEXTURES = 16;
    }
}

/// The settings of `pixel_storei`.
#[derive(Clone, Copy)]
pub(crate) struct PixelStore {
    pub pack_alignment: u32,
    pub unpack_alignment: u32,
    pub flip_y: bool,
    pub premultiply_alpha: bool,
    pub colorspace_conversion: GLenum,
    pub color_space: ColorSpace,
}

/// The fields are laid out as written, with those that most calls use in the first cache lines.
#[repr(C)]
pub(crate) struct State {
    /// First, so that it is dropped first: it then frees everything at once.
    pub driver: Rc<dyn Driver>,
    pub identity: Identity,
    pub dirty: Dirty,
    pub safe_indices: SafeIndices,
    /// To be logged when the current call returns.
    pub warnings: VecDeque<Warning>,
    pub framebuffer: Slot<Framebuffer>,
    pub program: Option<Held<Program>>,
    /// What `program` last linked to; `None` too if that link failed.
    pub executable: Option<Rc<Executable>>,
    pub array_buffer: Slot<Buffer>,
    pub vertex_array: Rc<Object<VertexArray>>,
    pub drawing_buffer: DrawingBuffer,
    pub cache: DrawCache,
    pub raster: Raster,
    pub limits: Limits,
    pub active_unit: usize,
    /// By unit, then by target.
    pub textures: [[Slot<Texture>; 2]; Limits::TEXTURE_UNITS],

    pub attributes: ContextAttributes,
    pub extensions: ExtensionSet,
    pub clear_values: ClearValues,
    pub pixel_store: PixelStore,
    pub mipmap_hint: GLenum,
    pub derivative_hint: GLenum,
    /// What each attribute is while it is not an array; `None` until it is set.
    pub attribute_values: [Option<[f32; 4]>; Limits::ATTRIBUTES],
    pub default_vertex_array: Rc<Object<VertexArray>>,
    pub renderbuffer: Slot<Renderbuffer>,
    pub timers: Timers,
    /// Advances when an attached image is redefined, which makes every framebuffer check again.
    pub storage_epoch: u64,
}

impl State {
    pub fn new(
        driver: Rc<dyn Driver>,
        requested: ContextAttributes,
        size: (u32, u32),
    ) -> std::result::Result<Self, Failure> {
        let capabilities = driver.capabilities();
        let attributes = ContextAttributes {
            desynchronized: false,
            ..requested
        };
        let identity = Identity::new();
        let vertex_array = Object::new(identity, Resource::default(), VertexArray::default());
        let mut state = Self {
            identity,
            limits: capabilities.limits,
            attributes,
            extensions: ExtensionSet::default(),
            drawing_buffer: DrawingBuffer::new(&attributes),
            raster: Raster::new(size),
            clear_values: ClearValues::default(),
            pixel_store: PixelStore {
                pack_alignment: 4,
                unpack_alignment: 4,
                flip_y: false,
                premultiply_alpha: false,
                colorspace_conversion: gl::BROWSER_DEFAULT_WEBGL,
                color_space: ColorSpace::Srgb,
            },
            mipmap_hint: gl::DONT_CARE,
            derivative_hint: gl::DONT_CARE,
            attribute_values: [None; Limits::ATTRIBUTES],
            array_buffer: None,
            default_vertex_array: Rc::clone(&vertex_array),
            vertex_array,
            framebuffer: None,
            renderbuffer: None,
            program: None,
            executable: None,
            active_unit: 0,
            textures: [const { [None, None] }; Limits::TEXTURE_UNITS],
            timers: Timers::default(),
            dirty: Dirty::all(),
            cache: DrawCache::default(),
            safe_indices: SafeIndices::default(),
            storage_epoch: 0,
            warnings: VecDeque::new(),
            driver,
        };
        state.resize(size)?;
        state.raster = Raster::new(state.drawing_buffer.size);
        Ok(state)
    }

    /// Checks that the extension that adds this constant is enabled.
    pub fn require(&self, extension: ExtensionId, argument: &'static str, value: GLenum) -> Result {
        self.extensions.require(extension, argument, value)
    }

    /// Changes one field of the fixed-function state.
    #[inline]
    pub fn set_raster<T: PartialEq>(
        &mut self,
        field: impl FnOnce(&mut Raster) -> &mut T,
        value: T,
    ) -> Result {
        let field = field(&mut self.raster);
        if *field != value {
            *field = value;
            self.dirty |= Dirty::RASTER;
        }
        Ok(())
    }

    /// Notes that an image of this texture or renderbuffer has a new size or format.
    pub fn note_redefined(&mut self, is_attached: bool) {
        self.dirty |= Dirty::TEXTURES;
        if is_attached {
            self.storage_epoch += 1;
            self.dirty |= Dirty::TARGET;
        }
    }
}

/// Limits a `GLclampf` to 0..=1, taking NaN as 0.
pub(crate) fn clamp_unit(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}
