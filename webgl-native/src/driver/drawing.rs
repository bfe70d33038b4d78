//! The state that draws use, and the draws themselves.

use glow::HasContext;
use webgl_api::driver::{
    AttributeArrays, AttributeFormat, BasedDraw, BufferClear, BufferRange, ClearValues,
    ColorOutput, Drawing, Name, Numbers, Raster, Sampled, TextureTarget, Vector,
};

use super::{gl_driver::GlDriver, mirror::changes, quirks::Quirk};

impl Drawing for GlDriver {
    fn set_raster(&self, raster: &Raster) {
        let gl = &self.functions;
        let is_idle = |output: &ColorOutput| !output.blends && output.has_dual_source();
        let has_idle = match &raster.indexed {
            Some(outputs) => outputs.iter().any(is_idle),
            None => is_idle(&raster.output(0)),
        };
        let send = |raster: &Raster| {
            self.send_raster(gl, &self.bound.raster.borrow(), raster);
            *self.bound.raster.borrow_mut() = *raster;
        };
        if has_idle && self.has(Quirk::IdleDualSource) {
            let mut raster = *raster;
            raster.edit_outputs(|_, output| {
                if is_idle(output) {
                    output.factors = [glow::ONE as u16; 4];
                }
            });
            send(&raster);
        } else {
            send(raster);
        }
        self.guard_scissor();
    }

    #[inline]
    fn use_program(&self, program: Name) {
        self.bind_program(&self.functions, Some(program));
    }

    #[inline]
    fn bind_texture(&self, unit: u32, target: TextureTarget, texture: Name) {
        self.bind_unit(&self.functions, unit, target, Some(texture));
    }

    fn bind_black(&self, unit: u32, target: TextureTarget, sampled: Sampled) {
        self.bind_unit(
            &self.functions,
            unit,
            target,
            self.black_texture(target, sampled),
        );
    }

    #[inline]
    fn bind_sampler(&self, unit: u32, sampler: Option<Name>) {
        if changes(&self.bound.samplers[unit as usize], sampler) {
            // SAFETY: the mirror leaves `None` only for WebGL 2, so the function is *Offered*. The
            // unit is *Legal*, and the sampler *Live*.
            unsafe {
                self.functions
                    .bind_sampler(unit, sampler.map(glow::NativeSampler))
            }
        }
    }

    #[inline]
    fn bind_uniform_buffer(&self, binding: u32, range: BufferRange) {
        if changes(&self.bound.uniform_buffers[binding as usize], Some(range)) {
            (self.bound.used_bindings).update(|used| used.max(binding as usize + 1));
            self.bind_range(glow::UNIFORM_BUFFER, binding, range);
        }
    }

    fn begin_capture(&self, mode: u32, ranges: &[BufferRange]) {
        for (index, &range) in (0..).zip(ranges) {
            self.announce_capture(range.buffer);
            self.bind_range(glow::TRANSFORM_FEEDBACK_BUFFER, index, range);
        }
        self.bound.captured_buffers.set(ranges.len() as u32);
        // SAFETY: the program in use has a range for each of its buffers, as the method promises,
        // and GL writes only inside those.
        unsafe { self.functions.begin_transform_feedback(mode) }
    }

    fn end_capture(&self) {
        let gl = &self.functions;
        // SAFETY: it follows `begin_capture`. With nothing left bound, the buffers are free to be
        // read by the next draw.
        unsafe {
            gl.end_transform_feedback();
            for index in 0..self.bound.captured_buffers.take() {
                gl.bind_buffer_base(glow::TRANSFORM_FEEDBACK_BUFFER, index, None);
            }
        }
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
        let array = &self.bound.arrays[index as usize];
        self.switch_vertex_array(None);
        if changes(&array.divisor, divisor) {
            self.send_divisor(index, divisor);
        }
        if changes(&array.pointer, Some((buffer, format, offset))) {
            self.send_pointer(index, buffer, format, offset);
        }
    }

    #[inline]
    fn set_attribute_value(&self, index: u32, Vector { numbers, words }: Vector) {
        let gl = &self.functions;
        // SAFETY: by *Legal* the attribute exists, and the values are passed by copy. Integers come
        // only where they are *Offered*.
        unsafe {
            match (
                numbers,
                words,
                words.map(u32::cast_signed),
                words.map(f32::from_bits),
            ) {
                (Numbers::Uint, [x, y, z, w], ..) => gl.vertex_attrib_4_u32(index, x, y, z, w),
                (Numbers::Int, _, [x, y, z, w], _) => gl.vertex_attrib_4_i32(index, x, y, z, w),
                (Numbers::Float, .., [x, y, z, w]) => gl.vertex_attrib_4_f32(index, x, y, z, w),
            }
        }
    }

    #[inline]
    fn enable_attribute_arrays(&self, mask: u32) {
        self.switch_vertex_array(None);
        self.send_enabled(&self.bound.enabled_arrays, mask);
    }

    fn define_vertex_array(&self, name: Name, arrays: &AttributeArrays, indices: Option<Name>) {
        self.fill_vertex_array(name, arrays, indices);
    }

    #[inline]
    fn use_vertex_array(&self, name: Name, mask: u32) {
        self.use_kept(name, mask);
    }

    fn clear(&self, mask: u32, values: &ClearValues) {
        let gl = &self.functions;
        // SAFETY: by *Legal* the mask names only planes, and by *Complete* they have storage.
        unsafe {
            let old = self.bound.clear_values.replace(*values);
            if old.color != values.color {
                let [red, green, blue, alpha] = values.color;
                gl.clear_color(red, green, blue, alpha);
            }
            if old.depth != values.depth {
                gl.clear_depth(values.depth.into());
            }
            if old.stencil != values.stencil {
                gl.clear_stencil(values.stencil);
            }
            self.clearing_to(values.color, || gl.clear(mask));
        }
    }

    fn clear_buffer(&self, clear: BufferClear) {
        let gl = &self.functions;
        // SAFETY: GL reads four values of a colour, and one of depth or stencil, which is what each
        // slice has. The draw buffer is *Legal*, and the target *Complete*.
        unsafe {
            match clear {
                BufferClear::Color(index, Vector { numbers, words }) => match numbers {
                    Numbers::Float => {
                        let color = words.map(f32::from_bits);
                        self.clearing_to(color, || {
                            gl.clear_buffer_f32_slice(glow::COLOR, index, &color)
                        });
                    }
                    Numbers::Int => {
                        gl.clear_buffer_i32_slice(glow::COLOR, index, &words.map(u32::cast_signed))
                    }
                    Numbers::Uint => gl.clear_buffer_u32_slice(glow::COLOR, index, &words),
                },
                BufferClear::DepthStencil(depth, stencil) => match (depth, stencil) {
                    (Some(depth), Some(stencil)) => {
                        gl.clear_buffer_depth_stencil(glow::DEPTH_STENCIL, 0, depth, stencil)
                    }
                    (Some(depth), None) => gl.clear_buffer_f32_slice(glow::DEPTH, 0, &[depth]),
                    (None, Some(stencil)) => {
                        gl.clear_buffer_i32_slice(glow::STENCIL, 0, &[stencil])
                    }
                    (None, None) => {}
                },
            }
        }
    }

    fn draw_from_base(&self, draw: BasedDraw) {
        let BasedDraw {
            mode,
            base_vertex,
            base_instance,
            ..
        } = draw;
        let (gl, count, instances) = (
            &self.functions,
            draw.count.cast_signed(),
            draw.instances.cast_signed(),
        );
        self.restart_for(draw.indices.map(|(_, ty, _)| ty));
        // SAFETY: as for the other two draws, since *Fetchable* takes the bases into account. The
        // functions are *Offered*.
        unsafe {
            match draw.indices {
                None => gl.draw_arrays_instanced_base_instance(
                    mode,
                    base_vertex,
                    count,
                    instances,
                    base_instance,
                ),
                Some((buffer, ty, offset)) => {
                    self.bind_indices(buffer);
                    gl.draw_elements_instanced_base_vertex_base_instance(
                        mode,
                        count,
                        ty,
                        offset.cast_signed(),
                        instances,
                        base_vertex,
                        base_instance,
                    );
                }
            }
        }
    }

    #[inline]
    fn draw_arrays(&self, mode: u32, first: u32, count: u32, instances: u32) {
        let gl = &self.functions;
        if first != 0 && self.has(Quirk::FirstInstance) && self.has_instanced_array() {
            return self.draw_from_vertex_zero(mode, first, count, instances);
        }
        self.restart_for(None);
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
        self.bind_indices(buffer);
        self.restart_for(Some(ty));
        let (count, offset) = (count.cast_signed(), offset.cast_signed());
        // SAFETY: by *Live* an index buffer is now bound, so the offset is not taken for a pointer.
        // By *Fetchable* the indices are inside it, and what they name is inside the arrays, which
        // GL does not check. In WebGL 2 that leaves out the largest index: `watch_for_restarts` has
        // seen any such written, so `restart_for` has made GL skip it. The rest is as for
        // `draw_arrays`.
        unsafe {
            match instances {
                1 => gl.draw_elements(mode, count, ty, offset),
                _ => gl.draw_elements_instanced(mode, count, ty, offset, instances.cast_signed()),
            }
        }
    }
}
