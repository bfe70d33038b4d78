//! For tests that measure or limit the memory of the whole process.

use std::{any::type_name_of_val, env, fs, process::Command};

const IS_ALONE: &str = "SAFETY_TEST_IS_ALONE";

/// Runs the calling test again in a process of its own, where it runs `body`: a closure written in
/// that test, whose type gives the test's name.
pub fn alone(body: impl FnOnce()) {
    if env::var_os(IS_ALONE).is_some() {
        return body();
    }
    let name = type_name_of_val(&body).trim_start_matches("safety::");
    let name = name.trim_end_matches("::{{closure}}");
    let output = Command::new(env::current_exe().unwrap())
        .args([name, "--exact", "--include-ignored", "--nocapture"])
        .env(IS_ALONE, "1")
        .output()
        .unwrap();
    eprint!("{}", String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success(), "{}", output.status);
    assert!(String::from_utf8_lossy(&output.stdout).contains(" 1 passed"));
}

/// The bytes in a row of `/proc/self/status`, such as `VmRSS`.
pub fn memory(row: &str) -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find(|line| line.starts_with(row)).unwrap();
    line.split_whitespace()
        .nth(1)
        .unwrap()
        .parse::<u64>()
        .unwrap()
        * 1024
}
