//! The shader set-up that most tutorials keep in a script of its own.

use webgl_api::{GLenum, WebGl2RenderingContext, WebGlProgram, WebGlRenderingContext, gl};

use crate::Result;

/// Compiles two shaders and links them. `initShaders` is this followed by `use_program`.
/// It takes a context of either version.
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
    build(gl, &program, [vertex_source, fragment_source])?;
    Ok(program)
}

/// As [`create_program_from_sources`], for a program whose `varyings` transform feedback captures.
/// `buffer_mode` is `INTERLEAVED_ATTRIBS` or `SEPARATE_ATTRIBS`.
///
/// # Errors
/// As there, and also if the varyings or the mode are refused.
#[doc(alias = "transformFeedbackVaryings")]
#[track_caller]
pub fn create_program_with_varyings(
    gl: &WebGl2RenderingContext,
    vertex_source: &str,
    fragment_source: &str,
    varyings: &[impl AsRef<str>],
    buffer_mode: GLenum,
) -> Result<WebGlProgram> {
    let program = gl.create_program();
    let sources = [vertex_source, fragment_source];
    build_capturing(gl, &program, sources, varyings, buffer_mode)?;
    Ok(program)
}

#[track_caller]
pub(crate) fn build_capturing(
    gl: &WebGl2RenderingContext,
    program: &WebGlProgram,
    sources: [&str; 2],
    varyings: &[impl AsRef<str>],
    buffer_mode: GLenum,
) -> Result {
    gl.transform_feedback_varyings(program, varyings, buffer_mode);
    build(gl, program, sources)?;
    let captured = gl.get_program_parameter(program, gl::TRANSFORM_FEEDBACK_VARYINGS);
    match gl.last_error() {
        Some(error) if !varyings.is_empty() && captured == 0 => {
            Err(format!("the varyings cannot be captured: {error}").into())
        }
        _ => Ok(()),
    }
}

#[track_caller]
pub(crate) fn build(
    gl: &WebGlRenderingContext,
    program: &WebGlProgram,
    [vertex_source, fragment_source]: [&str; 2],
) -> Result {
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
        gl.attach_shader(program, &shader);
    }
    gl.link_program(program);
    if !gl.get_program_parameter(program, gl::LINK_STATUS) {
        let log = gl.get_program_info_log(program);
        return Err(format!("the shaders do not link:\n{log}").into());
    }
    Ok(())
}
