//! The driver trait over glow, for GL ES 3, GL ES 2 and desktop GL 3.3 core.
//!
//! # Why the calls here are sound
//!
//! Each `unsafe` block rests on three things, which its comment refers to:
//! - *Current*: a `glow::Context` is reached only through [`GlDriver::gl`], which makes its GL
//!   context current on this thread first, or once [`GlDriver::is_ready`] has said that it is.
//! - *Validated*: the type is private, so its only caller is `webgl-api`, which passes live names
//!   and draws that stay inside their buffers. Every attribute array and index is in a buffer, so
//!   GL never takes an offset for a pointer.
//! - *Sized*: pixels come with a layout that they are known to fill, and the pixel store is set
//!   from that layout just before the call.
//!
//! [`Bound`] mirrors GL's bindings, so that a call that would change nothing is not made. Work of
//! the driver's own, such as clearing new storage, puts back whatever it changes.

mod audit;
mod bound;
mod buffers;
mod capabilities;
mod drawing;
mod drawing_buffer;
mod formats;
mod framebuffers;
mod functions;
#[cfg(feature = "window")]
mod present;
mod programs;
mod raster;
mod textures;
mod timers;
mod workarounds;

use std::{
    cell::{Cell, OnceCell, RefCell},
    collections::HashMap,
    rc::Rc,
};

use glow::HasContext;
use webgl_api::{
    ContextAttributes, ContextError,
    driver::{Audit, Capabilities, Driver, Mishap, Name, OutOfMemory, ResourceKind, Timers},
    gl::Named,
    glsl::Dialect,
};

use self::{
    bound::Bound,
    drawing_buffer::Surfaces,
    functions::ExtraFunctions,
    workarounds::{BackgroundLinker, ScissorGuard},
};
use crate::platform::NativeContext;

/// The most of GL's errors that are kept until someone asks for them.
const MAX_FAULTS: usize = 32;

type Allocation<T = ()> = Result<T, OutOfMemory>;

/// One GL context, driven by `webgl-api`.
pub(crate) struct GlDriver {
    functions: glow::Context,
    extra: ExtraFunctions,
    /// After the fields that may use it as they are dropped. It frees every GL object.
    context: NativeContext,
    /// After `context`, which its own context must outlive.
    linker: OnceCell<Option<BackgroundLinker>>,
    capabilities: Capabilities,
    attributes: ContextAttributes,
    bound: Bound,
    surfaces: Surfaces,
    scissor_guard: Option<ScissorGuard>,
    /// For each target, a texture that samples as opaque black.
    black: [OnceCell<Option<Name>>; 2],
    #[cfg(feature = "window")]
    presenter: OnceCell<Option<present::Presenter>>,
    /// The shaders of each program whose link has not been asked about.
    linking: RefCell<HashMap<Name, Vec<glow::NativeShader>>>,
    lost: Cell<bool>,
    /// Whether a command that does not wait for its outcome has run out of memory.
    starved: Cell<bool>,
    faults: RefCell<Vec<String>>,
}

impl GlDriver {
    pub fn new(
        context: NativeContext,
        attributes: &ContextAttributes,
    ) -> Result<Rc<Self>, ContextError> {
        let (functions, extra, dialect) = functions::load(&context)?;
        // SAFETY: loading has just made the context current.
        let capabilities =
            unsafe { capabilities::detect(&functions, &extra, dialect, attributes) }?;
        // SAFETY: the context is still current.
        let surfaces =
            unsafe { prepare(&functions, dialect).and_then(|()| Surfaces::new(&functions)) };
        // SAFETY: the context is still current.
        let scissor_guard =
            unsafe { ScissorGuard::new(&functions, &capabilities.renderer, capabilities.samples) };
        let driver = Self {
            scissor_guard,
            linker: OnceCell::new(),
            surfaces: surfaces.map_err(ContextError::new)?,
            functions,
            extra,
            context,
            capabilities,
            attributes: *attributes,
            bound: Bound::default(),
            black: Default::default(),
            #[cfg(feature = "window")]
            presenter: OnceCell::new(),
            linking: RefCell::default(),
            lost: Cell::new(false),
            starved: Cell::new(false),
            faults: RefCell::default(),
        };
        driver.restore_framebuffer();
        Ok(Rc::new(driver))
    }

    /// GL, with this driver's context current, unless it is lost. One that cannot be made current is.
    #[inline]
    fn gl(&self) -> Option<&glow::Context> {
        if !self.lost.get() && self.context.make_current() {
            Some(&self.functions)
        } else {
            self.lost.set(true);
            None
        }
    }

    /// Whether GL may be called with no switch of context.
    #[inline]
    fn is_ready(&self) -> bool {
        self.context.is_current() && !self.lost.get()
    }

    /// As [`Self::gl`], for commands so short that saving registers for a switch of context, which
    /// seldom happens, would be much of their cost.
    #[inline(always)]
    fn quickly(&self, command: impl FnOnce(&glow::Context)) {
        #[cold]
        #[inline(never)]
        fn slowly(driver: &GlDriver, command: impl FnOnce(&glow::Context)) {
            if let Some(gl) = driver.gl() {
                command(gl);
            }
        }
        if self.is_ready() {
            command(&self.functions);
        } else {
            slowly(self, command);
        }
    }

    fn dialect(&self) -> Dialect {
        self.capabilities.dialect
    }

    /// Runs a command that allocates, and asks GL whether it could.
    fn allocating(&self, command: impl FnOnce(&glow::Context)) -> Allocation {
        self.collect_earlier_errors();
        command(self.gl().ok_or(OutOfMemory)?);
        self.collect_errors()
    }

    /// Empties GL's error flags of what earlier commands left, so that the next is not blamed.
    fn collect_earlier_errors(&self) {
        if self.collect_errors().is_err() {
            self.starved.set(true);
        }
    }

    /// Empties GL's error flags. Any but lack of memory and a reset is kept as a fault.
    fn collect_errors(&self) -> Allocation {
        let gl = self.gl().ok_or(OutOfMemory)?;
        let mut outcome = Ok(());
        // A lost context may report its error for ever, and GL has only so many flags.
        for _ in 0..8 {
            // SAFETY: current.
            match unsafe { gl.get_error() } {
                glow::NO_ERROR => break,
                glow::OUT_OF_MEMORY => {}
                glow::CONTEXT_LOST => self.lost.set(true),
                error => self.fault(format!("the driver raised {}", Named(error))),
            }
            // Whatever the error was, the storage cannot be trusted to exist.
            outcome = Err(OutOfMemory);
        }
        outcome
    }

    fn fault(&self, description: String) {
        let mut faults = self.faults.borrow_mut();
        if faults.len() < MAX_FAULTS {
            faults.push(description);
        }
    }
}

/// Makes a new context behave as GL ES 2.0 does, and start as [`Bound::default`] says.
///
/// # Safety
/// The context must be current.
unsafe fn prepare(gl: &glow::Context, dialect: Dialect) -> Result<(), String> {
    // SAFETY: the caller's promise; the desktop calls are all in GL 3.3.
    unsafe {
        gl.viewport(0, 0, 0, 0);
        gl.scissor(0, 0, 0, 0);
        if dialect == Dialect::Core330 {
            gl.bind_vertex_array(Some(gl.create_vertex_array()?));
            gl.enable(glow::PROGRAM_POINT_SIZE);
            gl.enable(glow::FRAMEBUFFER_SRGB);
            gl.enable(glow::TEXTURE_CUBE_MAP_SEAMLESS);
        }
    }
    Ok(())
}

impl Drop for GlDriver {
    fn drop(&mut self) {
        // Mesa frees a running query with its context, while llvmpipe's threads still write to it.
        if self.bound.timer.get().is_some() {
            self.set_timer(None);
            self.finish();
        }
        if let Some(linker) = self.linker() {
            linker.settle();
        }
    }
}

impl Driver for GlDriver {
    fn capabilities(&self) -> &Capabilities {
        &self.capabilities
    }

    fn take_mishap(&self) -> Option<Mishap> {
        self.collect_earlier_errors();
        if let (Some(_), Some(status)) = (self.gl(), self.extra.get_graphics_reset_status) {
            // SAFETY: current, and the function is loaded only where the driver has it.
            self.lost
                .set(self.lost.get() || unsafe { status() } != glow::NO_ERROR);
        }
        if self.lost.get() {
            Some(Mishap::Reset)
        } else {
            self.starved.take().then_some(Mishap::OutOfMemory)
        }
    }

    fn take_faults(&self) -> Vec<String> {
        self.collect_earlier_errors();
        self.faults.take()
    }

    fn audit(&self) -> Audit {
        self.compare_with_gl()
    }

    fn flush(&self) {
        let Some(gl) = self.gl() else { return };
        // SAFETY: current.
        unsafe { gl.flush() }
    }

    fn finish(&self) {
        let Some(gl) = self.gl() else { return };
        // SAFETY: current.
        unsafe { gl.finish() }
    }

    fn create(&self, kind: ResourceKind) -> Allocation<Name> {
        let gl = self.gl().ok_or(OutOfMemory)?;
        // SAFETY: current; queries are made only where the timer extension is offered.
        let name = unsafe {
            match kind {
                ResourceKind::Buffer => gl.create_buffer().map(|object| object.0),
                ResourceKind::Framebuffer => gl.create_framebuffer().map(|object| object.0),
                ResourceKind::Program => gl.create_program().map(|object| object.0),
                ResourceKind::Query => gl.create_query().map(|object| object.0),
                ResourceKind::Renderbuffer => gl.create_renderbuffer().map(|object| object.0),
                ResourceKind::Texture => gl.create_texture().map(|object| object.0),
            }
        };
        name.map_err(|_| OutOfMemory)
    }

    fn delete(&self, kind: ResourceKind, name: Name) {
        let Some(gl) = self.gl() else { return };
        if kind == ResourceKind::Program && self.linker().is_some_and(|linker| linker.abandon(name))
        {
            return;
        }
        self.forget(kind, name);
        // SAFETY: current and validated.
        unsafe {
            match kind {
                ResourceKind::Buffer => gl.delete_buffer(glow::NativeBuffer(name)),
                ResourceKind::Framebuffer => gl.delete_framebuffer(glow::NativeFramebuffer(name)),
                ResourceKind::Program => gl.delete_program(glow::NativeProgram(name)),
                ResourceKind::Query => gl.delete_query(glow::NativeQuery(name)),
                ResourceKind::Renderbuffer => {
                    gl.delete_renderbuffer(glow::NativeRenderbuffer(name))
                }
                ResourceKind::Texture => gl.delete_texture(glow::NativeTexture(name)),
            }
        }
    }
}
