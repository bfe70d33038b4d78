//! A mirror of GL's bindings, and the calls that change them.

use std::cell::{Cell, RefCell};

use glow::HasContext;
use webgl_api::driver::{
    AttributeFormat, ClearValues, Drawing, FramebufferTarget, Framebuffers, Limits, Name, Raster,
    ResourceKind, TextureTarget, Timers,
};

use super::gl_driver::GlDriver;

type Binding = Cell<Option<Name>>;

/// The array of one attribute.
#[derive(Default)]
pub(super) struct Array {
    /// The buffer, the format and the offset; `None` if unknown.
    pub pointer: Cell<Option<(Name, AttributeFormat, u32)>>,
    pub divisor: Cell<u32>,
}

/// What GL has now, with what most draws read first. The default is a new context's state.
#[repr(C)]
pub(super) struct Bound {
    pub array_buffer: Binding,
    pub index_buffer: Binding,
    pub program: Binding,
    pub active_unit: Cell<u32>,
    pub enabled_arrays: Cell<u32>,
    pub arrays: [Array; Limits::ATTRIBUTES],
    /// By unit, then by target.
    pub textures: [[Binding; 2]; Limits::TEXTURE_UNITS],
    /// The query that is running.
    pub timer: Binding,
    pub framebuffer: Cell<FramebufferTarget>,
    pub raster: RefCell<Raster>,
    pub clear_values: Cell<ClearValues>,
    pub pack_alignment: Cell<u32>,
    pub unpack_alignment: Cell<u32>,
}

impl Default for Bound {
    fn default() -> Self {
        Self {
            array_buffer: Binding::default(),
            index_buffer: Binding::default(),
            program: Binding::default(),
            timer: Binding::default(),
            framebuffer: Cell::new(FramebufferTarget::DrawingBuffer),
            active_unit: Cell::new(0),
            textures: std::array::from_fn(|_| Default::default()),
            arrays: Default::default(),
            enabled_arrays: Cell::new(0),
            raster: RefCell::new(Raster::new((0, 0))),
            clear_values: Cell::default(),
            pack_alignment: Cell::new(4),
            unpack_alignment: Cell::new(4),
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

/// Stores `value`, and says whether that changed anything.
#[inline]
pub(super) fn changes<T: Copy + PartialEq>(mirror: &Cell<T>, value: T) -> bool {
    let differs = mirror.get() != value;
    if differs {
        mirror.set(value);
    }
    differs
}

impl GlDriver {
    #[inline(always)]
    pub(super) fn bind_buffer(&self, gl: &glow::Context, target: u32, buffer: Name) {
        if changes(self.bound.buffer(target), Some(buffer)) {
            // SAFETY: current and validated.
            unsafe { gl.bind_buffer(target, Some(glow::NativeBuffer(buffer))) }
        }
    }

    #[inline]
    pub(super) fn bind_program(&self, gl: &glow::Context, program: Option<Name>) {
        if changes(&self.bound.program, program) {
            // SAFETY: current and validated.
            unsafe { gl.use_program(program.map(glow::NativeProgram)) }
        }
    }

    #[inline]
    pub(super) fn bind_unit(
        &self,
        gl: &glow::Context,
        unit: u32,
        target: TextureTarget,
        texture: Option<Name>,
    ) {
        if changes(
            &self.bound.textures[unit as usize][target as usize],
            texture,
        ) {
            // SAFETY: current and validated.
            unsafe {
                if changes(&self.bound.active_unit, unit) {
                    gl.active_texture(glow::TEXTURE0 + unit);
                }
                gl.bind_texture(target.gl_enum(), texture.map(glow::NativeTexture));
            }
        }
    }

    /// Binds a texture to the active unit while `edit` runs.
    pub(super) fn editing<T>(
        &self,
        gl: &glow::Context,
        texture: Name,
        target: TextureTarget,
        edit: impl FnOnce() -> T,
    ) -> T {
        let unit = self.bound.active_unit.get();
        let before = self.bound.textures[unit as usize][target as usize].get();
        self.bind_unit(gl, unit, target, Some(texture));
        let result = edit();
        self.bind_unit(gl, unit, target, before);
        result
    }

    /// Sets `PACK_ALIGNMENT` or `UNPACK_ALIGNMENT`.
    pub(super) fn align(&self, gl: &glow::Context, name: u32, alignment: u32) {
        // Any other value would leave GL with the old one, and so with longer rows.
        assert!(
            matches!(alignment, 1 | 2 | 4 | 8),
            "layouts are aligned to 1, 2, 4 or 8 bytes"
        );
        let mirror = if name == glow::PACK_ALIGNMENT {
            &self.bound.pack_alignment
        } else {
            &self.bound.unpack_alignment
        };
        if changes(mirror, alignment) {
            // SAFETY: current.
            unsafe { gl.pixel_store_i32(name, alignment.cast_signed()) }
        }
    }

    /// Takes an object that is about to be deleted out of every binding, since GL reuses names.
    pub(super) fn forget(&self, kind: ResourceKind, name: Name) {
        let (gl, bound) = (&self.functions, &self.bound);
        let clear = |binding: &Binding| binding.set(binding.get().filter(|&bound| bound != name));
        match kind {
            ResourceKind::Buffer => {
                clear(&bound.array_buffer);
                clear(&bound.index_buffer);
                for (index, array) in bound.arrays.iter().enumerate() {
                    if array
                        .pointer
                        .get()
                        .is_some_and(|(buffer, ..)| buffer == name)
                    {
                        array.pointer.set(None);
                        // Without its buffer, GL would take the array's offset for a pointer.
                        self.enable_attribute_arrays(bound.enabled_arrays.get() & !(1 << index));
                    }
                }
            }
            ResourceKind::Texture => bound.textures.as_flattened().iter().for_each(clear),
            ResourceKind::Program => {
                self.linking.borrow_mut().remove(&name);
                if bound.program.get() == Some(name) {
                    self.bind_program(gl, None);
                }
            }
            ResourceKind::Framebuffer
                if bound.framebuffer.get() == FramebufferTarget::Object(name) =>
            {
                self.bind_framebuffer(FramebufferTarget::DrawingBuffer);
            }
            ResourceKind::Query if bound.timer.get() == Some(name) => self.set_timer(None),
            _ => {}
        }
    }
}
