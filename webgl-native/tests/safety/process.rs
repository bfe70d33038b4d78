//! For tests that measure, limit or end the whole process.

use std::{
    any::type_name_of_val,
    env,
    process::{Command, Output},
};

const IS_ALONE: &str = "SAFETY_TEST_IS_ALONE";

/// Runs the calling test again in a process of its own, where it runs `body`: a closure written in
/// that test, whose type gives the test's name.
///
/// Gives that process's output, or in that process `None`.
pub fn in_new_process(body: impl FnOnce()) -> Option<Output> {
    if env::var_os(IS_ALONE).is_some() {
        body();
        return None;
    }
    let name = type_name_of_val(&body).trim_start_matches("safety::");
    let name = name.trim_end_matches("::{{closure}}");
    let output = Command::new(env::current_exe().unwrap())
        .args([name, "--exact", "--include-ignored", "--nocapture"])
        // With one thread, the test would run on the main one.
        .arg("--test-threads=2")
        .env(IS_ALONE, "1")
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("running 1 test"));
    Some(output)
}

/// As [`in_new_process`], and checks that the test passed there.
#[cfg(target_os = "linux")]
pub fn alone(body: impl FnOnce()) {
    if let Some(output) = in_new_process(body) {
        eprint!("{}", String::from_utf8_lossy(&output.stderr));
        assert!(output.status.success(), "{}", output.status);
        assert!(String::from_utf8_lossy(&output.stdout).contains(" 1 passed"));
    }
}

/// A number from the environment.
pub fn setting(name: &str) -> Option<u64> {
    let value = env::var(name).ok()?;
    Some(value.parse().expect("the setting is a whole number"))
}

/// The bytes in a row of `/proc/self/status`, such as `VmRSS`.
#[cfg(target_os = "linux")]
pub fn memory(row: &str) -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find(|line| line.starts_with(row)).unwrap();
    line.split_whitespace()
        .nth(1)
        .unwrap()
        .parse::<u64>()
        .unwrap()
        * 1024
}
