//! Compiling and linking, in whichever context is current.

use std::iter::zip;

use glow::{HasContext, NativeProgram, NativeShader};
use webgl_api::{driver::Name, glsl};

/// Compiles a vertex shader and a fragment shader, attaches them to a program, and returns them.
///
/// # Safety
/// The context must be current, and `name` must be a new program.
pub(super) unsafe fn attach_shaders(
    gl: &glow::Context,
    name: Name,
    sources: [&str; 2],
) -> Vec<NativeShader> {
    let stages = zip([glow::VERTEX_SHADER, glow::FRAGMENT_SHADER], sources);
    // SAFETY: the caller's promise, and glow passes the length of each source.
    let attach = |(stage, source)| unsafe {
        // Without one of its shaders the link fails, and that is reported.
        let shader = gl.create_shader(stage).ok()?;
        gl.shader_source(shader, source);
        gl.compile_shader(shader);
        gl.attach_shader(NativeProgram(name), shader);
        gl.delete_shader(shader);
        Some(shader)
    };
    stages.filter_map(attach).collect()
}

/// Compiles a program's shaders and links it, and returns the shaders.
///
/// # Safety
/// As for [`attach_shaders`].
pub(super) unsafe fn begin_link(
    gl: &glow::Context,
    name: Name,
    linked: &glsl::Program,
) -> Vec<NativeShader> {
    let program = NativeProgram(name);
    // SAFETY: the caller's promise. The names come from our emitter, so they hold no NUL.
    unsafe {
        let shaders = attach_shaders(gl, name, [&linked.vertex_source, &linked.fragment_source]);
        for attribute in &linked.attributes {
            gl.bind_attrib_location(program, attribute.location, &attribute.driver_name);
        }
        if !linked.captured.is_empty() {
            let names: Vec<_> = linked
                .captured
                .iter()
                .map(|it| it.driver_name.as_str())
                .collect();
            let mode = if linked.captures_separately {
                glow::SEPARATE_ATTRIBS
            } else {
                glow::INTERLEAVED_ATTRIBS
            };
            gl.transform_feedback_varyings(program, &names, mode);
        }
        gl.link_program(program);
        shaders
    }
}

/// Waits for a link, and gives the driver's logs if it failed.
///
/// # Safety
/// The context must be current, and `shaders` must be those attached to this program.
pub(super) unsafe fn finish_link(
    gl: &glow::Context,
    name: Name,
    shaders: Vec<NativeShader>,
) -> Result<(), String> {
    let program = NativeProgram(name);
    // SAFETY: the caller's promise. The shaders live for as long as they are attached.
    unsafe {
        if gl.get_program_link_status(program) {
            // This frees them: they were marked for deletion when they were attached.
            shaders
                .into_iter()
                .for_each(|shader| gl.detach_shader(program, shader));
            return Ok(());
        }
        let shader_logs = shaders
            .into_iter()
            .map(|shader| gl.get_shader_info_log(shader));
        Err(shader_logs
            .chain([gl.get_program_info_log(program)])
            .collect())
    }
}
