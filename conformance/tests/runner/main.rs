//! Runs the `conformance` program on small pages of our own.

mod cases;
mod confinement;
mod documents;
mod drawings;
mod host;
mod libraries;
mod long_runs;
#[cfg(target_os = "linux")]
mod memory;
mod page;
mod suite;
mod view;
mod webgl2;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

/// What the test pages share: assertions, and a way to finish.
const PRELUDE: &str = r#"<script>
    const harness = window.parent.webglTestHarness;
    const check = (holds, message) => harness.reportResults(location.pathname, holds, message);
    const same = (got, wanted) => check(String(got) === String(wanted), `${got} is not ${wanted}`);
    const finish = () => harness.notifyFinished(location.pathname);
</script>"#;

/// Markup that gives a page the context without which it fails.
const CONTEXT: &str = "<canvas id=first></canvas><script>first.getContext('2d')</script>";

/// A temporary folder to run the program in.
struct Folder(TempDir);

struct Run {
    code: Option<i32>,
    /// Standard output and then standard error.
    text: String,
}

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A suite with one page for each script.
    fn with_suite(pages: &[(&str, &str)]) -> Self {
        let folder = Self::new();
        let mut list = String::new();
        for (name, script) in pages {
            folder.write(name, format!("{PRELUDE}<body><script>{script}</script>"));
            list += &format!("{name}\n");
        }
        folder.write("00_test_list.txt", list);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_conformance"));
        command
            .args(arguments.split(' '))
            .current_dir(&self.0)
            .env("WEBGL_SUITE", self.0.path());
        // GL ES 2 has no WebGL 2.
        if arguments.contains("--webgl 2") {
            command.env_remove("MESA_GLES_VERSION_OVERRIDE");
        }
        command
    }

    fn run(&self, arguments: &str) -> Run {
        self.run_in(".", arguments)
    }

    fn run_in(&self, working_folder: &str, arguments: &str) -> Run {
        Run::of(
            self.command(arguments)
                .current_dir(self.path(working_folder)),
        )
    }

    /// Runs a page that has a context, and then `markup`.
    fn run_page(&self, markup: &str) -> Run {
        self.write("page.html", format!("{CONTEXT}{markup}"));
        self.run("page page.html --frame 3")
    }

    /// Runs with no room for any file to grow, as on a full disk.
    #[cfg(unix)]
    fn run_with_no_room(&self, arguments: &str) -> Run {
        let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {arguments}");
        let mut command = Command::new("sh");
        command.args(["-c", &script, env!("CARGO_BIN_EXE_conformance")]);
        Run::of(command.current_dir(&self.0))
    }

    /// The rows of `report.tsv`, with spaces between the columns.
    fn report(&self) -> Vec<String> {
        let text = fs::read_to_string(self.path("report.tsv")).unwrap();
        let rows = text
            .strip_prefix("page\tverdict\tpassed\tfailed\n")
            .unwrap();
        rows.lines().map(|row| row.replace('\t', " ")).collect()
    }
}

impl Run {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            code: output.status.code(),
            text: String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        }
    }

    #[track_caller]
    fn assert(&self, code: i32, phrases: &[&str]) {
        assert_eq!(self.code, Some(code), "{}", self.text);
        for phrase in phrases {
            assert!(self.text.contains(phrase), "no {phrase:?} in {}", self.text);
        }
    }
}
