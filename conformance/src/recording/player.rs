//! Makes recorded calls again, through the public API.

use webgl_native::ContextError;
use webgl_native::prelude::*;

use super::calls::Call;
use super::entries::Entry;
use super::objects::Objects;
use super::receivers::Receivers;

/// Plays the entries of one recording, on contexts of its own.
///
/// Playing a call looks up no name, and allocates only to keep a new object's handle. A frame can
/// be played again, and the objects that it makes then replace those of the last time.
pub struct Player {
    new_canvas: fn(u32, u32) -> Canvas,
    contexts: Vec<Receivers>,
    objects: Objects,
}

impl Default for Player {
    fn default() -> Self {
        Self::new(create_canvas)
    }
}

impl Player {
    /// A player that gets its canvases from `new_canvas`. The default is [`create_canvas`].
    pub fn new(new_canvas: fn(u32, u32) -> Canvas) -> Self {
        Self {
            new_canvas,
            contexts: Vec::new(),
            objects: Objects::new(),
        }
    }

    /// Makes a call. One that failed when it was recorded fails in the same way, which is no error
    /// here: only a context that cannot be made is.
    #[inline]
    pub fn play(&mut self, entry: &Entry) -> std::result::Result<(), ContextError> {
        if let Call::GetContext {
            is_webgl2,
            width,
            height,
            attributes,
        } = entry.call
        {
            return self.make_context(entry.context, is_webgl2, (width, height), attributes);
        }
        if let Some(context) = self.contexts.get_mut(entry.context) {
            entry.call.play(context, &mut self.objects);
        }
        Ok(())
    }

    #[cold]
    fn make_context(
        &mut self,
        index: usize,
        is_webgl2: bool,
        (width, height): (u32, u32),
        attributes: ContextAttributes,
    ) -> std::result::Result<(), ContextError> {
        let canvas = (self.new_canvas)(width, height);
        let gl = match is_webgl2 {
            true => canvas.get_context2_with(attributes)?.into(),
            false => canvas.get_context_with(attributes)?,
        };
        let count = self.contexts.len().max(index + 1);
        self.contexts.resize_with(count, Receivers::default);
        self.contexts[index] = Receivers::new(gl);
        Ok(())
    }

    /// The context with the number that [`Entry::context`] gives, once it has been made.
    pub fn context(&self, index: usize) -> Option<&WebGlRenderingContext> {
        Some(&self.contexts.get(index)?.gl)
    }

    /// The handles that the calls so far have made.
    pub fn objects(&self) -> &Objects {
        &self.objects
    }
}
