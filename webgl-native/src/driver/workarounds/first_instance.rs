//! For a driver that skips the first values of instanced arrays when a draw skips vertices.
//!
//! The draw starts at vertex 0, and the other arrays are moved on to make up for it. A program that
//! reads `gl_VertexID` would see that, so it is left alone.

use webgl_api::driver::Drawing;

use crate::driver::{gl_driver::GlDriver, mirror::Array};

impl GlDriver {
    fn enabled_arrays(&self) -> impl Iterator<Item = (u32, &Array)> {
        let enabled = self.bound.enabled_arrays.get();
        (0..)
            .zip(&self.bound.arrays)
            .filter(move |(index, _)| enabled >> index & 1 != 0)
    }

    /// Whether the next draw needs this, and would be the same with it.
    pub(in crate::driver) fn has_instanced_array(&self) -> bool {
        let program = self.bound.program.get();
        !program.is_some_and(|it| self.numbering_programs.borrow().contains(&it))
            && self
                .enabled_arrays()
                .any(|(_, array)| array.divisor.get() != 0)
    }

    #[cold]
    pub(in crate::driver) fn draw_from_vertex_zero(
        &self,
        mode: u32,
        first: u32,
        count: u32,
        instances: u32,
    ) {
        // Such a draw may start anywhere.
        if count == 0 || instances == 0 {
            return;
        }
        let moved: Vec<_> = (self.enabled_arrays())
            .filter(|(_, array)| array.divisor.get() == 0)
            .filter_map(|(index, array)| Some((index, array.pointer.get()?)))
            .collect();
        let start_at = |vertex: u32| {
            for &(index, (buffer, format, offset)) in &moved {
                // By *Fetchable* this is inside the buffer.
                let offset = offset + vertex * format.step();
                self.set_attribute_array(index, buffer, format, offset, 0);
            }
        };
        start_at(first);
        self.draw_arrays(mode, 0, count, instances);
        start_at(0);
    }
}
