//! Compares the mirror of GL's state with GL's own answers.

use std::hash::{DefaultHasher, Hash, Hasher};

use glow::HasContext;
use webgl_api::{
    driver::{Audit, Name, Raster, Switches, TextureTarget},
    extensions::ExtensionId,
    gl::{self, Named},
};

use super::{gl_driver::GlDriver, raster::corners};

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

    fn raster(&mut self, raster: &Raster) {
        let (blend, [front, back]) = (raster.blend, raster.stencil);
        // The last two come from extensions, which a driver may lack.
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
            gl::ELEMENT_ARRAY_BUFFER_BINDING,
            &[number(bound.index_buffer.get())],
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
        self.compare_attributes(&mut comparison);
        Audit {
            draw_state: comparison.hasher.finish(),
            differences: comparison.differences,
        }
    }

    fn compare_textures(&self, comparison: &mut Comparison<'_>) {
        // SAFETY: the unit is below the driver's limit, and the mirror's is made active again.
        let activate = |gl: &glow::Context, unit| unsafe { gl.active_texture(gl::TEXTURE0 + unit) };
        for (unit, textures) in
            (0..self.capabilities.limits.max_combined_texture_image_units).zip(&self.bound.textures)
        {
            activate(comparison.gl, unit);
            comparison.integers(
                gl::TEXTURE_BINDING_2D,
                &[number(textures[TextureTarget::Texture2d as usize].get())],
            );
            comparison.integers(
                gl::TEXTURE_BINDING_CUBE_MAP,
                &[number(textures[TextureTarget::CubeMap as usize].get())],
            );
        }
        activate(comparison.gl, self.bound.active_unit.get());
    }

    fn compare_attributes(&self, comparison: &mut Comparison<'_>) {
        let instanced = self
            .capabilities
            .extensions
            .contains(ExtensionId::AngleInstancedArrays);
        for (index, array) in
            (0..self.capabilities.limits.max_vertex_attribs).zip(&self.bound.arrays)
        {
            let enabled = self.bound.enabled_arrays.get() >> index & 1;
            let mut expected = vec![(gl::VERTEX_ATTRIB_ARRAY_ENABLED, enabled)];
            if let Some((buffer, format, offset)) = array.pointer.get().filter(|_| enabled != 0) {
                let divisor = array.divisor.get();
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
