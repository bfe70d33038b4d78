//! A window goes on after a callback's panic has been caught, or its error handled.

use std::panic::{self, AssertUnwindSafe};

use webgl_native::prelude::*;

use crate::fixture;

type Log = Vec<&'static str>;

fn fail(log: &mut Log) {
    log.push("failed");
    if log.len() == 1 {
        panic!("a callback's bug");
    }
}

/// What is logged in a step that panics and one more. Then the window must be able to finish.
fn log_of(set_up: impl FnOnce(&Window<Log>)) -> Log {
    let (window, mut log) = (Window::headless(1, 1), Log::new());
    set_up(&window);
    assert!(panic::catch_unwind(AssertUnwindSafe(|| window.step(&mut log, 1))).is_err());
    window.step(&mut log, 1).unwrap();
    window.run(log.clone()).unwrap();
    log
}

#[test]
fn in_a_load() {
    let log = log_of(|window| {
        window.load_image(fixture("files/rgba.png"), |log, _| fail(log));
        window.load_text(fixture("README.md"), |log, _| log.push("next"));
    });
    assert_eq!(log, ["failed", "next"]);
}

#[test]
fn in_a_loads_error_callback() {
    let log =
        log_of(|window| (window.load_bytes("absent", |_, _| ())).on_error(|log, _| fail(log)));
    assert_eq!(log, ["failed"]);
}

#[test]
fn in_a_frame() {
    let log = log_of(|window| {
        window.request_animation_frame(|log, _| fail(log));
        window.request_animation_frame(|log, _| log.push("next"));
    });
    assert_eq!(log, ["failed", "next"]);
}

#[test]
fn in_a_timeout() {
    let log = log_of(|window| {
        window.set_timeout(fail, 1);
        window.set_timeout(|log| log.push("next"), 2);
    });
    assert_eq!(log, ["failed", "next"]);
}

#[test]
fn in_an_interval_which_keeps_its_beat() {
    let log = log_of(|window| {
        let (id, same) = (window.set_interval(fail, 10), window.clone());
        window.set_timeout(move |_| same.clear_interval(id), 25);
    });
    assert_eq!(log, ["failed", "failed"]);
}

#[test]
fn in_a_listener_which_gets_the_events_that_were_waiting() {
    let log = log_of(|window| {
        window.on_focus(fail);
        window.on_blur(|log| log.push("blur"));
        for event in [Event::Focus, Event::Blur, Event::Focus] {
            window.dispatch_event(event);
        }
    });
    assert_eq!(log, ["failed", "blur", "failed"]);
}

#[test]
fn in_a_context_listener_that_had_asked_for_a_restore() -> Result {
    let (window, mut log) = (Window::headless(1, 1), Log::new());
    let ext: WebglLoseContext = window.canvas().get_context()?.get_extension().unwrap();
    window.on_context_lost(|log, event| (event.prevent_default(), fail(log)).0);
    window.on_context_restored(|log| log.push("restored"));
    ext.lose_context();
    assert!(panic::catch_unwind(AssertUnwindSafe(|| window.step(&mut log, 1))).is_err());
    ext.restore_context();
    window.step(&mut log, 1)?;
    assert_eq!(log, ["failed", "restored"]);
    Ok(())
}

#[test]
fn a_run_can_be_taken_up_again() {
    let window = Window::headless(1, 1);
    window.load_bytes(fixture("README.md"), |log, _| fail(log));
    window.set_timeout(|_| Err("it went on".into()), 100);
    assert!(panic::catch_unwind(AssertUnwindSafe(|| window.run(Log::new()))).is_err());
    let error = window.run(Log::new()).unwrap_err();
    assert_eq!(error.to_string(), "it went on");
}

#[test]
fn an_error_in_a_listener_loses_no_event() -> Result {
    let (window, mut log) = (Window::headless(1, 1), Log::new());
    window.on_focus(|_| Err("no focus".into()));
    window.on_blur(|log: &mut Log| log.push("blur"));
    window.dispatch_event(Event::Focus);
    window.dispatch_event(Event::Blur);
    assert!(window.step(&mut log, 1).is_err());
    window.step(&mut log, 1)?;
    assert_eq!(log, ["blur"]);
    Ok(())
}
