//! Runs this program again under a value of `WEBGL_QUIRKS`.

use std::{env, process::Command};

/// Runs the tests that `arguments` choose, and gives whether they passed and what they printed.
pub fn run(setting: &str, arguments: &[&str]) -> (bool, String) {
    let output = Command::new(env::current_exe().unwrap())
        .args(arguments)
        .args([
            "--skip",
            "all_forced_on",
            "--skip",
            "an_unknown_name_is_an_error_that_lists",
        ])
        .env("WEBGL_QUIRKS", setting)
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    assert!(!printed.contains("running 0 tests"), "{printed}");
    (output.status.success(), printed)
}
