//! Checks on the library itself, for its tests and for bug reports.

use super::{Dirty, State, WebGlRenderingContext};

impl WebGlRenderingContext {
    /// Describes each error that the native driver has raised since the last call, apart from
    /// lack of memory. Validation should leave it none, so each is a bug in this library.
    pub fn take_driver_faults(&self) -> Vec<String> {
        let mut faults = self.0.driver_faults.take();
        faults.extend(self.peek(|state| state.driver.take_faults()));
        faults
    }

    /// As [`Self::take_driver_faults`], and also describes each way in which the driver's state
    /// differs from ours, or cached validation from a fresh one. It is slow.
    pub fn audit(&self) -> Vec<String> {
        let mut faults = self
            .0
            .state
            .borrow_mut()
            .as_mut()
            .map(State::audit)
            .unwrap_or_default();
        faults.extend(self.take_driver_faults());
        faults
    }
}

impl State {
    fn audit(&mut self) -> Vec<String> {
        let mut faults = self.driver.audit().differences;
        for texture in self.textures.as_flattened().iter().flatten() {
            if let (true, Err(reason)) = (texture.is_ready(), texture.completeness(self.extensions))
            {
                faults.push(format!("a texture is cached as complete, but {reason}"));
            }
        }
        if let Some(framebuffer) = &self.framebuffer
            && let Some((epoch, cached)) = framebuffer.checked.get()
            && epoch == self.storage_epoch
            && framebuffer.describe(self.extensions) != Ok(cached)
        {
            faults.push(format!(
                "the framebuffer is cached as {cached:?}, which is out of date"
            ));
        }
        if !self.safe_indices_hold() {
            faults.push(format!("{:?} is out of date", self.safe_indices));
        }
        // Kept, so that the next audit sees whether the calls in between reset it.
        let safe_indices = self.dirty.is_empty().then_some(self.safe_indices);
        // Whatever a draw would find now, it must find too with nothing cached.
        let mut validate = |dirty| {
            self.dirty |= dirty;
            self.prepare_draw()
                .map(|()| (self.cache, self.driver.audit().draw_state))
        };
        let (cached, fresh) = (validate(Dirty::empty()), validate(Dirty::all()));
        if cached != fresh {
            faults.push(format!(
                "cached validation gives {cached:?}, but a fresh one gives {fresh:?}"
            ));
        }
        self.safe_indices = safe_indices.unwrap_or_default();
        self.warnings.clear();
        faults
    }
}
