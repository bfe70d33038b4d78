//! Runs `conformance compare` on pages of our own. This program is also their ports.

mod cards;
mod changes;
mod command;
mod harmless;
mod mistakes;
mod recording;
mod sparks;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

#[test]
#[ignore = "the other tests run it"]
fn cards() -> webgl_native::Result {
    cards::run()
}

#[test]
#[ignore = "the other tests run it"]
fn sparks() -> webgl_native::Result {
    sparks::run()
}

fn crate_folder() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages() -> PathBuf {
    crate_folder().join("tests/compare/pages")
}

/// A finished comparison.
struct Run {
    code: Option<i32>,
    report: String,
    errors: String,
    /// Where it ran, and also its folder for temporary files.
    folder: TempDir,
}

/// The start of a command line that ends with the port's.
fn compare(page: &Path, options: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_conformance"));
    command.arg("compare").arg(page).args(options).arg("--");
    // GL ES 2 has no WebGL 2.
    command.env_remove("MESA_GLES_VERSION_OVERRIDE");
    command
}

/// Compares two frames of a page with a port, which makes these changes.
fn with_port(page: &Path, port: &str, changes: &str) -> Run {
    let mut command = compare(page, &["--frame", "2"]);
    command
        .arg(env::current_exe().unwrap())
        .args(["--ignored", "--exact", port]);
    Run::of(command.env(changes::VARIABLE, changes))
}

fn with_changes(scene: &str, changes: &str) -> Run {
    with_port(&pages().join(format!("{scene}.html")), scene, changes)
}

/// Compares three frames of two scripts, each after `set_up`. The page host runs the second as the port.
fn with_scripts(set_up: &str, scripts: [&str; 2]) -> Run {
    let folder = TempDir::new().unwrap();
    let helpers = fs::read_to_string(pages().join("helpers.js")).unwrap();
    let [page, port] =
        [("page.html", scripts[0]), ("port.html", scripts[1])].map(|(name, script)| {
            let markup = format!(
                "<canvas width=8 height=8></canvas><script>{helpers}{set_up}\n{script}</script>"
            );
            fs::write(folder.path().join(name), markup).unwrap();
            folder.path().join(name)
        });
    let mut command = compare(&page, &["--frame", "3"]);
    command.args([env!("CARGO_BIN_EXE_conformance"), "page", "--frame", "3"]);
    Run::of(command.arg(port))
}

/// Gives `draw(x)`, which draws a point at x, in a colour that is very sensitive to it.
const POINT: &str = "const gl = document.querySelector('canvas').getContext('webgl');
    const program = createProgram(gl,
        'uniform highp float x; void main() { gl_Position = vec4(x, 0, 0, 1); gl_PointSize = 4.; }',
        'uniform highp float x; void main() { gl_FragColor = vec4(fract(x * 50000.), 1, 0, 1); }');
    gl.useProgram(program);
    const clear = () => gl.clear(gl.COLOR_BUFFER_BIT);
    const draw = (x) => (gl.uniform1f(gl.getUniformLocation(program, 'x'), x), gl.drawArrays(gl.POINTS, 0, 1));";

impl Run {
    fn of(command: &mut Command) -> Self {
        let folder = TempDir::new().unwrap();
        let output = command
            .current_dir(&folder)
            .env("TMPDIR", folder.path())
            .output()
            .unwrap();
        let [report, errors] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Self {
            code: output.status.code(),
            report,
            errors,
            folder,
        }
    }

    fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.folder).unwrap();
        entries
            .map(|it| it.unwrap().file_name().into_string().unwrap())
            .collect()
    }

    #[track_caller]
    fn assert(&self, code: i32, text: &str, phrases: &[&str]) {
        assert_eq!(self.code, Some(code), "{}{}", self.report, self.errors);
        for phrase in phrases {
            assert!(text.contains(phrase), "no {phrase:?} in\n{text}");
        }
        assert_eq!(
            self.files().len(),
            usize::from(code == 1),
            "{:?}",
            self.files()
        );
    }

    #[track_caller]
    fn assert_agrees(&self) {
        self.assert(0, &self.report, &["no difference"]);
    }

    /// The first phrase is in the first line.
    #[track_caller]
    fn assert_differs(&self, phrases: &[&str]) {
        println!("{}", self.report);
        self.assert(1, &self.report, phrases);
        self.assert(1, self.report.lines().next().unwrap(), &phrases[..1]);
    }

    #[track_caller]
    fn assert_fails(&self, phrases: &[&str]) {
        self.assert(2, &self.errors, phrases);
        assert_eq!(self.report, "");
    }
}
