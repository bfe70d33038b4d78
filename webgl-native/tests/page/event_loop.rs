//! Frames, timers and the fixed clock.

use std::rc::Rc;

use webgl_native::prelude::*;

use crate::{fill, first_pixel};

type Log = Vec<(&'static str, f64)>;

/// A callback that records its name and the time.
fn note(window: &Window<Log>, name: &'static str) -> impl Fn(&mut Log) + use<> {
    let window = window.clone();
    move |log| log.push((name, window.now()))
}

fn after(window: &Window<Log>, frames: u32) -> Log {
    let mut log = Log::new();
    window.step(&mut log, frames).unwrap();
    log
}

#[test]
fn a_frame_requested_during_a_frame_is_the_next_one() {
    fn tick(window: Window<Log>) {
        window.clone().request_animation_frame(|log, now| {
            log.push(("frame", now));
            tick(window);
        });
    }
    let window = Window::headless(1, 1);
    tick(window.clone());
    assert_eq!(
        after(&window, 3),
        [1.0, 2.0, 3.0].map(|k| ("frame", k * 1000.0 / 60.0))
    );
}

#[test]
fn a_loop_keeps_its_locals_and_runs_each_frame_until_it_is_cancelled() -> Result {
    let window = Window::<(CallbackId, Vec<f64>)>::headless(1, 1);
    let (same, mut count) = (window.clone(), 0);
    let id = window.request_animation_loop(move |(id, times), now| {
        times.push(now);
        count += 1;
        if count == 3 {
            same.cancel_animation_frame(*id);
        }
    });
    let mut state = (id, Vec::new());
    window.step(&mut state, 5)?;
    assert_eq!(state.1, [1.0, 2.0, 3.0].map(|k| k * 1000.0 / 60.0));

    window.request_animation_loop(|_, _| Err("the loop failed".into()));
    let error = window.step(&mut state, 1).unwrap_err();
    assert_eq!(error.to_string(), "the loop failed");
    Ok(())
}

#[test]
fn a_frame_can_be_cancelled_even_from_the_same_frame() -> Result {
    let window = Window::<CallbackId>::headless(1, 1);
    let same = window.clone();
    window.request_animation_frame(move |later, _| same.cancel_animation_frame(*later));
    let mut later = window.request_animation_frame(|_, _| Err("it was cancelled".into()));
    window.step(&mut later, 2)
}

#[test]
fn timers_run_in_order_each_at_its_own_time() {
    let window = Window::headless(1, 1);
    window.set_timeout(note(&window, "late"), 30);
    window.set_interval(note(&window, "beat"), 20.0);
    window.set_timeout(note(&window, "negative"), -5);
    window.set_timeout(note(&window, "not a number"), f64::NAN);
    window.set_timeout(note(&window, "never"), f64::INFINITY);
    window.clear_timeout(window.set_timeout(note(&window, "cleared"), 1));
    window.clear_timeout(CallbackId::default());
    let expected = [
        ("negative", 0.0),
        ("not a number", 0.0),
        ("beat", 20.0),
        ("late", 30.0),
        ("beat", 40.0),
    ];
    assert_eq!(after(&window, 3), expected);
}

#[test]
fn the_date_has_no_fraction() -> Result {
    let window = Window::headless(1, 1);
    window.step(&mut (), 1)?;
    assert_eq!((window.now(), window.date_now()), (1000.0 / 60.0, 16.0));
    Ok(())
}

#[test]
fn each_headless_window_has_the_same_random_numbers() {
    for _ in 0..2 {
        let window = Window::<()>::headless(1, 1);
        let states = [(); 3].map(|()| window.clone().random() * 2_f64.powi(32));
        assert_eq!(states, [1_015_568_748.0, 1_586_005_467.0, 2_165_703_038.0]);
    }
}

#[test]
fn an_interval_can_clear_itself() -> Result {
    let window = Window::<(CallbackId, u32)>::headless(1, 1);
    let same = window.clone();
    let tick = move |(id, calls): &mut (CallbackId, u32)| {
        *calls += 1;
        same.clear_interval(*id);
    };
    let mut state = (window.set_interval(tick, 1), 0);
    window.step(&mut state, 2)?;
    assert_eq!(state.1, 1);
    Ok(())
}

#[test]
fn zero_delays_do_not_stop_the_clock() {
    fn chain(window: Window<Log>) {
        let record = note(&window, "link");
        let link = window.clone();
        window.set_timeout(
            move |log| {
                record(log);
                chain(link);
            },
            0,
        );
    }
    let chained = Window::headless(1, 1);
    chain(chained.clone());
    let repeated = Window::headless(1, 1);
    repeated.set_interval(note(&repeated, "link"), 0);

    let times = [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 4.0, 8.0, 12.0, 16.0];
    assert_eq!(after(&chained, 1), times.map(|time| ("link", time)));
    assert_eq!(after(&repeated, 1), times.map(|time| ("link", time)));
}

#[test]
fn the_picture_stays_while_the_drawing_buffer_is_cleared() -> Result {
    let window = Window::headless(1, 1);
    let gl = window.canvas().get_context()?;
    fill(&gl, [10, 20, 30, 255]);
    window.step(&mut (), 5)?;
    assert_eq!(first_pixel(&gl), [0; 4]);
    window.step(&mut (), 1)?;
    assert_eq!(window.screenshot().data(), [10, 20, 30, 255]);
    Ok(())
}

#[test]
fn an_error_in_a_callback_ends_the_run() {
    let window = Window::headless(1, 1);
    window.set_timeout(|_| Err("first".into()), 100);
    window.set_timeout(|_| Err("second".into()), 100);
    assert_eq!(window.run(()).unwrap_err().to_string(), "first");
}

#[test]
fn closing_ends_the_run_and_lets_go_of_the_callbacks() -> Result {
    let window = Window::headless(1, 1);
    let held = Rc::new(window.clone());
    let watched = Rc::downgrade(&held);
    window.set_interval(move |_| held.close(), 100);
    window.set_timeout(|_| Err("the window was closed".into()), 100);
    window.run(())?;
    assert_eq!(watched.strong_count(), 0);
    Ok(())
}

#[test]
fn a_lost_context_comes_back_if_a_listener_asks() -> Result {
    let window = Window::<Vec<&str>>::headless(1, 1);
    let gl = window.canvas().get_context()?;
    let ext: WebglLoseContext = gl.get_extension().unwrap();
    window.on_context_lost(|log, event| {
        event.prevent_default();
        log.push("lost");
    });
    window.on_context_restored(|log| log.push("restored"));

    let mut log = Vec::new();
    ext.lose_context();
    window.step(&mut log, 1)?;
    ext.restore_context();
    window.step(&mut log, 1)?;
    assert_eq!(log, ["lost", "restored"]);
    fill(&gl, [1, 2, 3, 255]);
    assert_eq!(first_pixel(&gl), [1, 2, 3, 255]);
    Ok(())
}

#[test]
fn a_window_of_an_impossible_size_is_refused() {
    for (width, height) in [(0, 100), (100, 70_000)] {
        let error = Window::<()>::new("", width, height)
            .unwrap_err()
            .to_string();
        assert!(error.contains(&format!("{width}x{height}")), "{error}");
    }
}

#[test]
fn a_title_is_text_that_any_window_system_takes() {
    let window = Window::<()>::default();
    window.set_title("a\0b");
    assert_eq!(window.title(), "a\u{FFFD}b");
    window.set_title("€".repeat(2000));
    assert_eq!(window.title(), "€".repeat(341));
}
