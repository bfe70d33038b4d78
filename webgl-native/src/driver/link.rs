//! Compiling and linking, in whichever context is current.

use glow::{HasContext, NativeProgram, NativeShader};
use webgl_api::{driver::Name, glsl};

/// Compiles a program's shaders and links it, and returns the shaders.
///
/// # Safety
/// The context must be current, and `name` must be a new program.
pub(super) unsafe fn begin_link(
    gl: &glow::Context,
    name: Name,
    linked: &glsl::Program,
) -> Vec<NativeShader> {
    let (program, mut shaders) = (NativeProgram(name), Vec::new());
    let stages = [
        (glow::VERTEX_SHADER, &linked.vertex_source),
        (glow::FRAGMENT_SHADER, &linked.fragment_source),
    ];
    // SAFETY: the caller's promise. glow passes the length of each source, and the names come from
    // our emitter, so they hold no NUL.
    unsafe {
        for (stage, source) in stages {
            // Without one of its shaders the link fails, and that is reported.
            let Ok(shader) = gl.create_shader(stage) else {
                continue;
            };
            gl.shader_source(shader, source);
            gl.compile_shader(shader);
            gl.attach_shader(program, shader);
            gl.delete_shader(shader);
            shaders.push(shader);
        }
        for attribute in &linked.attributes {
            gl.bind_attrib_location(program, attribute.location, &attribute.driver_name);
        }
        gl.link_program(program);
    }
    shaders
}

/// Waits for a link, and gives the driver's logs if it failed.
///
/// # Safety
/// The context must be current, and `shaders` must be what [`begin_link`] gave for this program.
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
