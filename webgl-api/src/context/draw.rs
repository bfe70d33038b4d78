//! Clearing and drawing.

use std::ops::Range;

use super::{
    State, WebGlRenderingContext, draw_cache::bits, lifetimes::nothing_bound,
    safe_indices::SafeIndices, state::clamp_unit, vertex_attributes::check_aligned,
};
use crate::{
    Error, Float, Int,
    arguments::{in_range, int, non_negative},
    diagnostics::{InvalidOperation, InvalidValue, Result, Warning, ensure, one_of},
    driver::{Draw, Indices},
    extensions::ExtensionId,
    gl::{self, GLenum},
    objects::{Buffer, IndexType, Object},
    pixels::zeroed,
};

impl WebGlRenderingContext {
    /// Sets the colour that [`Self::clear`] writes.
    #[doc(alias = "clearColor")]
    #[track_caller]
    pub fn clear_color(
        &self,
        red: impl Float,
        green: impl Float,
        blue: impl Float,
        alpha: impl Float,
    ) {
        let color = [red.narrow(), green.narrow(), blue.narrow(), alpha.narrow()];
        self.call("clear_color", |state| {
            state.clear_values.color = color.map(|value| if value.is_nan() { 0.0 } else { value });
            Ok(())
        });
    }

    /// Sets the depth, from 0 to 1, that [`Self::clear`] writes.
    #[doc(alias = "clearDepth")]
    #[track_caller]
    pub fn clear_depth(&self, depth: impl Float) {
        self.call("clear_depth", |state| {
            state.clear_values.depth = clamp_unit(depth.narrow());
            Ok(())
        });
    }

    /// Sets the stencil value that [`Self::clear`] writes.
    #[doc(alias = "clearStencil")]
    #[track_caller]
    pub fn clear_stencil(&self, s: impl Int) {
        self.call("clear_stencil", |state| {
            state.clear_values.stencil = int("s", s.to_i64())?;
            Ok(())
        });
    }

    /// Clears the planes in `mask`, such as `COLOR_BUFFER_BIT | DEPTH_BUFFER_BIT`, within the
    /// scissor box and the write masks.
    #[track_caller]
    pub fn clear(&self, mask: u32) {
        self.call("clear", |state| state.clear(mask));
    }

    /// Draws `count` vertices in order, from vertex `first`.
    #[doc(alias = "drawArrays")]
    #[track_caller]
    pub fn draw_arrays(&self, mode: GLenum, first: impl Int, count: impl Int) {
        self.call_and_warn("draw_arrays", |state| {
            state.draw_arrays(mode, first.to_i64(), count.to_i64(), 1)
        });
    }

    /// Draws the vertices that `count` indices name, from `offset` bytes into the buffer bound to
    /// `ELEMENT_ARRAY_BUFFER`.
    #[doc(alias = "drawElements")]
    #[inline]
    #[track_caller]
    pub fn draw_elements(&self, mode: GLenum, count: impl Int, ty: GLenum, offset: impl Int) {
        self.call_and_warn("draw_elements", |state| {
            let (count, offset) = (count.to_i64(), offset.to_i64());
            if state.draw_safe_indices(mode, count, ty, offset) {
                return Ok(());
            }
            state.draw_elements(mode, count, ty, offset, 1)
        });
    }
}

/// A draw that has passed every check.
#[derive(Clone, Copy)]
pub(crate) struct ValidDraw {
    draw: Draw,
    source: Source,
}

#[derive(Clone, Copy)]
enum Source {
    /// There are no vertices or no instances.
    Nothing,
    Arrays {
        first: u32,
    },
    Elements(Indices, SafeIndices),
}

#[inline]
pub(crate) fn check_mode(mode: GLenum) -> Result {
    one_of!(mode: POINTS | LINES | LINE_LOOP | LINE_STRIP | TRIANGLES | TRIANGLE_STRIP | TRIANGLE_FAN)
}

impl State {
    fn clear(&mut self, mask: u32) -> Result {
        let planes = [
            gl::COLOR_BUFFER_BIT,
            gl::DEPTH_BUFFER_BIT,
            gl::STENCIL_BUFFER_BIT,
        ];
        ensure!(
            mask & !planes.iter().sum::<u32>() == 0,
            InvalidValue::ClearMask(mask)
        );
        if self.framebuffer.is_none() {
            // What this clear overwrites whole needs no clearing first.
            let raster = &self.raster;
            let color = raster.color_mask == [true; 4] && self.drawing_buffer.is_drawn_to;
            let unmasked = [
                color,
                raster.depth_mask,
                raster.stencil[0].write_mask & 0xFF == 0xFF,
            ];
            for (plane, unmasked) in planes.into_iter().zip(unmasked) {
                if unmasked && !raster.switches.get(gl::SCISSOR_TEST) {
                    self.drawing_buffer.stale_planes &= !(mask & plane);
                }
            }
            self.drawing_buffer.changed = true;
        }
        self.prepare_target()?;
        self.prepare_raster(true);
        self.driver.clear(mask, &self.clear_values);
        Ok(())
    }

    pub(crate) fn draw_arrays(
        &mut self,
        mode: GLenum,
        first: i64,
        count: i64,
        instances: i64,
    ) -> Result {
        self.check_arrays(mode, first, count, instances)
            .map(|draw| self.submit(draw))
    }

    pub(crate) fn draw_elements(
        &mut self,
        mode: GLenum,
        count: i64,
        ty: GLenum,
        offset: i64,
        instances: i64,
    ) -> Result {
        self.check_elements(mode, count, ty, offset, instances)
            .map(|draw| self.submit(draw))
    }

    #[inline(always)]
    pub(crate) fn submit(&mut self, ValidDraw { draw, source }: ValidDraw) {
        self.drawing_buffer.changed |= self.framebuffer.is_none();
        match source {
            Source::Nothing => {}
            Source::Arrays { first } => self.driver.draw_arrays(draw, first),
            Source::Elements(indices, safe) => {
                self.safe_indices = safe;
                self.driver.draw_elements(draw, indices);
            }
        }
    }

    /// The checks that both kinds of draw share.
    #[inline(always)]
    fn check_draw(&mut self, mode: GLenum, count: i64, instances: i64) -> Result<Draw> {
        check_mode(mode)?;
        let count = non_negative("count", count)?;
        let draw = Draw {
            mode,
            count,
            instances: non_negative("primcount", instances)?,
        };
        self.prepare_draw()?;
        if count > 0 && draw.instances > 0 {
            let needed = u64::from(draw.instances);
            ensure!(
                needed <= self.cache.instances,
                self.short_attribute(needed, true)
            );
            ensure!(
                self.cache.vertices != u64::MAX || self.cache.instances == u64::MAX,
                InvalidOperation::NoPerVertexAttribute
            );
        }
        Ok(draw)
    }

    #[inline(always)]
    pub(crate) fn check_arrays(
        &mut self,
        mode: GLenum,
        first: i64,
        count: i64,
        instances: i64,
    ) -> Result<ValidDraw> {
        let first = non_negative("first", first)?;
        let draw = self.check_draw(mode, count, instances)?;
        if draw.count == 0 || draw.instances == 0 {
            return Ok(ValidDraw {
                draw,
                source: Source::Nothing,
            });
        }
        let needed = u64::from(first) + u64::from(draw.count);
        ensure!(
            needed <= self.cache.vertices,
            self.short_attribute(needed, false)
        );
        ensure!(
            needed <= i32::MAX as u64,
            InvalidOperation::VertexOverflow(needed - 1)
        );
        Ok(ValidDraw {
            draw,
            source: Source::Arrays { first },
        })
    }

    #[inline(always)]
    pub(crate) fn index_type(&self, ty: GLenum) -> Result<IndexType> {
        Ok(match ty {
            gl::UNSIGNED_SHORT => IndexType::U16,
            gl::UNSIGNED_INT => self
                .require(ExtensionId::OesElementIndexUint, "type", ty)
                .map(|()| IndexType::U32)?,
            _ => one_of!(ty: UNSIGNED_BYTE | UNSIGNED_SHORT).map(|()| IndexType::U8)?,
        })
    }

    #[inline(always)]
    pub(crate) fn check_elements(
        &mut self,
        mode: GLenum,
        count: i64,
        ty: GLenum,
        offset: i64,
        instances: i64,
    ) -> Result<ValidDraw> {
        let index_type = self.index_type(ty)?;
        in_range("offset", offset, 0, i64::MAX)?;
        let draw = self.check_draw(mode, count, instances)?;
        check_aligned("offset", offset, ty, index_type.size())?;
        let bindings = self.vertex_array.bindings.borrow();
        let buffer = bindings
            .index_buffer
            .as_ref()
            .ok_or_else(|| nothing_bound(gl::ELEMENT_ARRAY_BUFFER, "bind_buffer"))?;
        if draw.count == 0 || draw.instances == 0 {
            return Ok(ValidDraw {
                draw,
                source: Source::Nothing,
            });
        }
        let given = buffer.element_type.get();
        if !index_type.suits(given) {
            self.warnings.push_back(Warning::IndexType {
                ty: gl::Named(ty),
                given,
            });
        }
        let (count, size) = (draw.count, buffer.size.get());
        let needed = offset as u64 + u64::from(count) * u64::from(index_type.size());
        ensure!(
            needed <= size.into(),
            InvalidOperation::IndexRange {
                count,
                offset,
                needed,
                size
            }
        );
        let safe = SafeIndices::of(buffer, ty, index_type, self.cache.vertices);
        if safe.is_empty() {
            self.check_each_index(buffer, index_type, offset as usize..needed as usize)?;
        }
        let indices = Indices {
            buffer: buffer.name(),
            ty,
            offset: offset as u32,
        };
        Ok(ValidDraw {
            draw,
            source: Source::Elements(indices, safe),
        })
    }

    /// Checks the indices in a range of bytes, where no bound on their whole buffer will do.
    #[cold]
    fn check_each_index(
        &self,
        buffer: &Object<Buffer>,
        ty: IndexType,
        range: Range<usize>,
    ) -> Result {
        let read_back = || {
            let mut bytes = zeroed(buffer.size.get() as usize)?;
            self.driver.read_indices(buffer.name(), &mut bytes)?;
            Ok(bytes)
        };
        let mut indices = buffer.indices.borrow_mut();
        match indices.exceeding(ty, range, self.cache.vertices, read_back)? {
            Some(largest) => Err(self.short_attribute(u64::from(largest) + 1, false)),
            None => Ok(()),
        }
    }

    /// Finds the attribute whose buffer has too few vertices, or too few instances.
    #[cold]
    fn short_attribute(&self, needed: u64, per_instance: bool) -> Box<Error> {
        let (unit, available) = if per_instance {
            ("instances", self.cache.instances)
        } else {
            ("vertices", self.cache.vertices)
        };
        let bindings = self.vertex_array.bindings.borrow();
        let name = self.executable.as_ref().and_then(|linked| {
            let is_shortest = |&index: &u32| {
                let attribute = &bindings.attributes[index as usize];
                let count = attribute.pointer.count_in(
                    attribute
                        .buffer
                        .as_ref()
                        .map_or(0, |buffer| buffer.size.get()),
                );
                (attribute.divisor > 0) == per_instance
                    && count * u64::from(attribute.divisor.max(1)) == available
            };
            bits(bindings.enabled & linked.attribute_mask)
                .find(is_shortest)
                .map(|index| linked.attribute_name(index))
        });
        InvalidOperation::AttributeRange {
            name: name.unwrap_or_default(),
            unit,
            needed,
            available,
        }
        .into()
    }
}
