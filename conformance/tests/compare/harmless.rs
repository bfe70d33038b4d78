//! Ports that do the same as their pages in another way agree with them.

use crate::{POINT, with_changes, with_scripts};

#[test]
fn a_faithful_port() {
    with_changes("cards", "").assert_agrees();
    with_changes("sparks", "").assert_agrees();
}

#[test]
fn other_units_locations_and_unused_state() {
    with_changes(
        "cards",
        "other unit,other locations,unused state,spare context,separate clears",
    )
    .assert_agrees();
}

#[test]
fn the_same_values_in_another_layout() {
    with_changes("cards", "separate arrays,flipped beforehand,other format").assert_agrees();
    with_changes("sparks", "other layout").assert_agrees();
}

#[test]
fn a_port_with_no_window() {
    for changes in [
        "headless",
        "headless,composites",
        "headless,last frame only",
    ] {
        with_changes("cards", changes).assert_agrees();
    }
}

#[test]
fn a_picture_that_is_drawn_again() {
    let once = "clear(); draw(0.5);";
    let always = "(function frame() { clear(); draw(0.5); requestAnimationFrame(frame); })()";
    with_scripts(POINT, [always, once]).assert_agrees();
    with_scripts(POINT, [once, always]).assert_agrees();
}

#[test]
fn the_frames_time_in_place_of_the_date() {
    let animated = |time: &str| {
        format!(
            "requestAnimationFrame(function frame(now) {{ draw({time} / 100); requestAnimationFrame(frame); }})"
        )
    };
    for date in ["Date.now()", "new Date().getTime()", "+new Date()"] {
        with_scripts(POINT, [&animated(date), &animated("now")]).assert_agrees();
    }
    let date = animated("Date.now()");
    with_scripts(POINT, [&date, &animated("Math.floor(now)")]).assert_agrees();
    with_scripts(POINT, [&date, &animated("(now + 1)")]).assert_differs(&["frame 1"]);
}
