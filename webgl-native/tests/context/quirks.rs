//! `WEBGL_QUIRKS`, by running this program's other tests under it.

use std::{env, process::Command};

/// Runs the tests that `arguments` choose, and gives whether they passed and what they printed.
fn run(setting: &str, arguments: &[&str]) -> (bool, String) {
    let output = Command::new(env::current_exe().unwrap())
        .args(arguments)
        .args(["--skip", "quirks::"])
        .env("WEBGL_QUIRKS", setting)
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    assert!(!printed.contains("running 0 tests"), "{printed}");
    (output.status.success(), printed)
}

#[test]
fn every_test_holds_with_all_forced_on() {
    let (passed, printed) = run("all", &[]);
    assert!(passed, "{printed}");
}

#[test]
fn an_unknown_name_is_an_error_that_lists_the_known_ones() {
    let (passed, printed) = run("all,-scisor-leak", &["a_scissor_box_holds"]);
    let message = r#"WEBGL_QUIRKS has "-scisor-leak", which is no workaround. The names are: all, scissor-leak, "#;
    assert!(!passed && printed.contains(message), "{printed}");
}
