//! What the command leaves behind, and what it says when there is nothing to compare.

use std::process::Command;

use webgl_native::Image;

use crate::{POINT, Run, compare, pages, with_changes, with_scripts};

fn shell(options: &[&str], script: &str) -> Command {
    let mut command = compare(&pages().join("cards.html"), options);
    command.args(["sh", "-c", script]);
    command
}

#[test]
fn the_picture_has_both_frames_and_their_difference() {
    let run = with_changes("cards", "clear colour");
    run.assert_differs(&["COLOR_CLEAR_VALUE", "cards-difference.png shows"]);
    let picture = Image::open(run.folder.path().join("cards-difference.png")).unwrap();
    assert_eq!((picture.width(), picture.height()), (3 * 96 + 2 * 8, 64));
    let pixels = picture.data().as_chunks::<4>().0;
    let blues = [0, 104].map(|x| pixels[x][2]);
    assert!(blues[0].abs_diff(77) <= 1 && blues[1] == 89, "{blues:?}");
    assert_eq!(pixels[208], [255, 0, 0, 255]);
    let on_a_card = pixels[32 * 304 + 208 + 24];
    assert!(on_a_card[0] == on_a_card[1], "{on_a_card:?} is not grey");
}

#[test]
fn a_port_that_does_not_finish_is_an_error() {
    with_changes("cards", "panics")
        .assert_fails(&["the port has a bug", "so the port was not compared"]);
    with_changes("cards", "never draws")
        .assert_fails(&["the port does not draw or clear by frame 2"]);
    let mut missing = compare(&pages().join("cards.html"), &[]);
    Run::of(missing.arg("./no-such-program")).assert_fails(&["cannot run `./no-such-program`"]);
}

#[test]
fn a_page_that_goes_wrong_is_an_error() {
    with_scripts(POINT, ["draw(0); missing()", "draw(0)"])
        .assert_fails(&["the page went wrong", "missing is not defined"]);
    with_scripts("", ["", ""]).assert_fails(&["the page had no WebGL context"]);
    with_scripts(POINT, ["", ""]).assert_fails(&["the page does not draw or clear"]);
    with_scripts(POINT, ["gl.drawArrays(99, 0, 1)"; 2])
        .assert_fails(&["every draw and clear fails"]);
}

#[cfg(unix)]
#[test]
fn a_recording_that_is_missing_or_foreign_is_an_error() {
    Run::of(&mut shell(&[], "true")).assert_fails(&["recorded nothing"]);
    Run::of(&mut shell(
        &[],
        "echo webgl-native recording 0.0.0 0 > $WEBGL_RECORD",
    ))
    .assert_fails(&["not made by this version of webgl-native"]);
}

/// The run would not end while `sleep` held its output open.
#[cfg(unix)]
#[test]
fn a_port_that_hangs_or_is_interrupted_is_stopped_with_its_children() {
    Run::of(&mut shell(&["--timeout", "3"], "sleep 1000 & wait"))
        .assert_fails(&["--timeout gives it longer"]);
    Run::of(&mut shell(&[], "sleep 1000 & kill -INT $PPID; wait")).assert_fails(&["interrupted"]);
}
