//! Compares the mirror of GL's state with GL's own answers.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    iter::zip,
};

use glow::HasContext;
use webgl_api::{
    driver::{AttributeArray, Audit, Name, Raster, Switches},
    extensions::ExtensionId,
    gl::{self, Named},
};

use super::{gl_driver::GlDriver, mirror::Restart, raster::corners};

struct Comparison<'a> {
    gl: &'a glow::Context,
    differences: Vec<String>,
    hasher: DefaultHasher,
}

impl Comparison<'_> {
    fn note(&mut self, name: u32, actual: &[i32], expected: &[i32]) {
        if actual != expected {
            self.differences.push(format!(
                "GL's {} is {actual:?}, not {expected:?}",
                Named(name)
            ));
        }
    }

    /// Compares state that no draw depends on.
    fn incidental(&mut self, name: u32, expected: &[i32]) {
        let mut actual = [0; 4];
        // SAFETY: there is room for four values, and no name asked for here has more.
        unsafe { self.gl.get_parameter_i32_slice(name, &mut actual) };
        self.note(name, &actual[..expected.len()], expected);
    }

    fn integers(&mut self, name: u32, expected: &[i32]) {
        self.incidental(name, expected);
        expected.hash(&mut self.hasher);
    }

    fn enums(&mut self, pairs: impl IntoIterator<Item = (u32, u32)>) {
        pairs
            .into_iter()
            .for_each(|(name, value)| self.integers(name, &[value.cast_signed()]));
    }

    /// Compares the values that some names have at an index, which they must all have.
    fn indexed(&mut self, index: u32, pairs: impl IntoIterator<Item = (u32, u32)>) {
        for (name, value) in pairs {
            // SAFETY: each name that is asked for here has one value, and GL at worst refuses.
            let actual = unsafe { self.gl.get_parameter_indexed_i32(name, index) };
            self.note(name, &[actual], &[value.cast_signed()]);
        }
    }

    fn raster(&mut self, raster: &Raster) {
        let (blend, [front, back]) = (raster.blend, raster.stencil);
        // The rest come from WebGL 2 and from extensions, which a driver may lack.
        self.enums(
            Switches::ALL[..9]
                .iter()
                .map(|&name| (name, raster.switches.get(name).into())),
        );
        self.enums(
            [gl::BLEND_EQUATION_RGB, gl::BLEND_EQUATION_ALPHA]
                .into_iter()
                .zip(blend.equations),
        );
        self.enums(
            [
                gl::BLEND_SRC_RGB,
                gl::BLEND_DST_RGB,
                gl::BLEND_SRC_ALPHA,
                gl::BLEND_DST_ALPHA,
            ]
            .into_iter()
            .zip(blend.factors),
        );
        self.enums(
            [
                gl::STENCIL_FAIL,
                gl::STENCIL_PASS_DEPTH_FAIL,
                gl::STENCIL_PASS_DEPTH_PASS,
            ]
            .into_iter()
            .zip(front.operations),
        );
        self.enums((gl::STENCIL_BACK_FAIL..).zip(back.operations));
        self.enums([
            (gl::CULL_FACE_MODE, raster.cull_face),
            (gl::DEPTH_FUNC, raster.depth_func),
            (gl::DEPTH_WRITEMASK, raster.depth_mask.into()),
            (gl::FRONT_FACE, raster.front_face),
            (gl::SAMPLE_COVERAGE_INVERT, raster.sample_coverage.1.into()),
            (gl::STENCIL_FUNC, front.func),
            (gl::STENCIL_BACK_FUNC, back.func),
        ]);
        self.integers(gl::COLOR_WRITEMASK, &raster.color_mask.map(i32::from));
        self.integers(gl::SCISSOR_BOX, &corners(raster.scissor));
        // GL may clamp a viewport's corner to a range of its own.
        if corners(raster.viewport)
            .iter()
            .all(|value| value.unsigned_abs() < 4096)
        {
            self.integers(gl::VIEWPORT, &corners(raster.viewport));
        }
        format!("{raster:?}").hash(&mut self.hasher);
    }
}

fn number(name: Option<Name>) -> i32 {
    name.map_or(0, |name| name.get().cast_signed())
}

impl GlDriver {
    pub fn audit(&self) -> Audit {
        let (gl, bound) = (&self.functions, &self.bound);
        let mut comparison = Comparison {
            gl,
            differences: Vec::new(),
            hasher: DefaultHasher::new(),
        };
        comparison.raster(&bound.raster.borrow());
        comparison.integers(gl::CURRENT_PROGRAM, &[number(bound.program.get())]);
        comparison.integers(
            gl::FRAMEBUFFER_BINDING,
            &[number(Some(self.bound_framebuffer()))],
        );
        comparison.incidental(
            gl::ARRAY_BUFFER_BINDING,
            &[number(bound.array_buffer.get())],
        );
        comparison.incidental(
            gl::PACK_ALIGNMENT,
            &[bound.pack_alignment.get().cast_signed()],
        );
        comparison.incidental(
            gl::UNPACK_ALIGNMENT,
            &[bound.unpack_alignment.get().cast_signed()],
        );
        comparison.incidental(
            gl::ACTIVE_TEXTURE,
            &[(gl::TEXTURE0 + bound.active_unit.get()).cast_signed()],
        );
        self.compare_textures(&mut comparison);
        if self.is_webgl2.get() {
            self.compare_webgl2(&mut comparison);
        }
        self.compare_vertex_arrays(&mut comparison);
        Audit {
            draw_state: comparison.hasher.finish(),
            differences: comparison.differences,
        }
    }

    fn compare_webgl2(&self, comparison: &mut Comparison<'_>) {
        let bound = &self.bound;
        let discards = bound.raster.borrow().switches.get(gl::RASTERIZER_DISCARD);
        comparison.integers(gl::RASTERIZER_DISCARD, &[discards.into()]);
        self.compare_outputs(comparison);
        let restarts = matches!(bound.restart.get(), Restart::Fixed | Restart::At(_));
        comparison.incidental(self.restart_switch().0, &[restarts.into()]);
        // GL clamps the largest index to what an `i32` holds.
        if let Restart::At(index @ ..=0xFFFF) = bound.restart.get() {
            comparison.incidental(glow::PRIMITIVE_RESTART_INDEX, &[index.cast_signed()]);
        }
        comparison.integers(
            gl::READ_FRAMEBUFFER_BINDING,
            &[number(Some(self.bound_framebuffer()))],
        );
        comparison.incidental(
            gl::PIXEL_UNPACK_BUFFER_BINDING,
            &[number(bound.unpack_buffer.get())],
        );
        comparison.incidental(
            gl::UNPACK_ROW_LENGTH,
            &[bound.unpack_row_length.get().cast_signed()],
        );
        comparison.incidental(
            gl::UNPACK_IMAGE_HEIGHT,
            &[bound.unpack_image_height.get().cast_signed()],
        );
        for name in [
            gl::PIXEL_PACK_BUFFER_BINDING,
            gl::TRANSFORM_FEEDBACK_BUFFER_BINDING,
            gl::COPY_READ_BUFFER_BINDING,
            gl::COPY_WRITE_BUFFER_BINDING,
            gl::PACK_ROW_LENGTH,
            gl::PACK_SKIP_PIXELS,
            gl::PACK_SKIP_ROWS,
            gl::UNPACK_SKIP_PIXELS,
            gl::UNPACK_SKIP_ROWS,
            gl::UNPACK_SKIP_IMAGES,
        ] {
            comparison.incidental(name, &[0]);
        }
        let limits = self.capabilities.webgl2.unwrap_or_default();
        for index in 0..limits.max_transform_feedback_separate_attribs {
            comparison.indexed(index, [(gl::TRANSFORM_FEEDBACK_BUFFER_BINDING, 0)]);
        }
        let ranges = (0..)
            .zip(&bound.uniform_buffers)
            .filter_map(|(index, it)| Some((index, it.get()?)));
        for (index, range) in ranges {
            let names = [
                gl::UNIFORM_BUFFER_BINDING,
                gl::UNIFORM_BUFFER_START,
                gl::UNIFORM_BUFFER_SIZE,
            ];
            comparison.indexed(
                index,
                zip(names, [range.buffer.get(), range.offset, range.length]),
            );
            (index, range).hash(&mut comparison.hasher);
        }
    }

    /// Compares the blending of each draw buffer, and the planes that clip.
    fn compare_outputs(&self, comparison: &mut Comparison<'_>) {
        let raster = self.bound.raster.borrow();
        let planes = self
            .capabilities
            .webgl2
            .map_or(0, |it| it.max_clip_distances);
        for name in (gl::CLIP_DISTANCE0_WEBGL..).take(planes as usize) {
            // SAFETY: the driver has this many planes.
            let is_on = unsafe { comparison.gl.is_enabled(name) };
            comparison.note(name, &[is_on.into()], &[raster.switches.get(name).into()]);
        }
        if !self.offers(ExtensionId::OesDrawBuffersIndexed) {
            return;
        }
        for index in 0..self.capabilities.limits.max_draw_buffers {
            let output = raster.output(index as usize);
            let names = [
                gl::BLEND_EQUATION_RGB,
                gl::BLEND_EQUATION_ALPHA,
                gl::BLEND_SRC_RGB,
                gl::BLEND_DST_RGB,
                gl::BLEND_SRC_ALPHA,
                gl::BLEND_DST_ALPHA,
            ];
            let values = output.equations.into_iter().chain(output.factors);
            comparison.indexed(index, zip(names, values.map(u32::from)));
            comparison.indexed(index, [(gl::BLEND, output.blends.into())]);
        }
    }

    fn compare_textures(&self, comparison: &mut Comparison<'_>) {
        // SAFETY: the unit is below the driver's limit, and the mirror's is made active again.
        let activate = |gl: &glow::Context, unit| unsafe { gl.active_texture(gl::TEXTURE0 + unit) };
        for (unit, textures) in
            (0..self.capabilities.limits.max_combined_texture_image_units).zip(&self.bound.textures)
        {
            activate(comparison.gl, unit);
            let names = [
                gl::TEXTURE_BINDING_2D,
                gl::TEXTURE_BINDING_CUBE_MAP,
                gl::TEXTURE_BINDING_3D,
                gl::TEXTURE_BINDING_2D_ARRAY,
                gl::SAMPLER_BINDING,
            ];
            let known = if self.is_webgl2.get() { names.len() } else { 2 };
            let bindings = textures.iter().chain([&self.bound.samplers[unit as usize]]);
            for (&name, binding) in names[..known].iter().zip(bindings) {
                comparison.integers(name, &[number(binding.get())]);
            }
        }
        activate(comparison.gl, self.bound.active_unit.get());
    }

    /// Compares the vertex array that is bound, and the shared one. Only the first is hashed.
    fn compare_vertex_arrays(&self, comparison: &mut Comparison<'_>) {
        let (bound, kept) = (&self.bound, self.vertex_arrays.bound());
        if self.capabilities.has_vertex_arrays {
            let native = self.native_vertex_array(kept).map(|it| it.0);
            comparison.incidental(gl::VERTEX_ARRAY_BINDING, &[number(native)]);
        }
        let hash_before = comparison.hasher.clone();
        self.in_shared_array(|| {
            let array = |index: u32| {
                let array = &bound.arrays[index as usize];
                let ((buffer, format, offset), divisor) =
                    (array.pointer.get()?, array.divisor.get());
                Some(AttributeArray {
                    buffer,
                    format,
                    offset,
                    divisor,
                })
            };
            let (enabled, indices) = (bound.enabled_arrays.get(), bound.index_buffer.get());
            self.compare_attributes(comparison, enabled, indices, array);
        });
        if let Some(name) = kept {
            comparison.hasher = hash_before;
            self.with_kept(name, |kept| {
                let array = |index: u32| kept.arrays[index as usize];
                self.compare_attributes(comparison, kept.enabled.get(), kept.indices, array);
            });
        }
    }

    fn compare_attributes(
        &self,
        comparison: &mut Comparison<'_>,
        enabled: u32,
        indices: Option<Name>,
        array: impl Fn(u32) -> Option<AttributeArray>,
    ) {
        comparison.incidental(gl::ELEMENT_ARRAY_BUFFER_BINDING, &[number(indices)]);
        let instanced = self
            .capabilities
            .extensions
            .contains(ExtensionId::AngleInstancedArrays);
        for index in 0..self.capabilities.limits.max_vertex_attribs {
            let enabled = enabled >> index & 1;
            let mut expected = vec![(gl::VERTEX_ATTRIB_ARRAY_ENABLED, enabled)];
            if let Some(array) = array(index).filter(|_| enabled != 0) {
                let AttributeArray {
                    buffer,
                    format,
                    offset,
                    divisor,
                } = array;
                expected.extend([
                    (gl::VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, buffer.get()),
                    (gl::VERTEX_ATTRIB_ARRAY_SIZE, format.size.into()),
                    (gl::VERTEX_ATTRIB_ARRAY_TYPE, format.ty),
                    (gl::VERTEX_ATTRIB_ARRAY_NORMALIZED, format.normalized.into()),
                    (gl::VERTEX_ATTRIB_ARRAY_STRIDE, format.stride.into()),
                ]);
                // A float cannot hold every divisor.
                expected.extend(
                    (instanced && divisor < 1 << 24)
                        .then_some((gl::VERTEX_ATTRIB_ARRAY_DIVISOR_ANGLE, divisor)),
                );
                expected.extend(
                    self.is_webgl2
                        .get()
                        .then_some((gl::VERTEX_ATTRIB_ARRAY_INTEGER, format.integer.into())),
                );
                offset.hash(&mut comparison.hasher);
            }
            expected.hash(&mut comparison.hasher);
            for (name, value) in expected {
                let mut actual = [0.0; 4];
                // SAFETY: the attribute is below the driver's limit, and each of these names has
                // one value.
                unsafe {
                    comparison
                        .gl
                        .get_vertex_attrib_parameter_f32_slice(index, name, &mut actual)
                };
                comparison.note(name, &[actual[0] as i32], &[value.cast_signed()]);
            }
        }
    }
}
