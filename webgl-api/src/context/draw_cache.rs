//! The part of draw validation that depends only on state, redone where [`Dirty`] says so.
//!
//! Each step checks its rules, sends the driver what it needs, and clears its flag. A step that
//! fails leaves its flag set, so the next draw fails in the same way.

use super::{Dirty, State, blending::is_dual_source};
use crate::{
    diagnostics::{IncompleteTexture, InvalidOperation, Result, Warning, ensure},
    driver::{FramebufferTarget, Name, StencilSide, TextureTarget},
    extensions::ExtensionId,
    gl::{self, Named},
    objects::{Executable, RenderTarget},
};

/// What the last validation found.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct DrawCache {
    pub target: RenderTarget,
    /// Whether the driver's colour mask is the user's, and not all off.
    pub writes_color: bool,
    /// How many vertices the shortest array without a divisor holds.
    pub vertices: u64,
    /// How many instances the shortest array with a divisor covers.
    pub instances: u64,
}

/// The positions of the bits that are set.
#[inline]
pub(super) fn bits(mut mask: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let position = (mask != 0).then(|| mask.trailing_zeros());
        mask &= mask.wrapping_sub(1);
        position
    })
}

impl State {
    #[inline]
    pub(super) fn prepare_draw(&mut self) -> Result {
        if self.dirty.is_empty() {
            Ok(())
        } else {
            self.revalidate()
        }
    }

    fn revalidate(&mut self) -> Result {
        self.prepare_target()?;
        let linked = self.current_executable()?.clone();
        if self.dirty.intersects(Dirty::RASTER | Dirty::OUTPUT) {
            self.check_output(&linked)?;
            self.prepare_raster(linked.color_outputs != 0);
            self.driver.use_program(linked.name());
            self.dirty -= Dirty::OUTPUT;
        }
        if self.dirty.contains(Dirty::VERTICES) {
            self.prepare_vertices(&linked)?;
        }
        if self.dirty.contains(Dirty::TEXTURES) {
            self.prepare_textures(&linked)?;
        }
        Ok(())
    }

    /// Makes the bound framebuffer the driver's, complete and with nothing uninitialised in it.
    #[inline]
    pub(super) fn prepare_target(&mut self) -> Result {
        if self.dirty.contains(Dirty::TARGET) {
            self.switch_target()?;
        }
        Ok(())
    }

    #[inline(never)]
    fn switch_target(&mut self) -> Result {
        self.cache.target = self.render_target()?;
        match &self.framebuffer {
            Some(framebuffer) => self
                .driver
                .bind_framebuffer(FramebufferTarget::Object(framebuffer.name())),
            None => {
                self.driver
                    .bind_framebuffer(FramebufferTarget::DrawingBuffer);
                self.clear_stale_planes();
            }
        }
        self.dirty = (self.dirty - Dirty::TARGET) | Dirty::RASTER | Dirty::TEXTURES;
        Ok(())
    }

    #[inline]
    pub(super) fn prepare_raster(&mut self, writes_color: bool) {
        let writes_color = writes_color && self.cache.target.draw_buffers != 0;
        if self.dirty.contains(Dirty::RASTER) || self.cache.writes_color != writes_color {
            self.send_raster(writes_color);
        }
    }

    /// Sends the fixed-function state. The canvas may have planes that the user did not ask for,
    /// so the tests of those that the target lacks are turned off here.
    #[inline(never)]
    fn send_raster(&mut self, writes_color: bool) {
        let channels = self.cache.target.channels;
        let mut raster = self.raster;
        for (test, bits) in [
            (gl::DEPTH_TEST, channels.depth),
            (gl::STENCIL_TEST, channels.stencil),
        ] {
            raster.switches = raster
                .switches
                .with(test, raster.switches.get(test) && bits > 0);
        }
        raster.color_mask = raster.color_mask.map(|on| on && writes_color);
        // Mesa checks these factors against the draw buffers even with blending off.
        if !raster.switches.get(gl::BLEND) && raster.blend.factors.into_iter().any(is_dual_source) {
            raster.blend.factors = [gl::ONE; 4];
        }
        self.driver.set_raster(&raster);
        self.cache.writes_color = writes_color;
        self.dirty = (self.dirty - Dirty::RASTER) | Dirty::OUTPUT;
    }

    #[inline]
    fn check_output(&self, linked: &Executable) -> Result {
        let (raster, target) = (&self.raster, &self.cache.target);
        if raster.switches.get(gl::STENCIL_TEST) && target.channels.stencil > 0 {
            let max = (1_u32 << target.channels.stencil) - 1;
            let effective = |side: StencilSide| {
                (
                    side.reference.clamp(0, max as i32),
                    side.value_mask & max,
                    side.write_mask & max,
                )
            };
            ensure!(
                effective(raster.stencil[0]) == effective(raster.stencil[1]),
                InvalidOperation::StencilSidesDiffer
            );
        }
        let written = if raster.color_mask == [false; 4] {
            0
        } else {
            target.draw_buffers
        };
        let missing = written & !linked.color_outputs;
        // The core lets a shader write no colour at all; the extensions that add outputs do not.
        let has = |extension| self.extensions.contains(extension);
        ensure!(
            missing == 0
                || linked.color_outputs == 0
                    && !has(ExtensionId::WebglDrawBuffers)
                    && !has(ExtensionId::WebglBlendFuncExtended),
            InvalidOperation::MissingOutput(missing.trailing_zeros())
        );
        if raster.switches.get(gl::BLEND) {
            ensure!(
                !target.draws_float32 || has(ExtensionId::ExtFloatBlend),
                InvalidOperation::FloatBlend
            );
            if raster.blend.factors.into_iter().any(is_dual_source) {
                let limit = self.limits.max_dual_source_draw_buffers;
                ensure!(
                    target.draw_buffers >> limit == 0,
                    InvalidOperation::DualSourceBuffers(limit)
                );
                ensure!(
                    written == 0 || linked.secondary_output,
                    InvalidOperation::NoSecondaryOutput
                );
            }
        }
        Ok(())
    }

    #[inline]
    fn prepare_vertices(&mut self, linked: &Executable) -> Result {
        let bindings = self.vertex_array.bindings.borrow();
        let (mut vertices, mut instances, mut arrays) = (u64::MAX, u64::MAX, 0);
        for index in bits(bindings.enabled) {
            let attribute = &bindings.attributes[index as usize];
            let buffer = attribute
                .buffer
                .as_ref()
                .ok_or(InvalidOperation::AttributeWithoutBuffer(index))?;
            if linked.attribute_mask >> index & 1 == 0 {
                continue;
            }
            let (pointer, divisor) = (&attribute.pointer, attribute.divisor);
            let count = pointer.count_in(buffer.size.get());
            match divisor {
                0 => vertices = vertices.min(count),
                _ => instances = instances.min(count * u64::from(divisor)),
            }
            // Nothing is drawn from an array with no values, whose offset may be anything.
            if count > 0 {
                arrays |= 1 << index;
                let (buffer, offset) = (buffer.name(), pointer.offset as u32);
                self.driver
                    .set_attribute_array(index, buffer, pointer.format, offset, divisor);
            }
        }
        for index in bits(linked.attribute_mask & !bindings.enabled) {
            if bindings.attributes[index as usize].buffer.is_some()
                && self.attribute_values[index as usize].is_none()
            {
                self.warnings.push_back(Warning::DisabledAttribute {
                    name: linked.attribute_name(index),
                    index,
                });
            }
        }
        self.driver.enable_attribute_arrays(arrays);
        (self.cache.vertices, self.cache.instances) = (vertices, instances);
        self.safe_indices.reset();
        self.dirty -= Dirty::VERTICES;
        Ok(())
    }

    #[inline]
    fn prepare_textures(&mut self, linked: &Executable) -> Result {
        if let Some(unit) = linked.sampler_conflict() {
            return Err(InvalidOperation::SamplerConflict(unit).into());
        }
        linked.assign_driver_units(&*self.driver);
        for (driver_unit, (unit, target)) in (0..).zip(linked.samplers()) {
            let texture = self.sampled_texture(unit, target)?;
            self.driver.bind_texture(driver_unit, target, texture);
        }
        self.dirty -= Dirty::TEXTURES;
        Ok(())
    }

    /// What a unit gives a sampler: its texture, or `None` for black.
    #[inline]
    fn sampled_texture(&mut self, unit: u32, target: TextureTarget) -> Result<Option<Name>> {
        let mut black = |reason| {
            self.warnings
                .push_back(Warning::BlackTexture { unit, reason });
            Ok(None)
        };
        let Some(texture) = &self.textures[unit as usize][target as usize] else {
            return black(IncompleteTexture::Unbound {
                target: Named(target.gl_enum()),
            });
        };
        if !texture.is_ready() {
            match texture.completeness(self.extensions) {
                Ok(base) => texture.make_ready(&*self.driver, base)?,
                Err(reason) => return black(reason),
            }
        }
        if let Some(framebuffer) = self.framebuffer.as_ref().filter(|_| texture.is_held()) {
            let attachments = framebuffer.attachments.borrow();
            let mut levels = attachments
                .values()
                .filter_map(|attachment| attachment.level_of(texture));
            ensure!(
                !levels.any(|level| texture.samples_level(level)),
                InvalidOperation::SamplingFeedback(unit)
            );
        }
        Ok(Some(texture.name()))
    }
}
