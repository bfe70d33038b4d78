//! The recorder misses no call, and a file from it is read whole or refused.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use conformance::recording::{Call, Recording};
use tempfile::TempDir;

use crate::crate_folder;

fn run_port(file: &Path) -> String {
    let mut port = Command::new(env::current_exe().unwrap());
    port.args(["--ignored", "--exact", "sparks", "--nocapture"])
        .env("WEBGL_RECORD", file);
    let output = port
        .env_remove("MESA_GLES_VERSION_OVERRIDE")
        .output()
        .unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_file_is_never_overwritten_and_a_damaged_one_is_refused() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("calls");
    assert_eq!(run_port(&file), "");
    let bytes = fs::read(&file).unwrap();
    assert!(run_port(&file).contains("WEBGL_RECORD: cannot record to"));
    assert_eq!(fs::read(&file).unwrap(), bytes);

    let whole = Recording::from_file(&bytes).unwrap();
    let is_draw = |call: &Call| {
        matches!(
            call,
            Call::DrawArraysInstanced {
                count: 1,
                instance_count: 3,
                ..
            }
        )
    };
    assert_eq!(
        whole
            .entries()
            .iter()
            .filter(|it| is_draw(&it.call))
            .count(),
        2
    );
    let error = Recording::from_file(&bytes[..bytes.len() - 1]).unwrap_err();
    assert_eq!(error.to_string(), "it is cut short or damaged");
    for at in (0..bytes.len()).step_by(97) {
        let mut damaged = bytes.clone();
        damaged[at] ^= 0x80;
        let read = Recording::from_file(&damaged);
        assert!(read.is_err() || read.unwrap().entries().len() == whole.entries().len());
    }
}

/// A method of the context or of an extension is recorded, unless it only answers a question.
#[test]
fn every_method_that_changes_something_is_recorded_and_decoded() {
    const QUESTIONS: &[&str] = &[
        "get_",
        "is_",
        "as_",
        "check_",
        "last_error",
        "client_wait_sync",
        "wait_for_results",
        "drawing_buffer_width",
        "drawing_buffer_height",
        "drawing_buffer_format",
        "drawing_buffer_color_space",
        "unpack_color_space",
        "read_pixels(",
        "read_pixels_with_offset",
        // What follows is recorded as a new context.
        "restore_context",
    ];
    let table = fs::read_to_string(crate_folder().join("src/recording/calls.rs")).unwrap();
    let mut names = BTreeSet::new();
    for folder in ["context/webgl1", "context/webgl2", "extensions"] {
        for file in fs::read_dir(crate_folder().join("../webgl-api/src").join(folder)).unwrap() {
            let text = fs::read_to_string(file.unwrap().path()).unwrap();
            for (before, method) in text
                .match_indices("\n    pub fn ")
                .map(|(at, it)| (&text[..at], &text[at + it.len()..]))
            {
                let owner = before.rsplit("\nimpl ").next().unwrap();
                let is_entry_point = ["WebG", "Webgl", "Ext", "Oes", "Angle"]
                    .iter()
                    .any(|it| owner.starts_with(it));
                if !is_entry_point || QUESTIONS.iter().any(|it| method.starts_with(it)) {
                    continue;
                }
                let body = method.split("\n    }\n").next().unwrap();
                let name = body.split(['(', '<']).next().unwrap();
                let through_lifetimes = name.starts_with("create_") || name.starts_with("delete_");
                assert!(
                    through_lifetimes || body.contains(&format!("; {name}")),
                    "{name} has no record!"
                );
                assert!(
                    table.contains(&format!("= {name}(")),
                    "{name} is not in calls.rs"
                );
                names.insert(name.to_owned());
            }
        }
    }
    assert!(names.len() > 150, "{names:?}");
}
