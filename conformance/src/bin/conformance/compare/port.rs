//! Runs the port's command, and collects what it records.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use anyhow::{Context, Result, bail, ensure};
use conformance::recording::Recording;
use signal_hook::consts::TERM_SIGNALS;

/// A port that never ends must not fill the disk before its time is up.
const MOST_GIB: u64 = 2;
const POLL: Duration = Duration::from_millis(10);

pub fn record(command: &[OsString], frames: u32, limit: Duration) -> Result<Recording> {
    let is_interrupted = Arc::new(AtomicBool::new(false));
    let has_tidied = Arc::new(AtomicBool::new(false));
    for &signal in TERM_SIGNALS {
        signal_hook::flag::register_conditional_default(signal, has_tidied.clone())?;
        signal_hook::flag::register(signal, is_interrupted.clone())?;
    }
    let contents = run(command, frames, limit, &is_interrupted);
    has_tidied.store(true, Ordering::SeqCst);
    ensure!(!is_interrupted.load(Ordering::SeqCst), "interrupted");
    Recording::from_file(&contents?).context("cannot read the port's recording; build the port and this command from the same webgl-native")
}

/// Returns the contents of the recording, and leaves no file and no process behind.
fn run(
    words: &[OsString],
    frames: u32,
    limit: Duration,
    is_interrupted: &AtomicBool,
) -> Result<Vec<u8>> {
    let folder = tempfile::Builder::new()
        .prefix("webgl-compare-")
        .tempdir()
        .context("cannot make a temporary folder")?;
    let file = std::path::absolute(folder.path().join("calls"))?;
    let mut command = Command::new(&words[0]);
    // A window that is captured draws off screen, on the page's clock, and closes at that frame.
    (command.args(&words[1..]))
        .env(webgl_native::recording::VARIABLE, &file)
        .env("WEBGL_CAPTURE", file.with_file_name("frame.png"))
        .env("WEBGL_FRAME", frames.to_string())
        .stdin(Stdio::null())
        .stdout(io::stderr());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let name = Vec::from_iter(words.iter().map(|it| it.to_string_lossy())).join(" ");
    let mut child = command
        .spawn()
        .with_context(|| format!("cannot run `{name}`"))?;
    let status = wait(&mut child, &file, limit, is_interrupted).inspect_err(|_| stop(&mut child));
    let status = status.with_context(|| format!("`{name}` was stopped"))?;
    ensure!(
        status.success(),
        "`{name}` failed ({status}), so the port was not compared"
    );
    match fs::read(&file) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => bail!(
            "`{name}` recorded nothing: it made no WebGL context, or is built on a webgl-native that cannot record"
        ),
        contents => contents.context("cannot read the port's recording"),
    }
}

fn wait(
    child: &mut Child,
    file: &Path,
    limit: Duration,
    is_interrupted: &AtomicBool,
) -> Result<ExitStatus> {
    let start = Instant::now();
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        ensure!(!is_interrupted.load(Ordering::SeqCst), "interrupted");
        ensure!(
            start.elapsed() < limit,
            "it did not end in {} s; --timeout gives it longer",
            limit.as_secs()
        );
        let size = fs::metadata(file).map_or(0, |it| it.len());
        ensure!(
            size <= MOST_GIB << 30,
            "it has recorded over {MOST_GIB} GiB; compare fewer frames"
        );
        thread::sleep(POLL);
    }
}

/// Ends the command, and on Unix whatever it has started.
fn stop(child: &mut Child) {
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    }
    _ = child.kill();
    _ = child.wait();
}
