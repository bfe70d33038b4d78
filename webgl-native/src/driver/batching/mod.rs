//! Gathers commands into batches, since taking a turn on the thread costs more than most do.
//!
//! A command with no answer is queued. One with an answer takes a turn, in which the queue is run
//! first, so GL sees every command in order.

mod forward;
mod queue;
mod signature;
mod storage;
#[cfg(test)]
mod tests;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use webgl_api::driver::{Failure, Name};
use webgl_api::glsl::Dialect;
use webgl_api::{ContextAttributes, ContextError};

use self::{
    queue::Queue,
    signature::Signature,
    storage::{MOST_DATA_BYTES, Storage},
};
use super::{gl_driver::GlDriver, guest::Guest};
use crate::platform::{NativeContext, Output, Toolkit, Turn};

/// Room for some thousands of draws, in a part of the second-level cache.
const QUEUE_BYTES: usize = 512 << 10;

const MOST_COMMAND_BYTES: usize = 1 << 10;

#[inline(always)]
fn is_small<E>(data: &[E]) -> bool {
    size_of_val(data) <= MOST_DATA_BYTES
}

/// One GL context, driven by `webgl-api`.
pub(crate) struct BatchingDriver {
    queue: Queue<GlDriver>,
    /// Whether the context is current, in a turn that several commands share.
    in_turn: Cell<bool>,
    /// Names that GL has given out, and that nothing is using. A small buffer comes back here.
    spare_buffers: RefCell<Vec<Name>>,
    spare_textures: RefCell<Vec<Name>>,
    spare_vertex_arrays: RefCell<Vec<Name>>,
    storage: Storage,
    signature: Signature,
    /// Destroying it frees every GL object, unless a toolkit shares them.
    context: NativeContext,
    /// After `context`, which the context of its background linker must outlive.
    gl: GlDriver,
}

impl BatchingDriver {
    pub fn new(
        context: NativeContext,
        attributes: &ContextAttributes,
    ) -> Result<Rc<Self>, ContextError> {
        // SAFETY: the work only calls GL, and both constructors run in the context's turn.
        let created = unsafe {
            context.take_turn(Output::Unused, |turn| {
                // Boxed, since a debug build copies it many times on the caller's stack.
                let gl = Box::new(GlDriver::new(turn, attributes)?);
                Ok::<_, ContextError>((Signature::new(&gl.functions)?, gl))
            })
        };
        let (signature, gl) = created.map_err(ContextError::new)??;
        Ok(Rc::new(Self {
            queue: Queue::with_capacity(QUEUE_BYTES),
            in_turn: Cell::new(false),
            gl: *gl,
            spare_buffers: RefCell::default(),
            spare_textures: RefCell::default(),
            spare_vertex_arrays: RefCell::default(),
            storage: Storage::default(),
            signature,
            context,
        }))
    }

    /// Draws the last composited picture into a window of this size, and calls `show`, which must
    /// only swap its buffers. The outer error says why the window cannot be reached.
    pub fn present(
        &self,
        size: (u32, u32),
        show: impl FnOnce(),
    ) -> Result<Result<(), String>, String> {
        let shown = self.turn(Output::Window, |_| {
            let drawn = self.gl.present(size);
            show();
            // A swap holds GL to a few frames behind.
            self.gl.backlog.clear();
            drawn
        });
        // The canvas reports a context that is lost.
        Ok(shown?.unwrap_or(Ok(())))
    }

    /// Tells a new driver that it shares its objects with a toolkit, and draws for its `texture`.
    pub fn become_guest(&self, texture: Name) {
        self.gl.guest.get_or_init(|| Guest::new(texture));
    }

    /// Gives the last composited picture to the toolkit's texture, unless it has it.
    pub fn export(&self, toolkit: &Toolkit) -> Result<(), String> {
        let Some(guest) = self.gl.guest.get().filter(|it| it.is_behind.get()) else {
            return Ok(());
        };
        // The canvas reports a context that is lost.
        let write = |read| self.now(|gl| gl.export(guest, read)).unwrap_or(Ok(None));
        toolkit.in_between(self.gl.dialect() != Dialect::Es100, write)
    }

    /// Gives [`Self::present`] something to draw over the picture from now on.
    #[cfg(feature = "controls")]
    pub fn set_overlay(&self, overlay: super::overlay::Overlay) {
        self.gl.overlay.current.replace(overlay);
    }

    /// What a white window of this size would show, top row first. No canvas may have this driver.
    #[cfg(feature = "controls")]
    pub fn overlay_picture(&self, size: (u32, u32)) -> Result<Vec<u8>, String> {
        let picture = self.now(|gl| gl.overlay_picture(&gl.overlay.current.borrow(), size));
        picture.map_err(super::own_draws::describe)?
    }

    /// Runs the queue and then `work` in a new turn. `None` if the context is lost.
    fn turn<T>(
        &self,
        output: Output,
        work: impl FnOnce(Turn<'_>) -> T,
    ) -> Result<Option<T>, String> {
        let done = self.turn_if_ours(output, |turn| self.catch_up().then(|| work(turn)))?;
        Ok(done.flatten())
    }

    /// Runs `work` in a new turn, unless the context has gone. It may be lost all the same.
    fn turn_if_ours<T>(
        &self,
        output: Output,
        work: impl FnOnce(Turn<'_>) -> T,
    ) -> Result<Option<T>, String> {
        let work = |turn: Turn<'_>| {
            // SAFETY: a context is current, and this asks whether it is ours.
            if !self.context.may_stay() && !unsafe { self.signature.is_present(&self.gl) } {
                if !self.gl.was_reset() {
                    self.context.disown();
                }
                self.gl.lose();
                return None;
            }
            Some((self.gl).losing_on_panic(|| self.gl.between_switches(|| work(turn))))
        };
        // SAFETY: every caller's work only calls GL and converts pixels.
        unsafe { self.context.take_turn(output, work) }
    }

    /// Runs the queue, in a turn, and says whether the context still works.
    fn catch_up(&self) -> bool {
        if !self.gl.is_lost() {
            self.gl.note_commands(self.queue.drain(Some(&self.gl)));
            self.storage.note_freed();
        }
        !self.gl.is_lost()
    }

    /// Runs a command at once, after all that came before it.
    #[inline]
    fn now<T>(&self, command: impl FnOnce(&GlDriver) -> T) -> Result<T, Failure> {
        let answer = if self.in_turn.get() {
            self.catch_up().then(|| command(&self.gl))
        } else {
            self.now_in_turn(|_| command(&self.gl))
        };
        answer.ok_or(Failure::ContextLost)
    }

    fn now_in_turn<T>(&self, work: impl FnOnce(Turn<'_>) -> T) -> Option<T> {
        if self.gl.is_lost() {
            return None;
        }
        // A context that cannot be made current is lost.
        (self.turn(Output::Unused, work)).unwrap_or_else(|_| {
            self.gl.lose();
            None
        })
    }

    /// Queues a command.
    #[inline(always)]
    fn later(&self, command: impl FnOnce(&GlDriver) + Copy + 'static) {
        self.later_with(&[(); 0], move |gl, _| command(gl));
    }

    /// Queues a command with a copy of its data, which must be [small](is_small).
    #[inline(always)]
    fn later_with<E: Copy + 'static>(
        &self,
        data: &[E],
        command: impl FnOnce(&GlDriver, &[E]) + Copy + 'static,
    ) {
        // Room is made for the next command, since this one's arguments would have to be saved.
        if self.queue.push(data, command) < MOST_DATA_BYTES + MOST_COMMAND_BYTES {
            self.make_room();
        }
    }

    /// Queues a command with a copy of its data if that is small, and otherwise runs it at once.
    #[inline(always)]
    fn send<E: Copy + 'static>(
        &self,
        data: &[E],
        command: impl FnOnce(&GlDriver, &[E]) + Copy + 'static,
    ) {
        match is_small(data) {
            true => self.later_with(data, command),
            false => self.at_once(move |gl| command(gl, data)),
        }
    }

    /// Runs a command that is too large to queue. If the context is lost, the next command that
    /// has an answer says so.
    #[cold]
    #[inline(never)]
    fn at_once(&self, command: impl FnOnce(&GlDriver)) {
        _ = self.now(command);
    }

    #[cold]
    #[inline(never)]
    fn make_room(&self) {
        if self.now(|_| ()).is_err() {
            self.queue.drain(None);
        }
    }
}

impl Drop for BatchingDriver {
    fn drop(&mut self) {
        // Nothing can see what the queued commands would have drawn.
        self.queue.drain(None);
        self.gl.linker().inspect(|linker| linker.settle());
        // Even a context that is lost takes a last turn, to find out whether it is still ours. Only
        // a reset has freed what it made in a toolkit's context.
        _ = self.turn_if_ours(Output::Unused, |_| {
            if self.gl.is_lost() && self.gl.was_reset() {
                return;
            }
            self.gl.wind_down();
            if let Some(guest) = self.gl.guest.get() {
                self.gl.leave(guest);
                // SAFETY: this is the context's last turn.
                unsafe { self.signature.delete(&self.gl.functions) };
            }
        });
    }
}
