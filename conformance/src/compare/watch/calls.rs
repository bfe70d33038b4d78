//! Looks at each call, just after it has been played.

use webgl_native::gl::Named;
use webgl_native::prelude::*;

use super::watcher::{Watcher, any};
use crate::compare::history::History;
use crate::recording::{Call, Objects};

impl Watcher {
    /// Starts on a context that has just been made, or made anew after a loss.
    pub fn start(&mut self, gl: &WebGlRenderingContext, attributes: ContextAttributes) {
        *self = Self {
            gl: gl.clone(),
            gl2: gl.as_webgl2(),
            attributes,
            work: std::mem::take(&mut self.work),
            operations: self.operations,
            ..Self::default()
        };
    }

    /// `index` is the call's in the recording.
    pub fn note(
        &mut self,
        call: &Call,
        index: usize,
        frame: usize,
        objects: &Objects,
        history: &mut History,
    ) {
        if frame != self.frame {
            self.counts.clear();
        }
        (self.call, self.frame) = (index, frame);
        let error = self.take_error();
        if self.gl.is_context_lost() {
            return self.note_idle(call, "the context is lost");
        }
        for key in self.keys_set_by(call, objects) {
            history.note_setting(index, key);
        }
        match error {
            Some(why) => {
                self.note_idle(call, &why);
                history.note_failure(index, why);
            }
            None => {
                self.note_setting(call);
                self.note_buffer_write(call);
                self.note_image_write(call);
                self.note_operations(call);
                if let Err(why) = self.note_program_change(call, objects) {
                    history.note_failure(index, why);
                }
            }
        }
        // Asking about a call that failed may fail too.
        while self.take_error().is_some() {}
    }

    fn take_error(&self) -> Option<String> {
        let code = Some(self.gl.get_error()).filter(|&it| it != gl::NO_ERROR)?;
        Some(format!("{}: {}", Named(code), self.gl.last_error()?))
    }

    fn note_setting(&mut self, call: &Call) {
        let is_on = matches!(call, any!(Enable | EnableiOes));
        match *call {
            Call::GetExtension { ref name } => {
                let id = self.gl.get_extension_by_name(name).map(|it| it.id);
                self.extensions.extend(id.filter(|&it| !self.has(it)));
            }
            any!(Enable | Disable { cap: gl::BLEND }) => self.blends.fill(is_on),
            any!(EnableiOes | DisableiOes { index }) => self.blends[index as usize] = is_on,
            _ => {}
        }
    }
}
