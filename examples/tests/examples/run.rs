//! Runs the examples as a user does, with `cargo run`, from a folder outside the repository.

use std::process::Command;
use std::sync::LazyLock;

use tempfile::TempDir;
use webgl_native::prelude::*;

fn context() -> WebGlRenderingContext {
    create_canvas(1, 1).get_context().unwrap()
}

/// Plain OpenGL ES 2 has no multisampled renderbuffers.
static ANTIALIASES: LazyLock<bool> = LazyLock::new(|| context().get_parameter(gl::SAMPLES) != 0);

struct Run {
    succeeded: bool,
    stdout: String,
    stderr: String,
    /// The working folder, which is also the temporary one.
    folder: TempDir,
}

/// Runs an example with no display.
fn run(example: &str, settings: &[(&str, &str)], arguments: &[&str]) -> Run {
    let folder = TempDir::new().unwrap();
    let output = Command::new(env!("CARGO"))
        .args(["run", "--quiet", "--example", example, "--manifest-path"])
        .arg(asset!("../Cargo.toml"))
        .arg("--")
        .args(arguments)
        .current_dir(&folder)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env("TMPDIR", folder.path())
        .envs(settings.iter().copied())
        .output()
        .unwrap();
    Run {
        succeeded: output.status.success(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
        folder,
    }
}

fn capture(example: &str, frame: &str) -> Run {
    run(
        example,
        &[("WEBGL_CAPTURE", "out.png"), ("WEBGL_FRAME", frame)],
        &[],
    )
}

impl Run {
    fn picture(&self) -> Image {
        assert!(self.succeeded, "{}", self.stderr);
        Image::open(self.folder.path().join("out.png")).unwrap()
    }

    /// At most 0.1% of the pixels may differ by more than 3 in any channel. On a driver with no
    /// antialiasing edges cannot be the same, so there any colour between a pixel's neighbours counts.
    fn assert_matches(&self, example: &str) {
        let ours = self.picture();
        let frame = Image::open(asset!(format!("tests/frames/{example}.png"))).unwrap();
        assert_eq!(
            (ours.width(), ours.height()),
            (frame.width(), frame.height())
        );
        let (expected, width) = (frame.data().as_chunks::<4>().0, frame.width() as usize);
        let reach = usize::from(!*ANTIALIASES);
        let matches_near = |index: usize, pixel: &[u8]| {
            let rows = [
                index.saturating_sub(reach * width),
                index,
                index + reach * width,
            ];
            let near = rows
                .into_iter()
                .flat_map(|at| at.saturating_sub(reach)..=at + reach);
            let near = near.filter_map(|at| expected.get(at));
            (0..4).all(|channel| {
                let mut differences = near
                    .clone()
                    .map(|other| i16::from(pixel[channel]) - i16::from(other[channel]));
                differences.clone().any(|by| by <= 3) && differences.any(|by| by >= -3)
            })
        };
        let total = expected.len();
        let pixels = ours.data().chunks(4).enumerate();
        let differing = pixels
            .filter(|&(index, pixel)| !matches_near(index, pixel))
            .count();
        assert!(
            differing * 1000 <= total,
            "{differing} of {total} pixels differ"
        );
    }

    fn assert_failed_saying(&self, words: &[&str]) {
        assert!(!self.succeeded);
        assert!(!self.stderr.contains("panicked"), "{}", self.stderr);
        for word in words {
            assert!(self.stderr.contains(word), "{}", self.stderr);
        }
    }
}

macro_rules! match_their_frames {
    ($($example:ident),*) => {$(
        #[test]
        fn $example() {
            let run = capture(stringify!($example), "40");
            run.assert_matches(stringify!($example));
            assert!(!run.stderr.contains(".rs:"), "{}", run.stderr);
        }
    )*};
}

match_their_frames!(
    lesson6,
    texture_coords,
    lit_cube,
    triangle,
    gradient,
    texture_strip,
    carousel
);
match_their_frames!(camera, render_to_texture, cube_map, hello);
match_their_frames!(shapes);

/// A capture has only the canvas, unless it is asked for what is over that too.
#[test]
fn controls_and_labels() {
    for example in ["controls", "labels"] {
        capture(example, "40").assert_matches(example);
        let settings = [
            ("WEBGL_CAPTURE", "out.png"),
            ("WEBGL_FRAME", "40"),
            ("WEBGL_OVERLAY", "1"),
        ];
        run(example, &settings, &[]).assert_matches(&format!("{example}-overlay"));
    }
    run("labels", &[("WEBGL_OVERLAY", "yes")], &[]).assert_failed_saying(&["WEBGL_OVERLAY", "yes"]);
}

/// GL ES 2 cannot back WebGL 2, and there the example must say so.
fn assert_webgl2_example(example: &str) {
    let run = capture(example, "40");
    if create_canvas(1, 1).get_context2().is_ok() {
        run.assert_matches(example);
        assert!(!run.stderr.contains(".rs:"), "{}", run.stderr);
    } else {
        run.assert_failed_saying(&["WebGL 2 needs OpenGL ES 3.0", "gives OpenGL ES 2"]);
    }
}

#[test]
fn particles() {
    assert_webgl2_example("particles");
}

#[test]
fn uniform_blocks() {
    assert_webgl2_example("uniform_blocks");
}

#[test]
fn volume() {
    assert_webgl2_example("volume");
}

#[test]
fn deferred() {
    assert_webgl2_example("deferred");
}

#[test]
fn instancing() {
    let run = capture("instancing", "40");
    match context().get_extension::<AngleInstancedArrays>() {
        Some(_) => run.assert_matches("instancing"),
        None => run.assert_failed_saying(&["cannot draw instances"]),
    }
}

#[test]
fn info() {
    let settings = [("WEBGL_BACKEND", "gl"), ("WEBGL_QUIRKS", "-all,atan")];
    let report = run("info", &settings, &[]);
    assert!(report.succeeded, "{}", report.stderr);
    for part in [
        "Setting:  WEBGL_QUIRKS=-all,atan\n",
        "Backend:  desktop OpenGL\n",
        "\n  MAX_TEXTURE_SIZE ",
        "\n  OES_texture_float\n",
        "Workarounds (1):\n  atan\n",
    ] {
        assert!(report.stdout.contains(part), "{}", report.stdout);
    }
    run("info", &[], &["widow"]).assert_failed_saying(&["widow", "window"]);
}

#[test]
fn npot() {
    let run = capture("npot", "40");
    run.assert_matches("npot");
    assert!(
        run.stdout.contains("INVALID_OPERATION: true"),
        "{}",
        run.stdout
    );
    assert!(run.stderr.contains("npot.rs:"), "{}", run.stderr);
}

#[test]
fn two_windows() {
    let run = capture("two_windows", "40");
    run.assert_matches("two_windows");
    let file = |name| run.folder.path().join(name);
    std::fs::rename(file("out-window2.png"), file("out.png")).unwrap();
    run.assert_matches("two_windows-window2");
}

#[test]
fn headless() {
    run("headless", &[], &["out.png"]).assert_matches("headless");
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_frame_60_is_saved_in_the_temporary_folder() {
    let run = run("lesson6", &[], &[]);
    assert!(
        run.succeeded && run.stderr.contains("no display"),
        "{}",
        run.stderr
    );
    let path = run
        .stdout
        .trim()
        .strip_prefix("Saved the last frame as ")
        .unwrap();
    assert!(std::path::Path::new(path).starts_with(&run.folder));
    assert!(Image::open(path).unwrap().data() == capture("lesson6", "60").picture().data());
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_driver_the_error_says_what_was_tried_and_what_to_install() {
    let no_drivers = [("__EGL_VENDOR_LIBRARY_FILENAMES", "absent.json")];
    run("triangle", &no_drivers, &[]).assert_failed_saying(&["Tried:\n  EGL", "apt install"]);
}

#[test]
fn bad_settings_are_named() {
    capture("triangle", "4o").assert_failed_saying(&["WEBGL_FRAME", "4o"]);
    run("triangle", &[("WEBGL_BACKEND", "vulkan")], &[])
        .assert_failed_saying(&["WEBGL_BACKEND", "vulkan"]);
    run("triangle", &[("WEBGL_CAPTURE", "absent/out.png")], &[])
        .assert_failed_saying(&["cannot save absent/out.png"]);
}
