//! The calls that change GL's bindings, and the mirror with them.

use glow::HasContext;
use webgl_api::driver::{
    BufferRange, FramebufferTarget, Framebuffers, Layout, Name, Queries, QueryKind, ResourceKind,
    TextureTarget,
};

use super::{
    gl_driver::GlDriver,
    mirror::{Binding, changes},
};

impl GlDriver {
    #[inline(always)]
    pub(super) fn bind_buffer(&self, gl: &glow::Context, target: u32, buffer: Name) {
        if changes(self.bound.buffer(target), Some(buffer)) {
            // SAFETY: *Live* makes this a buffer of ours, which GL binds to any target. So the
            // mirror stays true. Draws take their offsets into it.
            unsafe { gl.bind_buffer(target, Some(glow::NativeBuffer(buffer))) }
        }
    }

    pub(super) fn bind_range(&self, target: u32, index: u32, range: BufferRange) {
        let buffer = Some(glow::NativeBuffer(range.buffer));
        let [offset, length] = [range.offset, range.length].map(u32::cast_signed);
        // SAFETY: the buffer is *Live* and the index *Legal*, and the range is *Inside* and aligned.
        // So GL accepts it, and keeps no older, shorter one.
        unsafe {
            self.functions
                .bind_buffer_range(target, index, buffer, offset, length)
        }
    }

    #[inline]
    pub(super) fn bind_program(&self, gl: &glow::Context, program: Option<Name>) {
        if changes(&self.bound.program, program) {
            // SAFETY: by *Live* and *Linked* GL accepts the program, so no draw runs an earlier
            // one, which might read other arrays.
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
            // SAFETY: by *Legal* the unit exists, and by *Live* the texture has this target. So
            // both calls succeed, and uploads reach the texture that they were checked against.
            unsafe {
                if changes(&self.bound.active_unit, unit) {
                    (self.bound.used_units).update(|used| used.max(unit as usize + 1));
                    gl.active_texture(glow::TEXTURE0 + unit);
                }
                gl.bind_texture(target.gl_enum(), texture.map(glow::NativeTexture));
            }
        }
    }

    /// Binds a texture to the active unit while `edit` runs.
    #[inline(always)]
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
    #[inline]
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
            // SAFETY: the value is one that GL accepts, so it lays rows out as the layout does.
            unsafe { gl.pixel_store_i32(name, alignment.cast_signed()) }
        }
    }

    /// Makes the next upload read a buffer, or else the memory that it is given.
    #[inline]
    pub(super) fn unpack_from(&self, buffer: Option<Name>) {
        if changes(&self.bound.unpack_buffer, buffer) {
            let buffer = buffer.map(glow::NativeBuffer);
            // SAFETY: the mirror leaves `None` only for WebGL 2, so the target is *Offered*. The
            // buffer is *Live*, so GL binds it, and takes no offset for a pointer.
            unsafe { (self.functions).bind_buffer(glow::PIXEL_UNPACK_BUFFER, buffer) }
        }
    }

    /// Makes GL read pixels as they lie in `layout`. It never skips any, since they start at once.
    #[inline(always)]
    pub(super) fn unpack_as(&self, gl: &glow::Context, layout: Layout) {
        self.align(gl, glow::UNPACK_ALIGNMENT, layout.alignment);
        let gap = |step: u32, side: u32| if step == side { 0 } else { step };
        for (name, mirror, value) in [
            (
                glow::UNPACK_ROW_LENGTH,
                &self.bound.unpack_row_length,
                gap(layout.row_pixels, layout.size.width),
            ),
            (
                glow::UNPACK_IMAGE_HEIGHT,
                &self.bound.unpack_image_height,
                gap(layout.layer_rows, layout.size.height),
            ),
        ] {
            if changes(mirror, value) {
                // SAFETY: only WebGL 2 has gaps, so the name is *Offered*, and by *Legal* the value
                // is not negative. So GL takes it.
                unsafe { gl.pixel_store_i32(name, value.cast_signed()) }
            }
        }
    }

    /// Binds a buffer to a target that the mirror leaves empty, while `work` runs.
    pub(super) fn with_buffer<T>(&self, target: u32, buffer: Name, work: impl FnOnce() -> T) -> T {
        // SAFETY: only WebGL 2 leads here, so the target is *Offered*, and the buffer is *Live*.
        let bind = |buffer: Option<Name>| unsafe {
            self.functions
                .bind_buffer(target, buffer.map(glow::NativeBuffer))
        };
        bind(Some(buffer));
        let result = work();
        bind(None);
        result
    }

    /// Takes an object that is about to be deleted out of every binding, since GL reuses names.
    pub(super) fn forget(&self, kind: ResourceKind, name: Name) {
        let (gl, bound) = (&self.functions, &self.bound);
        let clear = |binding: &Binding| {
            if binding.get() == Some(name) {
                binding.set(None);
            }
        };
        match kind {
            ResourceKind::Buffer => {
                clear(&bound.array_buffer);
                clear(&bound.index_buffer);
                clear(&bound.unpack_buffer);
                for range in &bound.uniform_buffers[..bound.used_bindings.get()] {
                    range.set(range.get().filter(|it| it.buffer != name));
                }
                // An array may stay on, since by *Fetchable* it has another buffer before a draw.
                for array in &bound.arrays {
                    if array.pointer.get().is_some_and(|it| it.0 == name) {
                        array.pointer.set(None);
                    }
                }
            }
            ResourceKind::Texture => {
                self.settle_work();
                bound.textures[..bound.used_units.get()]
                    .as_flattened()
                    .iter()
                    .for_each(clear);
            }
            ResourceKind::Program => {
                self.linking.borrow_mut().remove(&name);
                self.numbering_programs.borrow_mut().remove(&name);
                if bound.program.get() == Some(name) {
                    self.bind_program(gl, None);
                }
            }
            ResourceKind::Framebuffer
                if bound.framebuffer.get() == FramebufferTarget::Object(name) =>
            {
                self.bind_framebuffer(FramebufferTarget::DrawingBuffer);
            }
            ResourceKind::Query => {
                self.passed_earlier.borrow_mut().remove(&name);
                for kind in [QueryKind::Time, QueryKind::Samples] {
                    if bound.queries[kind as usize].get() == Some(name) {
                        self.set_query(kind, None);
                    }
                }
            }
            ResourceKind::Sampler => bound.samplers.iter().for_each(clear),
            _ => {}
        }
    }
}
