//! Programs link in the background, whatever the context draws to.

use webgl_native::prelude::*;

use crate::first_pixel;

/// Starts to link a program that draws green, and that no cache has seen.
fn start_link(gl: &WebGlRenderingContext) -> WebGlProgram {
    let terms: String = (0..100)
        .map(|_| format!("c = sin(c * {:?});", fastrand::f32() + 1.0))
        .collect();
    let vertex = "attribute vec4 at; void main() { gl_Position = at; gl_PointSize = 200.0; }";
    let fragment = format!(
        "precision mediump float;
        void main() {{ float c = gl_FragCoord.x; {terms} gl_FragColor = vec4(0, c + 2.0, 0, 1); }}"
    );
    let program = gl.create_program();
    for (kind, source) in [
        (gl::VERTEX_SHADER, vertex),
        (gl::FRAGMENT_SHADER, &fragment),
    ] {
        let shader = gl.create_shader(kind);
        gl.shader_source(&shader, source);
        gl.compile_shader(&shader);
        gl.attach_shader(&program, &shader);
    }
    gl.link_program(&program);
    program
}

fn assert_links_in_background(canvas: &Canvas) {
    let gl = canvas.get_context().unwrap();
    gl.get_extension::<KhrParallelShaderCompile>().unwrap();
    // A link on this thread is always complete. One on another may be, if this one was held up.
    let pending = (0..30)
        .map(|_| start_link(&gl))
        .find(|program| !gl.get_program_parameter(program, gl::COMPLETION_STATUS_KHR));
    gl.use_program(&pending.expect("every link was done at once"));
    gl.draw_arrays(gl::POINTS, 0, 1);
    assert_eq!(first_pixel(&gl), [0, 255, 0, 255]);
    // The context goes while this one is under way.
    start_link(&gl);
}

#[test]
fn headless() {
    assert_links_in_background(&create_canvas(4, 4));
}

#[cfg(feature = "window")]
#[test]
#[ignore = "needs a display"]
fn in_a_window() {
    let window = Window::new("Links", 16, 16).unwrap();
    assert_links_in_background(&window.canvas());
    let same = window.clone();
    window.set_timeout(move |_| same.close(), 100);
    window.run(()).unwrap();
}
