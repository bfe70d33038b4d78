//! Captures of several frames, and of several windows.

use std::cell::Cell;
use std::fs;
use std::rc::Rc;

use webgl_native::prelude::*;

use crate::fill;
use crate::process::alone_with;

struct Saved {
    /// Each file's name and the red of its pixel, as `name=red`, in order.
    files: String,
    stderr: String,
}

/// What `program` saves. `None` in the process that runs it.
fn capture(name: &str, frames: &str, program: impl FnOnce() -> Result) -> Option<Saved> {
    let folder = tempfile::tempdir().unwrap();
    let settings = [("WEBGL_CAPTURE", name), ("WEBGL_FRAME", frames)];
    let stderr = alone_with(
        |command| command.envs(settings).current_dir(&folder),
        || _ = program().inspect_err(|error| eprintln!("{error}")),
    )?;
    let describe = |entry: fs::DirEntry| {
        let red = Image::open(entry.path()).unwrap().data()[0];
        format!("{}={red}", entry.file_name().display())
    };
    let entries = fs::read_dir(&folder).unwrap().map(Result::unwrap);
    let mut files: Vec<_> = entries.map(describe).collect();
    files.sort();
    let files = files.join(" ");
    Some(Saved { files, stderr })
}

/// Shows `first` as its red before any frame, and one more in each.
fn count_from<S: 'static>(window: &Window<S>, first: u8) -> Result {
    fill(&window.canvas().get_context()?, [first, 0, 0, 255]);
    let same = window.clone();
    window.request_animation_frame(move |_, _| count_from(&same, first + 1));
    Ok(())
}

fn counter<S: 'static>(first: u8) -> Result<Window<S>> {
    let window = Window::new("Counter", 1, 1)?;
    count_from(&window, first)?;
    Ok(window)
}

#[test]
fn each_frame_of_a_range_or_list_has_a_numbered_file() {
    for (name, frames, expected) in [
        ("a.png", "3", "a.png=3"),
        ("100%done.png", "3", "100%done.png=3"),
        ("a.png", "8..10", "a-08.png=8 a-09.png=9 a-10.png=10"),
        ("a.b.png", "0..=1", "a.b-0.png=0 a.b-1.png=1"),
        ("a", "2..2", "a-2=2"),
        ("%d.png", " 7, 1 .. 2,2", "1.png=1 2.png=2 7.png=7"),
        ("f%03d.png", "4,12", "f004.png=4 f012.png=12"),
        ("f%03d.png", "4", "f004.png=4"),
    ] {
        let Some(saved) = capture(name, frames, || counter(0)?.run(())) else {
            return;
        };
        assert_eq!((&*saved.files, &*saved.stderr), (expected, ""));
    }
}

#[test]
fn a_bad_range_or_name_is_explained_and_nothing_is_saved() {
    let unsaved = format!("cannot save absent{}a-1.png", std::path::MAIN_SEPARATOR);
    for (name, frames, words) in [
        ("a.png", "9..3", "9..3 ends before it starts"),
        ("a.png", "1..", "a range such as 1..60"),
        ("a.png", "1-60", "a range such as 1..60"),
        ("a.png", "1,,2", "a range such as 1..60"),
        ("a.png", "-1..2", "from 0 up"),
        ("a.png", "1..2..3", "a range such as 1..60"),
        ("a.png", "0..18446744073709551615", "at most 100000"),
        ("%s.png", "1..2", "written %d"),
        ("%d-%d.png", "1..2", "its one place"),
        ("frames/", "1..2", "must name a file"),
        (".", "1..2", "must name a file"),
        ("absent/a.png", "1..2", &unsaved),
    ] {
        let Some(saved) = capture(name, frames, || counter(0)?.run(())) else {
            return;
        };
        assert!(saved.stderr.contains(words), "{}", saved.stderr);
        assert_eq!(saved.files, "");
    }
}

#[test]
fn saving_frame_0_does_not_clear_it_under_frame_1() {
    let program = || {
        let window = Window::new("", 1, 1)?;
        let gl = window.canvas().get_context()?;
        fill(&gl, [9, 0, 0, 255]);
        window.request_animation_frame(move |_, _| {
            gl.color_mask(false, true, true, true);
            fill(&gl, [0, 0, 0, 255]);
        });
        window.run(())
    };
    if let Some(saved) = capture("a.png", "0..1", program) {
        assert_eq!(saved.files, "a-0.png=9 a-1.png=9");
    }
}

#[test]
fn a_window_is_saved_for_as_long_as_it_is_open() {
    let program = || {
        let first = counter(0)?;
        let same = first.clone();
        let swap = move |_: &mut ()| {
            count_from(&same.open("", 1, 1)?, 100)?;
            same.close();
            Ok(())
        };
        first.set_timeout(swap, 40);
        first.run(())
    };
    let Some(range) = capture("a.png", "2..4", program) else {
        return;
    };
    let expected = "a-2.png=2 a-3.png=3 a-window2-3.png=101 a-window2-4.png=102";
    assert_eq!(range.files, expected);
    assert!(range.stderr.contains("\"Counter\" was closed in frame 3"));
    let single = capture("a.png", "9", program).unwrap();
    assert_eq!(single.files, "a-window2.png=107 a.png=3");
}

#[test]
fn windows_that_run_in_turn_have_their_own_files() {
    let program = || {
        counter(0)?.run(())?;
        counter(100)?.run("other")
    };
    if let Some(saved) = capture("a.png", "5", program) {
        assert_eq!(saved.files, "a-window2.png=105 a.png=5");
    }
}

#[test]
fn one_run_serves_every_window_that_has_a_state() {
    let program = || {
        let (main, same_type) = (counter::<u8>(0)?, counter::<u8>(10)?);
        let _stateless = counter::<()>(20)?;
        let (started, state) = (counter::<Rc<Cell<u8>>>(30)?, Rc::new(Cell::new(0)));
        same_type.set_timeout(|lent| *lent += 1, 1);
        main.set_timeout(|lent| assert_eq!(*lent, 8), 20);
        started.set_timeout(|own| own.set(1), 1);
        started.start(state.clone())?;
        assert!(started.start(state.clone()).is_err());
        drop(started);
        // Here the loop is running already.
        main.set_timeout(|_| counter(40)?.run("nested"), 20);
        main.run(7)?;
        assert_eq!((state.get(), Rc::strong_count(&state)), (1, 1));
        assert!(same_type.is_closed());
        Ok(())
    };
    if let Some(saved) = capture("a.png", "3", program) {
        let expected =
            "a-window2.png=13 a-window3.png=23 a-window4.png=33 a-window5.png=41 a.png=3";
        assert_eq!((&*saved.files, &*saved.stderr), (expected, ""));
    }
}

#[test]
fn a_window_with_no_state_says_so_and_can_be_run_later() {
    let program = || {
        let (first, second) = (counter::<u8>(0)?, counter::<char>(10)?);
        first.run(0)?;
        assert!(!second.is_closed() && second.now() == 0.0);
        second.run('a')
    };
    if let Some(saved) = capture("a.png", "3", program) {
        assert_eq!(saved.files, "a-window2.png=13 a.png=3");
        let warnings = saved.stderr.matches("was not given a char").count();
        assert_eq!(warnings, 1, "{}", saved.stderr);
    }
}
