//! The options for the WebGL 2 suite, and for runs that take hours.

use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::{Folder, PRELUDE};

const PASSES: &str = "check(true); finish()";
const FAILS: &str = "for (const n of [1, 2, 3, 4, 5]) check(false, 'fault ' + n); finish()";

/// The names of the pages that a run with `arguments` reports.
fn chosen(folder: &Folder, arguments: &str) -> String {
    let run = folder.run(&format!("suite --report report.tsv {arguments}"));
    run.assert(0, &[]);
    let rows = folder.report();
    let paths = rows.iter().map(|row| row.split(' ').next().unwrap());
    let names: Vec<_> = paths.map(|path| path.rsplit('/').next().unwrap()).collect();
    names.join(" ")
}

#[test]
fn each_version_has_its_pages_and_tells_them_which_it_is() {
    let script = "check(true); console.log(`<${new URLSearchParams(location.search).get('webglVersion')}>`); finish()";
    let folder = Folder::with_suite(&["old", "both", "new"].map(|page| (page, script)));
    let list = "--max-version 1.9.9 old\nboth\n--min-version 2.0.1 new\n--min-version 2.0.2 later";
    folder.write("00_test_list.txt", list);
    assert_eq!(chosen(&folder, "--webgl 1"), "old both");
    assert_eq!(chosen(&folder, "--webgl 2"), "both new");
    folder.run("suite both --console").assert(0, &["<null>"]);
    (folder.run("suite both --console --webgl 2")).assert(0, &["<2>"]);
    folder.run("suite --webgl 3").assert(2, &["1, 2"]);
}

#[test]
fn groups_go_by_folder_and_deqp_runs_only_on_request() {
    let pages = [
        "conformance2/textures/misc/a",
        "deqp/framework/b",
        "conformance2/glsl3/c",
        "deqp/data/d",
        "conformance2/extensions/e",
        "conformance2/textures/canvas/f",
        "deqp/functional/gles3/g",
        "conformance2/textures/video/h",
    ];
    let folder = Folder::with_suite(&pages.map(|page| (page, PASSES)));
    for (selection, wanted) in [
        ("--group core", "a b"),
        ("--group shaders", "c d"),
        ("--group extensions --group images", "e f"),
        ("--group deqp", "g"),
        ("--group browser", "h"),
        ("deqp/func", "g"),
        ("/", "a b c d e f h"),
    ] {
        assert_eq!(chosen(&folder, &format!("--webgl 2 {selection}")), wanted);
    }
    (folder.run("suite --webgl 2 gles3")).assert(2, &["--group deqp"]);
}

#[test]
fn samples_are_by_group_and_shards_divide_them() {
    let pages = ["a", "b", "c", "deqp/d", "deqp/e", "deqp/f"];
    let folder = Folder::with_suite(&pages.map(|page| (page, PASSES)));
    assert_eq!(chosen(&folder, "--every 2"), "a c d f");
    assert_eq!(chosen(&folder, "--every 2 --group shaders"), "d f");
    assert_eq!(chosen(&folder, "--every 2 --shard 1/3"), "a f");
    assert_eq!(chosen(&folder, "--every 2 --shard 3/3"), "d");
    assert_eq!(chosen(&folder, "--shard 7/7"), "");
    for shard in ["0/2", "3/2", "1/0", "2"] {
        (folder.run(&format!("suite --shard {shard}"))).assert(2, &["K from 1 to N"]);
    }
}

#[test]
fn a_run_that_was_killed_goes_on_from_its_report() {
    // The second page ends by itself when the runner has gone.
    let endless = "for (;;);";
    let folder = Folder::with_suite(&[("a", PASSES), ("b", endless), ("c", PASSES)]);
    let mut command = folder.command("suite --report report.tsv --jobs 1");
    let mut runner = command.stderr(Stdio::null()).spawn().unwrap();
    let deadline = Instant::now() + Duration::from_secs(120);
    while !folder.path("report.tsv").exists() && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(10));
    }
    runner.kill().unwrap();
    runner.wait().unwrap();
    assert_eq!(folder.report(), ["a pass 1 0"]);

    folder.write("a", "This would not pass.");
    folder.write("b", format!("{PRELUDE}<script>{PASSES}</script>"));
    let run = folder.run("suite --report report.tsv --resume");
    run.assert(0, &["1/2 pages, about", "left", "total           3     3"]);
    assert_eq!(folder.report(), ["a pass 1 0", "b pass 1 0", "c pass 1 0"]);
}

#[test]
fn joined_reports_resume_and_lose_no_row() {
    let folder = Folder::with_suite(&["a", "b", "c"].map(|page| (page, PASSES)));
    let header = "page\tverdict\tpassed\tfailed\r\n";
    let joined = format!("\u{feff}{header}c\tpass\t7\t0\r\n{header}a\tcrash\t2\t1\r\n");
    folder.write("report.tsv", joined);
    (folder.run("suite --report report.tsv --resume b")).assert(0, &[]);
    assert_eq!(folder.report(), ["a crash 2 1", "b pass 1 0", "c pass 7 0"]);
    (folder.run("suite --report report.tsv --resume")).assert(1, &["unexpected failure: a"]);
    (folder.run("suite --report report.tsv --retry")).assert(0, &[]);
    assert_eq!(folder.report(), ["a pass 1 0", "b pass 1 0", "c pass 7 0"]);
}

#[test]
fn a_file_that_is_not_this_suites_report_is_refused_and_kept() {
    let folder = Folder::with_suite(&[("a", PASSES)]);
    for (text, problem) in [
        ("my notes", "not a row"),
        ("a\tgood\t1\t0", "not a verdict"),
        ("a\tpass\tmany\t0", "not a count"),
        ("z\tpass\t1\t0", "z is not in this version"),
    ] {
        folder.write("report.tsv", text);
        (folder.run("suite --report report.tsv --resume")).assert(2, &["report.tsv:1", problem]);
        assert_eq!(fs::read_to_string(folder.path("report.tsv")).unwrap(), text);
    }
    folder.run("suite --resume").assert(2, &["--report"]);
}

#[test]
fn a_failing_page_shows_its_first_messages() {
    let folder = Folder::with_suite(&[("a", FAILS)]);
    let shown = |arguments| folder.run(arguments).text.matches("fault ").count();
    assert_eq!(shown("suite"), 3);
    assert_eq!(shown("suite --messages 0"), 0);
    assert_eq!(shown("suite --messages 4"), 4);
    assert_eq!(shown("suite --verbose"), 5);
}
