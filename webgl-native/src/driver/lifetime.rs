//! Readying a new context for use, and an old one to be destroyed.

use std::{
    cell::{Cell, OnceCell, RefCell},
    time::Instant,
};

use glow::HasContext;
use webgl_api::{
    ContextAttributes, ContextError,
    driver::{Memo, Queries, QueryKind},
    glsl::Dialect,
};

use super::{
    backlog::Backlog,
    capabilities, functions,
    gl_driver::GlDriver,
    mirror::{Bound, VertexArrays},
    quirks::Quirk,
    surfaces::{ScissorGuard, Surfaces},
};
use crate::platform::Turn;

impl GlDriver {
    pub fn new(turn: Turn<'_>, attributes: &ContextAttributes) -> Result<Self, ContextError> {
        let setting = std::env::var_os("WEBGL_QUIRKS").unwrap_or_default();
        Self::with_quirks(turn, attributes, &setting.to_string_lossy())
    }

    pub fn with_quirks(
        turn: Turn<'_>,
        attributes: &ContextAttributes,
        setting: &str,
    ) -> Result<Self, ContextError> {
        let (functions, extra, dialect) = functions::load(turn)?;
        // SAFETY: the turn shows that the context is current, which is all that these ask.
        let (capabilities, shared_array, surfaces, is_robust) = unsafe {
            (
                capabilities::detect(&functions, &extra, dialect, attributes)?,
                prepare(&functions, dialect).map_err(ContextError::new)?,
                Surfaces::new(&functions),
                is_robust(&functions, dialect),
            )
        };
        let mut driver = Self {
            scissor_guard: ScissorGuard::default(),
            quirks: Box::default(),
            srgb_framebuffers: RefCell::default(),
            linker: OnceCell::new(),
            surfaces: surfaces.map_err(ContextError::new)?,
            functions,
            extra,
            capabilities,
            attributes: *attributes,
            bound: Bound::default(),
            is_webgl2: Cell::new(false),
            black: Default::default(),
            fences: RefCell::default(),
            passed_earlier: RefCell::default(),
            numbering_programs: RefCell::default(),
            presenter: OnceCell::new(),
            #[cfg(feature = "controls")]
            overlay: Default::default(),
            linking: RefCell::default(),
            guest: OnceCell::new(),
            lost: Cell::new(false),
            reset: Cell::new(false),
            unreported: Cell::new(None),
            trusts: Cell::new(false),
            is_unconfirmed: Cell::new(false),
            last_poll: Cell::new(Instant::now()),
            is_robust,
            last_format: Memo::default(),
            vertex_arrays: VertexArrays::new(shared_array),
            backlog: Backlog::default(),
            faults: RefCell::default(),
        };
        driver.force_quirks(setting)?;
        driver.restore_framebuffer();
        driver.correct_capabilities();
        driver.reset_attributes();
        Ok(driver)
    }

    pub fn start_webgl2(&self) {
        self.is_webgl2.set(true);
        self.allow_restarts();
        // Desktop GL would read the negative values of a signed colour buffer as zero.
        if let Some(clamp_color) = self.extra.clamp_color {
            // SAFETY: desktop GL 3.3 has the function, and takes these two constants.
            unsafe { clamp_color(glow::CLAMP_READ_COLOR, glow::FALSE.into()) }
        }
    }

    /// Readies the context to be destroyed.
    pub fn wind_down(&self) {
        for kind in [QueryKind::Time, QueryKind::Samples] {
            if self.bound.queries[kind as usize].get().is_some() && self.has(Quirk::RunningQuery) {
                self.set_query(kind, None);
                self.finish();
            }
        }
    }
}

/// # Safety
/// The context must be current.
unsafe fn is_robust(gl: &glow::Context, dialect: Dialect) -> bool {
    const ROBUST_ACCESS: u32 = 0x90F3;
    let lists = |extension: &str| gl.supported_extensions().contains(extension);
    // SAFETY: the caller's promise. Each name has one value, and is asked for only where it is known.
    unsafe {
        match dialect {
            Dialect::Core330 => {
                let flags = gl.get_parameter_i32(glow::CONTEXT_FLAGS).cast_unsigned();
                flags & glow::CONTEXT_FLAG_ROBUST_ACCESS_BIT != 0
            }
            _ => {
                (lists("GL_EXT_robustness") || lists("GL_KHR_robustness"))
                    && gl.get_parameter_i32(ROBUST_ACCESS) != 0
            }
        }
    }
}

/// Makes a new context behave as GL ES 2.0 does, and start as [`Bound::default`] says. Gives the
/// vertex array that desktop GL needs for that.
///
/// # Safety
/// The context must be current.
unsafe fn prepare(
    gl: &glow::Context,
    dialect: Dialect,
) -> Result<Option<glow::NativeVertexArray>, String> {
    // SAFETY: the caller's promise; the desktop calls are all in GL 3.3.
    unsafe {
        gl.viewport(0, 0, 0, 0);
        gl.scissor(0, 0, 0, 0);
        if dialect != Dialect::Core330 {
            return Ok(None);
        }
        let array = Some(gl.create_vertex_array()?);
        gl.bind_vertex_array(array);
        gl.enable(glow::PROGRAM_POINT_SIZE);
        gl.enable(glow::FRAMEBUFFER_SRGB);
        gl.enable(glow::TEXTURE_CUBE_MAP_SEAMLESS);
        Ok(array)
    }
}
