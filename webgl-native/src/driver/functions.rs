//! Loads GL's functions under the names that each kind of driver gives them.

use std::ffi::{CStr, CString, c_char, c_void};

use glow::HasContext;
use webgl_api::{ContextError, glsl::Dialect};

use crate::platform::Turn;

/// Desktop functions that GL ES has only with the suffix `EXT`.
const SUFFIXED_ON_ES: [&CStr; 2] = [c"glQueryCounter", c"glGetQueryObjectui64v"];

/// GL ES 3 functions that GL ES 2 has only with the suffix `EXT`.
const SUFFIXED_ON_ES2: [&CStr; 10] = [
    c"glBeginQuery",
    c"glDeleteQueries",
    c"glDrawArraysInstanced",
    c"glDrawBuffers",
    c"glDrawElementsInstanced",
    c"glEndQuery",
    c"glGenQueries",
    c"glGetInteger64v",
    c"glGetQueryObjectuiv",
    c"glVertexAttribDivisor",
];

/// Functions of `EXT_base_instance` and of `OES_draw_buffers_indexed`, which GL ES has with the
/// suffix of their extension.
const BASE_INSTANCE: [&CStr; 2] = [
    c"glDrawArraysInstancedBaseInstance",
    c"glDrawElementsInstancedBaseVertexBaseInstance",
];
const INDEXED: [&CStr; 3] = [c"glColorMaski", c"glDisablei", c"glEnablei"];
/// As `INDEXED`, but desktop GL 3.3 needs a suffix too.
const INDEXED_BLENDING: [&CStr; 2] = [c"glBlendEquationSeparatei", c"glBlendFuncSeparatei"];

/// The functions that glow does not wrap. Those of extensions are `None` unless the driver has them.
pub(super) struct ExtraFunctions {
    /// Only for desktop GL.
    pub clamp_color: Option<unsafe extern "system" fn(u32, u32)>,
    pub clip_control: Option<unsafe extern "system" fn(u32, u32)>,
    pub get_graphics_reset_status: Option<unsafe extern "system" fn() -> u32>,
    /// GL ES 2 may lack it even with timers, and glow would then panic.
    pub get_integer64: Option<unsafe extern "system" fn(u32, *mut i64)>,
    pub get_query: Option<unsafe extern "system" fn(u32, u32, *mut i32)>,
    pub get_shader_source: unsafe extern "system" fn(u32, i32, *mut i32, *mut u8),
    pub polygon_offset_clamp: Option<unsafe extern "system" fn(f32, f32, f32)>,
    /// Only for desktop GL.
    pub primitive_restart_index: Option<unsafe extern "system" fn(u32)>,
}

/// Loads the functions of the current context.
pub(super) fn load(
    context: Turn<'_>,
) -> Result<(glow::Context, ExtraFunctions, Dialect), ContextError> {
    let version =
        version(context).ok_or_else(|| ContextError::new("the new GL context does not answer"))?;
    let dialect = match version.strip_prefix("OpenGL ES ") {
        Some(number) if number.starts_with('2') => Dialect::Es100,
        Some(_) => Dialect::Es300,
        None => Dialect::Core330,
    };
    // An address says nothing about support: EGL gives one for any name. So the dialect decides.
    let address = |name: &CStr| {
        let is_in = |names: &[&CStr]| names.contains(&name);
        let suffix = match dialect {
            Dialect::Core330 => {
                (is_in(&INDEXED_BLENDING) && version.starts_with('3')).then_some(b"ARB")
            }
            Dialect::Es100 if is_in(&SUFFIXED_ON_ES2) => Some(b"EXT"),
            _ if is_in(&SUFFIXED_ON_ES) || is_in(&BASE_INSTANCE) => Some(b"EXT"),
            _ => (is_in(&INDEXED) || is_in(&INDEXED_BLENDING)).then_some(b"OES"),
        };
        match suffix.map(|suffix| CString::new([name.to_bytes(), suffix].concat())) {
            Some(Ok(name)) => context.proc_address(&name),
            _ => context.proc_address(name),
        }
    };
    // SAFETY: the context is current, and answers `glGetString`.
    let gl = unsafe { glow::Context::from_loader_function_cstr(address) };

    let first_of = |choices: &[(&str, &CStr)]| {
        let found = choices
            .iter()
            .find(|(extension, _)| gl.supported_extensions().contains(*extension));
        found.map_or(std::ptr::null(), |(_, name)| context.proc_address(name))
    };
    let khr_reset = if dialect == Dialect::Core330 {
        c"glGetGraphicsResetStatus"
    } else {
        c"glGetGraphicsResetStatusKHR"
    };
    // SAFETY: each address is null, or that of a function with the signature of its field.
    let extra = unsafe {
        ExtraFunctions {
            clamp_color: function(context.proc_address(c"glClampColor"))
                .filter(|_| dialect == Dialect::Core330),
            clip_control: function(first_of(&[
                ("GL_ARB_clip_control", c"glClipControl"),
                ("GL_EXT_clip_control", c"glClipControlEXT"),
            ])),
            get_graphics_reset_status: function(first_of(&[
                ("GL_EXT_robustness", c"glGetGraphicsResetStatusEXT"),
                ("GL_ARB_robustness", c"glGetGraphicsResetStatusARB"),
                ("GL_KHR_robustness", khr_reset),
            ])),
            get_integer64: function(address(c"glGetInteger64v")),
            get_query: function(match dialect {
                Dialect::Core330 => context.proc_address(c"glGetQueryiv"),
                _ => first_of(&[("GL_EXT_disjoint_timer_query", c"glGetQueryivEXT")]),
            }),
            get_shader_source: function(context.proc_address(c"glGetShaderSource"))
                .ok_or_else(|| ContextError::new("the driver has no shaders"))?,
            primitive_restart_index: function(context.proc_address(c"glPrimitiveRestartIndex"))
                .filter(|_| dialect == Dialect::Core330),
            polygon_offset_clamp: function(first_of(&[
                ("GL_EXT_polygon_offset_clamp", c"glPolygonOffsetClampEXT"),
                ("GL_ARB_polygon_offset_clamp", c"glPolygonOffsetClamp"),
            ])),
        }
    };
    Ok((gl, extra, dialect))
}

/// `GL_VERSION`, which glow would panic without.
fn version(context: Turn<'_>) -> Option<String> {
    // SAFETY: this is the signature of `glGetString`, the context is current, and the result is
    // null or a string that lives as long as the context.
    unsafe {
        let get_string: unsafe extern "system" fn(u32) -> *const c_char =
            function(context.proc_address(c"glGetString"))?;
        let text = get_string(glow::VERSION);
        (!text.is_null()).then(|| CStr::from_ptr(text).to_string_lossy().into_owned())
    }
}

/// # Safety
/// `F` must be a function pointer, and `address` null or the address of such a function.
unsafe fn function<F>(address: *const c_void) -> Option<F> {
    // SAFETY: the caller's promise.
    (!address.is_null()).then(|| unsafe { std::mem::transmute_copy(&address) })
}
