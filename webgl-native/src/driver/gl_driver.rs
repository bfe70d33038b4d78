//! GL as `webgl-api` needs it: what is known of it, and the making and deleting of objects.

use std::{
    cell::{Cell, OnceCell, RefCell},
    collections::{HashMap, HashSet},
    time::Instant,
};

use glow::HasContext;
use webgl_api::{
    ContextAttributes,
    driver::{Capabilities, Failure, Memo, Name, ResourceKind, StorageFormat},
    extensions::ExtensionId,
    glsl::Dialect,
};

use super::{
    background_link::BackgroundLinker,
    backlog::Backlog,
    functions::ExtraFunctions,
    mirror::{Bound, NativeFormat, VertexArrays},
    surfaces::{ScissorGuard, Surfaces},
};

/// What a command takes up in a driver's queue beside its data, roughly.
const COMMAND_BYTES: usize = 3 << 10;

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
    #[cfg(feature = "controls")]
    pub overlay: super::overlay::OverlayObjects,
    /// The shaders of each program whose link has not been asked about.
    pub linking: RefCell<HashMap<Name, Vec<glow::NativeShader>>>,
    /// Only where the context shares its objects with a toolkit's.
    pub guest: OnceCell<super::guest::Guest>,
    pub faults: RefCell<Vec<String>>,
    pub backlog: Backlog,
    pub lost: Cell<bool>,
    /// Whether it was the GPU that lost it.
    pub reset: Cell<bool>,
    /// How a command that does not wait for its outcome has failed.
    pub unreported: Cell<Option<Failure>>,
    /// Whether the command that is running is sent on trust.
    pub trusts: Cell<bool>,
    /// Whether storage has been defined on trust since GL was last asked for its errors.
    pub is_unconfirmed: Cell<bool>,
    pub last_poll: Cell<Instant>,
    /// Whether GL promises not to read outside a buffer.
    pub is_robust: bool,
    pub vertex_arrays: VertexArrays,
    /// How the last upload's format is stored, and whether that was for WebGL 2.
    pub last_format: Memo<(&'static StorageFormat, bool), NativeFormat>,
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

    /// Notes that GL may have to hold this much more until it has drawn.
    #[inline]
    pub fn hold(&self, bytes: usize) {
        // SAFETY: *current*, and a `GlDriver` has one context for life.
        unsafe { self.backlog.add(&self.functions, bytes) }
    }

    /// As [`Self::hold`], for this many commands.
    pub fn note_commands(&self, count: usize) {
        self.hold(count * COMMAND_BYTES);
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
        self.collect_earlier_errors();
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
                ResourceKind::VertexArray => return self.create_vertex_array(),
            }
        };
        let name = name.map_err(|_| Failure::OutOfMemory)?;
        self.guest.get().inspect(|it| it.note_created(kind, name));
        Ok(name)
    }

    pub fn delete(&self, kind: ResourceKind, name: Name) {
        let gl = &self.functions;
        self.guest.get().inspect(|it| it.note_deleted(kind, name));
        if kind == ResourceKind::Program && self.linker().is_some_and(|linker| linker.abandon(name))
        {
            return;
        }
        if kind == ResourceKind::Buffer && self.is_in_idle_array(name) {
            // GL takes a buffer out of only the vertex array that is bound.
            return self.in_shared_array(|| self.delete(kind, name));
        }
        self.forget(kind, name);
        // SAFETY: by *Live* this is an object of this kind, deleted once. `forget` has taken it out
        // of the mirror.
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
                ResourceKind::VertexArray => self.delete_vertex_array(name),
            }
        }
    }
}
