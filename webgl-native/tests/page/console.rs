//! Where the explanations of bad calls go.

use std::sync::Mutex;

use log::LevelFilter;
use webgl_native::prelude::*;

use crate::process::{alone, alone_with};

struct Recorder(Mutex<Vec<String>>);

impl log::Log for Recorder {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.level() <= log::max_level()
    }

    fn log(&self, record: &log::Record<'_>) {
        let line = format!("{}: {}", record.target(), record.args());
        self.0.lock().unwrap().push(line);
    }

    fn flush(&self) {}
}

static RECORDER: Recorder = Recorder(Mutex::new(Vec::new()));

fn install_logger(level: LevelFilter) {
    log::set_logger(&RECORDER).unwrap();
    log::set_max_level(level);
}

fn context() -> WebGlRenderingContext {
    create_canvas(1, 1).get_context().unwrap()
}

#[test]
fn with_no_logger_a_canvas_explains_on_stderr() {
    let stderr = alone(|| {
        let gl = context();
        (0..3).for_each(|_| gl.cull_face(gl::CW));
        let shader = gl.create_shader(gl::VERTEX_SHADER);
        gl.shader_source(&shader, "void main() { misspelt; }");
        gl.compile_shader(&shader);
    });
    let Some(stderr) = stderr else { return };
    assert_eq!(stderr.matches("cull_face: INVALID_ENUM").count(), 1);
    assert!(stderr.contains("misspelt"), "{stderr}");
}

#[cfg(feature = "window")]
#[test]
fn a_logger_installed_after_the_window_takes_over() {
    let stderr = alone(|| {
        log_to_stderr();
        let gl = Window::<()>::headless(1, 1).canvas().get_context().unwrap();
        gl.front_face(gl::BACK);
        install_logger(LevelFilter::Warn);
        gl.cull_face(gl::CW);
        let lines = RECORDER.0.lock().unwrap();
        assert!(
            matches!(&lines[..], [line] if line.starts_with("webgl: ") && line.contains("cull_face")),
            "{lines:?}"
        );
    });
    let Some(stderr) = stderr else { return };
    assert!(stderr.contains("front_face") && !stderr.contains("cull_face"));
}

#[test]
fn a_logger_that_is_off_silences_them() {
    let stderr = alone(|| {
        install_logger(LevelFilter::Off);
        context().cull_face(gl::CW);
        assert!(RECORDER.0.lock().unwrap().is_empty());
    });
    assert!(!stderr.unwrap_or_default().contains("cull_face"));
}

#[test]
fn stderr_can_be_turned_off_and_on() {
    let stderr = alone(|| {
        let gl = context();
        stop_logging_to_stderr();
        gl.cull_face(gl::CW);
        log_to_stderr();
        gl.front_face(gl::BACK);
    });
    let Some(stderr) = stderr else { return };
    assert!(stderr.contains("front_face") && !stderr.contains("cull_face"));
}

#[test]
fn a_closed_stderr_is_no_panic() {
    let (_, writer) = std::io::pipe().unwrap();
    alone_with(
        |command| command.stderr(writer),
        || {
            log_to_stderr();
            let gl = context();
            gl.cull_face(gl::CW);
            assert_eq!(gl.get_error(), gl::INVALID_ENUM);
        },
    );
}
