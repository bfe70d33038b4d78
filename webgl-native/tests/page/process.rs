//! For tests of what a whole process does: its output, its limits and its logger.

use std::path::Path;
use std::process::Command;
use std::{env, thread};

const IS_CHILD: &str = "PAGE_TEST_IS_CHILD";

/// Runs the calling test again in a process of its own, with no display, where it runs `body`.
/// Gives that process's standard error, or `None` in the process itself.
pub fn alone(body: impl FnOnce()) -> Option<String> {
    alone_with(|command| command, body)
}

/// Whether this is the process that [`alone`] started.
pub fn is_alone() -> bool {
    env::var_os(IS_CHILD).is_some()
}

/// [`alone`], after `prepare` has changed the command.
pub fn alone_with(
    prepare: impl FnOnce(&mut Command) -> &mut Command,
    body: impl FnOnce(),
) -> Option<String> {
    alone_as(&env::current_exe().unwrap(), prepare, body)
}

/// [`alone_with`], in a copy of this program.
pub fn alone_as(
    program: &Path,
    prepare: impl FnOnce(&mut Command) -> &mut Command,
    body: impl FnOnce(),
) -> Option<String> {
    if is_alone() {
        body();
        return None;
    }
    let mut command = Command::new(program);
    command
        .arg(thread::current().name().unwrap())
        .args(["--exact", "--include-ignored", "--nocapture"])
        .env(IS_CHILD, "1")
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    let output = prepare(&mut command).output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{}: {stderr}", output.status);
    assert!(String::from_utf8_lossy(&output.stdout).contains(" 1 passed"));
    Some(stderr)
}
