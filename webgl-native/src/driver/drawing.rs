//! The state that draws use, and the draws themselves.

use glow::HasContext;
use webgl_api::driver::{AttributeFormat, ClearValues, Drawing, Name, Raster, TextureTarget};

use super::{gl_driver::GlDriver, mirror::changes, quirks::Quirk};

impl Drawing for GlDriver {
    fn set_raster(&self, raster: &Raster) {
        let gl = &self.functions;
        let mut raster = *raster;
        if !raster.switches.get(glow::BLEND)
            && raster.blend.has_dual_source()
            && self.has(Quirk::IdleDualSource)
        {
            raster.blend.factors = [glow::ONE; 4];
        }
        self.send_raster(gl, &self.bound.raster.replace(raster), &raster);
        self.guard_scissor();
    }

    #[inline]
    fn use_program(&self, program: Name) {
        self.bind_program(&self.functions, Some(program));
    }

    #[inline]
    fn bind_texture(&self, unit: u32, target: TextureTarget, texture: Option<Name>) {
        let texture = texture.or_else(|| self.black_texture(target));
        self.bind_unit(&self.functions, unit, target, texture);
    }

    #[inline]
    fn set_attribute_array(
        &self,
        index: u32,
        buffer: Name,
        format: AttributeFormat,
        offset: u32,
        divisor: u32,
    ) {
        let gl = &self.functions;
        let array = &self.bound.arrays[index as usize];
        if changes(&array.divisor, divisor) {
            // SAFETY: by *Legal* the attribute exists. The divisor leaves 0 only where instancing
            // is *Offered*, so the function is loaded.
            unsafe { gl.vertex_attrib_divisor(index, divisor) }
        }
        if changes(&array.pointer, Some((buffer, format, offset))) {
            self.bind_buffer(gl, glow::ARRAY_BUFFER, buffer);
            // SAFETY: by *Live* a buffer is now bound, so GL takes the offset for one and not for a
            // pointer. By *Legal* it accepts the format, and so keeps no older, longer one.
            unsafe {
                gl.vertex_attrib_pointer_f32(
                    index,
                    format.size.into(),
                    format.ty,
                    format.normalized,
                    format.stride.into(),
                    offset.cast_signed(),
                );
            }
        }
    }

    #[inline]
    fn set_attribute_value(&self, index: u32, [x, y, z, w]: [f32; 4]) {
        let gl = &self.functions;
        // SAFETY: by *Legal* the attribute exists, and the values are passed by copy.
        unsafe { gl.vertex_attrib_4_f32(index, x, y, z, w) }
    }

    #[inline]
    fn enable_attribute_arrays(&self, mask: u32) {
        let mut changed = self.bound.enabled_arrays.replace(mask) ^ mask;
        while changed != 0 {
            let (gl, index) = (&self.functions, changed.trailing_zeros());
            changed &= changed - 1;
            // SAFETY: by *Legal* the attribute exists. Nothing is read until a draw, and
            // *Fetchable* then gives each array that is on a buffer.
            unsafe {
                match mask >> index & 1 {
                    0 => gl.disable_vertex_attrib_array(index),
                    _ => gl.enable_vertex_attrib_array(index),
                }
            }
        }
    }

    fn clear(&self, mask: u32, values: &ClearValues) {
        let gl = &self.functions;
        // SAFETY: by *Legal* the mask names only planes, and by *Complete* they have storage.
        unsafe {
            if changes(&self.bound.clear_values, *values) {
                let [red, green, blue, alpha] = values.color;
                gl.clear_color(red, green, blue, alpha);
                gl.clear_depth(values.depth.into());
                gl.clear_stencil(values.stencil);
            }
            self.clearing_to(values.color, || gl.clear(mask));
        }
    }

    #[inline]
    fn draw_arrays(&self, mode: u32, first: u32, count: u32, instances: u32) {
        let gl = &self.functions;
        if first != 0 && self.has(Quirk::FirstInstance) && self.has_instanced_array() {
            return self.draw_from_vertex_zero(mode, first, count, instances);
        }
        let (first, count) = (first.cast_signed(), count.cast_signed());
        // SAFETY: by *Fetchable* each vertex and instance is inside its buffer, which GL does not
        // check. *Linked* and *Complete* give it a program and a target. There are several
        // instances only where that is *Offered*.
        unsafe {
            match instances {
                1 => gl.draw_arrays(mode, first, count),
                _ => gl.draw_arrays_instanced(mode, first, count, instances.cast_signed()),
            }
        }
    }

    #[inline]
    fn draw_elements(
        &self,
        mode: u32,
        count: u32,
        ty: u32,
        offset: u32,
        instances: u32,
        buffer: Name,
    ) {
        let gl = &self.functions;
        self.bind_buffer(gl, glow::ELEMENT_ARRAY_BUFFER, buffer);
        let (count, offset) = (count.cast_signed(), offset.cast_signed());
        // SAFETY: by *Live* an index buffer is now bound, so the offset is not taken for a pointer.
        // By *Fetchable* the indices are inside it, and what they name is inside the arrays, which
        // GL does not check. The rest is as for `draw_arrays`.
        unsafe {
            match instances {
                1 => gl.draw_elements(mode, count, ty, offset),
                _ => gl.draw_elements_instanced(mode, count, ty, offset, instances.cast_signed()),
            }
        }
    }
}
