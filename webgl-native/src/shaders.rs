//! The shader set-up that most tutorials keep in a script of its own.

use webgl_api::{WebGlProgram, WebGlRenderingContext, gl};

use crate::Result;

/// Compiles two shaders and links them. `initShaders` is this followed by `use_program`.
///
/// # Errors
/// A shader does not compile, or the two do not link. The error holds the log.
#[doc(alias("initShaders", "createProgramFromSources", "createProgramFromScripts"))]
#[track_caller]
pub fn create_program_from_sources(
    gl: &WebGlRenderingContext,
    vertex_source: &str,
    fragment_source: &str,
) -> Result<WebGlProgram> {
    let program = gl.create_program();
    for (name, kind, source) in [
        ("vertex", gl::VERTEX_SHADER, vertex_source),
        ("fragment", gl::FRAGMENT_SHADER, fragment_source),
    ] {
        let shader = gl.create_shader(kind);
        gl.shader_source(&shader, source);
        gl.compile_shader(&shader);
        if !gl.get_shader_parameter(&shader, gl::COMPILE_STATUS) {
            let log = gl.get_shader_info_log(&shader);
            return Err(format!("the {name} shader does not compile:\n{log}").into());
        }
        gl.attach_shader(&program, &shader);
    }
    gl.link_program(&program);
    if !gl.get_program_parameter(&program, gl::LINK_STATUS) {
        let log = gl.get_program_info_log(&program);
        return Err(format!("the shaders do not link:\n{log}").into());
    }
    Ok(program)
}
