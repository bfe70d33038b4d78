//! Programs with other drivers beside them. `.ci/wine` builds those from `.ci/windows`, names their
//! folder in `MOCK_DRIVERS`, and runs these.

use std::path::Path;
use std::process::Command;
use std::{env, fs, thread};

use tempfile::TempDir;
use webgl_native::{Backend, create_canvas_with, prelude::*};

use super::{assert_draws, context, foreign::Foreign};
use crate::process::{alone_as, is_alone};
use crate::renderer;

const ANGLE: [&str; 2] = ["libEGL.dll", "libGLESv2.dll"];
const NO_DRIVER: &str = "opengl32.dll";

fn mocks() -> Box<Path> {
    Path::new(&env::var_os("MOCK_DRIVERS").unwrap()).into()
}

/// Runs `body` in a copy of this program that has `libraries` beside it, and gives its errors.
fn beside(
    libraries: &[&str],
    prepare: impl FnOnce(&mut Command) -> &mut Command,
    body: impl FnOnce(),
) -> Option<String> {
    if is_alone() {
        body();
        return None;
    }
    let folder = TempDir::with_prefix("прог 程序 ").unwrap();
    let program = folder.path().join("program.exe");
    fs::copy(env::current_exe().unwrap(), &program).unwrap();
    for name in libraries {
        fs::copy(mocks().join(name), folder.path().join(name)).unwrap();
    }
    alone_as(&program, prepare, body)
}

fn is_angle(gl: &WebGlRenderingContext) -> bool {
    assert_draws(gl);
    renderer(gl).starts_with("mock")
}

#[track_caller]
fn assert_says(error: impl ToString, words: &[&str]) {
    let error = error.to_string();
    assert!(words.iter().all(|it| error.contains(it)), "{error}");
}

const TOO_OLD: [&str; 4] = [
    "OpenGL 1.1.0 (GDI Generic)",
    "OpenGL 3.3",
    "Install the graphics driver",
    "put ANGLE",
];

#[test]
#[ignore = "needs mock drivers"]
fn with_opengl_1_1_a_canvas_says_what_was_found_and_what_to_install() {
    beside(
        &[NO_DRIVER],
        |it| it,
        || {
            let other = Foreign::new();
            assert_says(create_canvas(1, 1).get_context().err().unwrap(), &TOO_OLD);
            other.assert_current();
        },
    );
}

#[cfg(feature = "window")]
#[test]
#[ignore = "needs mock drivers"]
fn with_opengl_1_1_a_window_says_the_same() {
    beside(
        &[NO_DRIVER],
        |it| it,
        || {
            let window = Window::<()>::new("Old", 16, 16).unwrap();
            assert_says(window.canvas().get_context().err().unwrap(), &TOO_OLD);
        },
    );
}

#[test]
#[ignore = "needs mock drivers"]
fn angle_is_taken_unless_desktop_gl_is_asked_for() {
    beside(
        &ANGLE,
        |it| it,
        || {
            let (gles, desktop) = (context(), create_canvas_with(Backend::Gl, 1, 1));
            assert!(!is_angle(&desktop.get_context().unwrap()));
            assert!(is_angle(&gles));
            let other = Foreign::new();
            assert!(is_angle(&gles));
            other.assert_undisturbed();
        },
    );
}

#[test]
#[ignore = "needs mock drivers"]
fn threads_use_angle_one_at_a_time() {
    beside(
        &ANGLE,
        |it| it,
        || {
            let draw = || {
                let gl = context();
                assert!((0..20).all(|_| is_angle(&gl)));
            };
            thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(draw))));
        },
    );
}

#[cfg(feature = "window")]
fn assert_window_takes_angle(expected: bool) {
    let window = Window::new("Which", 16, 16).unwrap();
    assert_eq!(is_angle(&window.canvas().get_context().unwrap()), expected);
    let same = window.clone();
    window.request_animation_frame(move |_, _| {
        let closer = same.clone();
        same.set_timeout(move |_| closer.close(), 100);
    });
    window.run(()).unwrap();
}

#[cfg(feature = "window")]
#[test]
#[ignore = "needs mock drivers"]
fn angle_draws_to_a_window() {
    let stderr = beside(&ANGLE, |it| it, || assert_window_takes_angle(true));
    stderr.inspect(|stderr| assert_says(stderr, &["mock EGL: swapped"]));
}

fn assert_wgl_serves() {
    assert!(!is_angle(&context()));
    #[cfg(feature = "window")]
    assert_window_takes_angle(false);
}

#[test]
#[ignore = "needs mock drivers"]
fn angle_that_does_not_start_gives_way() {
    beside(
        &ANGLE,
        |it| it.env("MOCK_EGL_FAILS", "1"),
        assert_wgl_serves,
    );
}

#[test]
#[ignore = "needs mock drivers"]
fn angle_with_only_gl_es_2_gives_way() {
    beside(&ANGLE, |it| it.env("MOCK_EGL_ES2", "1"), assert_wgl_serves);
}

#[test]
#[ignore = "needs mock drivers"]
fn angle_is_not_taken_from_the_working_folder_or_the_path() {
    beside(
        &[],
        |it| it.current_dir(mocks()).env("PATH", &*mocks()),
        assert_wgl_serves,
    );
}

#[test]
#[ignore = "needs mock drivers"]
fn half_of_angle_is_not_used_and_the_error_names_the_other() {
    beside(
        &[NO_DRIVER, ANGLE[0]],
        |it| it.current_dir(mocks()),
        || {
            let error = create_canvas(1, 1).get_context().err().unwrap();
            assert_says(error, &["libGLESv2.dll could not be loaded"]);
        },
    );
}
