//! GL as `webgl-api` needs it: its errors, and the making and deleting of objects.

use std::{
    cell::{Cell, OnceCell, RefCell},
    collections::{HashMap, HashSet},
};

use glow::HasContext;
use webgl_api::{
    ContextAttributes,
    driver::{Capabilities, Failure, Name, ResourceKind},
    extensions::ExtensionId,
    gl::Named,
    glsl::Dialect,
};

use super::{
    background_link::BackgroundLinker,
    backlog::Backlog,
    functions::ExtraFunctions,
    mirror::Bound,
    surfaces::{ScissorGuard, Surfaces},
};

/// The most of GL's errors that are kept until someone asks for them.
const MAX_FAULTS: usize = 32;

/// GL has fewer error flags than this, so an error that outlasts this many reads never clears.
const MAX_ERRORS: usize = 16;

/// What an object costs a driver beside its data, roughly.
const OBJECT_BYTES: usize = 16 << 10;

/// How many times its size in our queue a command takes up in a driver's, roughly.
const COMMAND_GROWTH: usize = 64;

pub(super) type Outcome<T = ()> = Result<T, Failure>;

/// What is known of one GL context. Any method may be called only while that is current.
pub(super) struct GlDriver {
    pub functions: glow::Context,
    pub extra: ExtraFunctions,
    pub linker: OnceCell<Option<BackgroundLinker>>,
    pub capabilities: Capabilities,
    pub attributes: ContextAttributes,
    pub bound: Bound,
    pub surfaces: Surfaces,
    pub scissor_guard: ScissorGuard,
    /// For each row of the table of quirks, whether it is worked round, once that is known.
    pub quirks: Box<[Cell<Option<bool>>]>,
    /// Whether a framebuffer has an sRGB attachment, for those that have been asked about.
    pub srgb_framebuffers: RefCell<HashMap<Name, bool>>,
    pub is_webgl2: Cell<bool>,
    /// By target and then by kind of sampler, a texture that samples as opaque black.
    pub black: [[OnceCell<Option<Name>>; 4]; 4],
    pub fences: RefCell<slab::Slab<glow::NativeFence>>,
    /// The queries that had seen a sample pass when the driver's own drawing interrupted them.
    pub passed_earlier: RefCell<HashSet<Name>>,
    /// The programs that read `gl_VertexID`.
    pub numbering_programs: RefCell<HashSet<Name>>,
    pub presenter: OnceCell<Result<super::surfaces::Presenter, String>>,
    /// The shaders of each program whose link has not been asked about.
    pub linking: RefCell<HashMap<Name, Vec<glow::NativeShader>>>,
    pub faults: RefCell<Vec<String>>,
    pub backlog: Backlog,
    pub lost: Cell<bool>,
    /// Whether it was the GPU that lost it.
    pub reset: Cell<bool>,
    /// How a command that does not wait for its outcome has failed.
    pub unreported: Cell<Option<Failure>>,
}

impl GlDriver {
    pub fn dialect(&self) -> Dialect {
        self.capabilities.dialect
    }

    pub fn offers(&self, extension: ExtensionId) -> bool {
        self.capabilities.extensions.contains(extension)
    }

    /// Whether GL lists an extension, which is named with its `GL_`.
    pub fn lists(&self, extension: &str) -> bool {
        self.functions.supported_extensions().contains(extension)
    }

    pub fn is_lost(&self) -> bool {
        self.lost.get()
    }

    pub fn lose(&self) {
        self.lost.set(true);
    }

    /// Runs `work`, and loses the context if it panics. Commands may have been dropped by then, so
    /// a later draw could read other arrays than those that it was checked against.
    #[inline]
    pub fn losing_on_panic<T>(&self, work: impl FnOnce() -> T) -> T {
        struct Loser<'a>(&'a GlDriver);
        impl Drop for Loser<'_> {
            fn drop(&mut self) {
                self.0.lose();
            }
        }
        let loser = Loser(self);
        let result = work();
        std::mem::forget(loser);
        result
    }

    pub fn was_reset(&self) -> bool {
        // SAFETY: the function is loaded only where the driver has it, and any context may be
        // asked.
        let ask = |status: unsafe extern "system" fn() -> u32| unsafe { status() };
        // GL answers only until the reset is over.
        let was_reset = self
            .extra
            .get_graphics_reset_status
            .map(ask)
            .is_some_and(|status| status != glow::NO_ERROR);
        self.reset.set(self.reset.get() || was_reset);
        self.reset.get()
    }

    /// Notes that GL may have to hold this much more until it has drawn.
    #[inline]
    pub fn hold(&self, bytes: usize) {
        // SAFETY: *current*, and a `GlDriver` has one context for life.
        unsafe { self.backlog.add(&self.functions, bytes) }
    }

    /// As [`Self::hold`], for commands that took up this much of our queue.
    pub fn note_commands(&self, bytes: usize) {
        self.hold(bytes * COMMAND_GROWTH);
    }

    /// Runs a command that allocates about `bytes`, and asks GL whether it could.
    pub fn allocating(&self, bytes: usize, command: impl FnOnce(&glow::Context)) -> Outcome {
        self.hold(bytes.max(OBJECT_BYTES));
        self.collect_earlier_errors();
        command(&self.functions);
        self.collect_errors()
    }

    /// Empties GL's error flags of what earlier commands left, so that the next is not blamed.
    pub fn collect_earlier_errors(&self) {
        if let Err(failure) = self.collect_errors() {
            self.report_later(failure);
        }
    }

    /// Keeps a failure of a command that has no answer, unless an earlier one is waiting.
    pub fn report_later(&self, failure: Failure) {
        self.unreported.set(self.unreported.get().or(Some(failure)));
    }

    /// Runs a trial, whose errors are its answer and no fault. Those of earlier commands are kept.
    pub fn apart_from_errors<T>(&self, trial: impl FnOnce(&Self) -> Outcome<T>) -> Outcome<T> {
        self.collect_earlier_errors();
        let (faults, unreported) = (self.faults.take(), self.unreported.take());
        let answer = trial(self);
        self.collect_earlier_errors();
        self.faults.replace(faults);
        self.unreported.replace(unreported).map_or(answer, Err)
    }

    /// Empties GL's error flags, and gives the first. Any but lack of memory and a reset is also
    /// kept as a fault.
    pub fn collect_errors(&self) -> Outcome {
        // SAFETY: *current*; GL answers this even after a reset.
        let errors = std::iter::repeat_with(|| unsafe { self.functions.get_error() });
        let (mut outcome, mut count) = (Ok(()), 0);
        for error in errors
            .take(MAX_ERRORS)
            .take_while(|&error| error != glow::NO_ERROR)
        {
            count += 1;
            outcome = outcome.and(Err(match error {
                glow::OUT_OF_MEMORY => Failure::OutOfMemory,
                glow::CONTEXT_LOST => {
                    self.reset.set(true);
                    Failure::ContextLost
                }
                _ => {
                    self.fault(format!("the driver raised {}", Named(error)));
                    Failure::Refused(error)
                }
            }));
        }
        // After an error that never clears, nothing could be told from success.
        if count == MAX_ERRORS || count > 0 && self.was_reset() {
            self.lose();
        }
        if self.is_lost() {
            Err(Failure::ContextLost)
        } else {
            outcome
        }
    }

    pub fn fault(&self, description: String) {
        let mut faults = self.faults.borrow_mut();
        if faults.len() < MAX_FAULTS {
            faults.push(description);
        }
    }

    pub fn take_failure(&self) -> Option<Failure> {
        self.collect_earlier_errors();
        if self.was_reset() || self.is_lost() {
            self.lose();
            return Some(Failure::ContextLost);
        }
        self.unreported.take()
    }

    pub fn flush(&self) {
        let gl = &self.functions;
        // SAFETY: *current*, which is all that it needs.
        unsafe { gl.flush() }
    }

    pub fn finish(&self) {
        let gl = &self.functions;
        // SAFETY: *current*, which is all that it needs.
        unsafe { gl.finish() };
        self.backlog.clear();
    }

    pub fn create(&self, kind: ResourceKind) -> Outcome<Name> {
        let gl = &self.functions;
        if kind == ResourceKind::Query {
            // A trial that ran later might be timed as the user's work.
            self.detect_all_quirks();
        }
        // SAFETY: GL writes one name. Queries and samplers are made only where they are *Offered*, so
        // their functions are loaded.
        let name = unsafe {
            match kind {
                ResourceKind::Buffer => gl.create_buffer().map(|object| object.0),
                ResourceKind::Framebuffer => gl.create_framebuffer().map(|object| object.0),
                ResourceKind::Program => gl.create_program().map(|object| object.0),
                ResourceKind::Query => gl.create_query().map(|object| object.0),
                ResourceKind::Renderbuffer => gl.create_renderbuffer().map(|object| object.0),
                ResourceKind::Sampler => gl.create_sampler().map(|object| object.0),
                ResourceKind::Sync => return self.create_fence(),
                ResourceKind::Texture => gl.create_texture().map(|object| object.0),
            }
        };
        name.map_err(|_| Failure::OutOfMemory)
    }

    pub fn delete(&self, kind: ResourceKind, name: Name) {
        let gl = &self.functions;
        if kind == ResourceKind::Program && self.linker().is_some_and(|linker| linker.abandon(name))
        {
            return;
        }
        self.forget(kind, name);
        // SAFETY: by *Live* this is an object of this kind, deleted once. `forget` has taken it out
        // of the mirror, and has turned off the arrays that would be left with a bare offset.
        unsafe {
            match kind {
                ResourceKind::Buffer => gl.delete_buffer(glow::NativeBuffer(name)),
                ResourceKind::Framebuffer => gl.delete_framebuffer(glow::NativeFramebuffer(name)),
                ResourceKind::Program => gl.delete_program(glow::NativeProgram(name)),
                ResourceKind::Query => gl.delete_query(glow::NativeQuery(name)),
                ResourceKind::Renderbuffer => {
                    gl.delete_renderbuffer(glow::NativeRenderbuffer(name))
                }
                ResourceKind::Sampler => gl.delete_sampler(glow::NativeSampler(name)),
                ResourceKind::Sync => self.delete_fence(name),
                ResourceKind::Texture => gl.delete_texture(glow::NativeTexture(name)),
            }
        }
    }
}
