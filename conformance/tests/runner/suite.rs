//! Selecting pages, judging them and reporting.

use crate::Folder;

const PASSES: &str = "check(true); finish()";
const FAILS: &str = "check(true); check(false, 'red is not green'); finish()";

#[test]
fn only_a_page_that_finishes_with_assertions_and_no_failure_passes() {
    let folder = Folder::with_suite(&[
        ("passes.html", PASSES),
        ("fails.html", FAILS),
        ("throws.html", "check(true); finish(); missing()"),
        (
            "throws-later.html",
            "check(true); setTimeout(() => null.x); setTimeout(finish, 5)",
        ),
        (
            "rejects.html",
            "check(true); Promise.reject(new Error('unheard')); finish()",
        ),
        (
            "recurses.html",
            "check(true); finish(); (function again() { again() })()",
        ),
        ("asserts-nothing.html", "finish()"),
        (
            "only-skips.html",
            "harness.reportResults('', true, '', true); finish()",
        ),
        ("never-finishes.html", "check(true)"),
        ("forges.html", "check(false, 'x\\nPASS \\nFINISHED ')"),
        ("conformance/textures/video/any.html", FAILS),
    ]);
    let run = folder.run("suite --report report.tsv --verbose");
    run.assert(
        1,
        &["red is not green", "missing is not defined", "unheard"],
    );
    assert_eq!(
        folder.report(),
        [
            "passes.html pass 1 0",
            "fails.html fail 1 1",
            "throws.html fail 1 0",
            "throws-later.html fail 1 0",
            "rejects.html fail 1 0",
            "recurses.html fail 1 0",
            "asserts-nothing.html fail 0 0",
            "only-skips.html fail 0 0",
            "never-finishes.html timeout 1 0",
            "forges.html fail 0 1",
            "conformance/textures/video/any.html out-of-scope 0 0",
        ]
    );
}

#[test]
fn a_hang_is_stopped() {
    let folder = Folder::with_suite(&[("hangs.html", "for (;;);")]);
    let run = folder.run("suite --report report.tsv --timeout 1");
    run.assert(1, &["unexpected failure: hangs.html"]);
    assert_eq!(folder.report(), ["hangs.html timeout 0 0"]);
}

#[cfg(unix)]
#[test]
fn a_crash_fails_that_page_alone() {
    let folder = Folder::with_suite(&[("dies.html", "for (;;);"), ("passes.html", PASSES)]);
    // The system kills the first page's process when it has had three seconds of processor time.
    let script = "ulimit -c 0; ulimit -t 3; exec \"$0\" suite --dir . --report report.tsv";
    let mut command = std::process::Command::new("sh");
    command.args(["-c", script, env!("CARGO_BIN_EXE_conformance")]);
    let output = command.current_dir(&folder.0).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(
        folder.report(),
        ["dies.html crash 0 0", "passes.html pass 1 0"]
    );
}

#[test]
fn surprises_in_either_direction_fail_the_run() {
    let folder = Folder::with_suite(&[("passes.html", PASSES), ("fails.html", FAILS)]);
    let run_expecting = |expected: &str| {
        folder.write("expected.txt", expected);
        folder.run("suite --expected expected.txt")
    };
    run_expecting("# none").assert(1, &["unexpected failure: fails.html"]);
    run_expecting("fails.html all it is red").assert(0, &["expected to fail: it is red"]);
    run_expecting("fails.html all a\npasses.html all b")
        .assert(1, &["unexpected pass: passes.html"]);
    run_expecting("fails.html all").assert(2, &["line 1 is not PAGE DRIVERS CAUSE"]);
    run_expecting("fails.html vulkan why").assert(2, &["\"vulkan\" is not one of"]);
}

#[test]
fn a_failure_can_be_expected_on_one_kind_of_driver() {
    let folder = Folder::with_suite(&[("fails.html", FAILS)]);
    let accepted = ["gles3", "gl", "gles2"].into_iter().filter(|driver| {
        folder.write("expected.txt", format!("fails.html {driver} it is red"));
        let run = folder.run("suite --expected expected.txt");
        assert_eq!(
            run.code == Some(0),
            run.text.contains(&format!("on a {driver} driver"))
        );
        run.code == Some(0)
    });
    assert_eq!(accepted.count(), 1);
}

#[test]
fn lists_nest_and_select_by_version_and_filter() {
    let pages = ["a/one.html", "a/two.html", "deqp/three.html"].map(|page| (page, PASSES));
    let folder = Folder::with_suite(&pages);
    let root =
        "\u{feff}// note\r\na/list.txt\r\n--min-version 2.0.0 absent/list.txt\r\ndeqp/three.html";
    folder.write("00_test_list.txt", root);
    folder.write(
        "a/list.txt",
        "--min-version 1.0.4 one.html\n--max-version 1.9.9 --slow two.html\n\
         --min-version 1.0.5 new.html\n--max-version 1.0.3 old.html\n#off.html",
    );
    for (selection, wanted) in [
        ("html", &pages[..]),
        ("two three", &pages[1..]),
        ("--group shaders", &pages[2..]),
    ] {
        folder
            .run(&format!("suite --report report.tsv {selection}"))
            .assert(0, &["total"]);
        let rows: Vec<_> = wanted
            .iter()
            .map(|(page, _)| format!("{page} pass 1 0"))
            .collect();
        assert_eq!(folder.report(), rows);
    }
    folder.run("suite nothing").assert(2, &["no page in"]);
}

#[test]
fn a_missing_suite_says_how_to_get_it() {
    let run = Folder::new().run("suite");
    run.assert(
        2,
        &[
            "git clone https://github.com/KhronosGroup/WebGL",
            "f15a73f727d8",
        ],
    );
}

#[cfg(unix)]
#[test]
fn a_report_is_replaced_whole_or_left_alone() {
    let folder = Folder::with_suite(&[("passes.html", PASSES)]);
    folder.write("kept.tsv", "old");
    std::os::unix::fs::symlink("kept.tsv", folder.path("report.tsv")).unwrap();
    let files = || std::fs::read_dir(&folder.0).unwrap().count();
    let files_before = files();
    let run = folder.run_with_no_room("suite --dir . --report report.tsv");
    run.assert(2, &["cannot write report.tsv"]);
    assert_eq!(std::fs::read(folder.path("kept.tsv")).unwrap(), b"old");

    folder.run("suite --report report.tsv").assert(0, &[]);
    assert_eq!(folder.report(), ["passes.html pass 1 0"]);
    assert!(folder.path("report.tsv").is_symlink());
    assert_eq!(files(), files_before);

    let run = folder.run("suite --report absent/report.tsv");
    run.assert(2, &["cannot write absent/report.tsv"]);
    assert!(!run.text.contains("total"));
}
