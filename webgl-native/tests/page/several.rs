//! A page with several windows, off screen.

use std::any::Any;
use std::cell::Cell;
use std::rc::Rc;

use webgl_native::prelude::*;

use crate::{fill, first_pixel, fixture};

type Log = Vec<String>;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];

fn pair() -> (Window<Log>, Window<Log>) {
    let first = Window::headless(1, 1);
    let second = first.open("Second", 2, 1).unwrap();
    (first, second)
}

fn note(text: &'static str) -> impl Fn(&mut Log) {
    move |log| log.push(text.into())
}

fn after(window: &Window<Log>, frames: u32) -> Log {
    let mut log = Log::new();
    window.step(&mut log, frames).unwrap();
    log
}

#[test]
fn each_window_has_its_own_canvas_title_and_listeners() -> Result {
    let (first, second) = pair();
    fill(&first.canvas().get_context()?, RED);
    fill(&second.canvas().get_context()?, GREEN);
    first.on_focus(note("first"));
    second.on_focus(note("second"));
    second.dispatch_event(Event::Focus);
    assert_eq!(after(&first, 1), ["second"]);
    assert_eq!(first.screenshot().data(), RED);
    assert_eq!(second.screenshot().data(), [GREEN, GREEN].concat());
    assert_eq!(
        (first.title(), second.title()),
        ("".into(), "Second".into())
    );
    Ok(())
}

#[test]
fn the_clock_timers_frames_and_random_numbers_are_one() {
    let (first, second) = pair();
    second.request_animation_frame(|log, now| log.push(format!("a {now:.0}")));
    first.request_animation_frame(|log, now| log.push(format!("b {now:.0}")));
    first.set_timeout(note("late"), 9);
    second.set_timeout(note("early"), 3);
    first.clear_timeout(second.set_timeout(note("cleared"), 1));
    first.remove_event_listener(second.on_blur(note("removed")));
    second.dispatch_event(Event::Blur);
    assert_eq!(after(&second, 3), ["early", "late", "a 17", "b 17"]);
    assert_eq!((first.now(), second.now()), (50.0, 50.0));
    let alone = Window::<()>::headless(1, 1);
    assert_eq!(
        [first.random(), second.random()],
        [alone.random(), alone.random()]
    );
}

#[test]
fn a_further_window_takes_its_own_callbacks_with_it() {
    let ((first, second), token) = (pair(), Rc::new(()));
    let held = || {
        let token = token.clone();
        move |log: &mut Log| log.push(format!("ran with {token:?}"))
    };
    let (frame, load) = (held(), held());
    second.set_interval(held(), 1);
    second.on_blur(held());
    second.request_animation_frame(move |log, _| frame(log));
    second.load_bytes(fixture("README.md"), move |log, _| load(log));
    first.set_timeout(note("first"), 1);
    second.close();
    second.set_timeout(held(), 1);
    assert_eq!(Rc::strong_count(&token), 1);
    assert_eq!(after(&first, 1), ["first"]);
    assert!(second.is_closed() && !first.is_closed());
}

#[test]
fn the_first_windows_timers_last_as_long_as_the_page() {
    let (first, second) = pair();
    first.set_interval(note("tick"), 10);
    first.on_blur(note("blur"));
    first.dispatch_event(Event::Blur);
    first.close();
    first.request_animation_frame(|log, _| log.push("frame".into()));
    drop(first);
    assert_eq!(after(&second, 1), ["tick", "frame"]);
    second.close();
    assert!(after(&second, 1).is_empty());
}

#[test]
fn the_user_closing_a_window_is_an_event() {
    let (first, second) = pair();
    second.on_close(note("closing"));
    second.on_focus(note("too late"));
    first.on_close(note("wrong window"));
    second.dispatch_event(Event::Close);
    second.dispatch_event(Event::Focus);
    assert_eq!(after(&first, 1), ["closing"]);
    assert!(second.is_closed() && !first.is_closed());
}

#[test]
fn a_window_that_a_callback_opens_stays_until_it_is_closed() -> Result {
    let window = Window::<Rc<Cell<u32>>>::headless(1, 1);
    let same = window.clone();
    let open = move |_: &mut _| -> Result {
        let further = same.open("", 1, 1)?;
        further.set_interval(|ticks| ticks.update(|ticks| ticks + 1), 10);
        further.clone().set_timeout(move |_| further.close(), 55);
        same.close();
        Ok(())
    };
    window.set_timeout(open, 0);
    let ticks = Rc::default();
    window.run(Rc::clone(&ticks))?;
    assert_eq!(ticks.get(), 5);
    Ok(())
}

#[test]
fn a_closed_window_can_open_another_and_a_bad_size_opens_none() -> Result {
    let (first, second) = pair();
    let error = first.open("", 0, 1).unwrap_err().to_string();
    assert!(error.contains("0x1"), "{error}");
    first.close();
    second.close();
    let third = first.open("", 1, 1)?;
    third.set_timeout(note("third"), 1);
    assert_eq!(after(&third, 1), ["third"]);
    Ok(())
}

#[test]
fn a_page_is_freed_with_the_last_handle_to_any_of_its_windows() {
    let ((first, second), token) = (pair(), Rc::new(()));
    for window in [&first, &second] {
        let (same, token) = (window.clone(), token.clone());
        window.set_interval(move |_| same.set_title(Rc::strong_count(&token)), 1);
    }
    after(&first, 1);
    drop(first);
    after(&second, 1);
    assert_eq!(Rc::strong_count(&token), 3);
    drop(second);
    assert_eq!(Rc::strong_count(&token), 1);
}

/// Closes a window and drops it, its canvas, its context and an object, in each of the 120 orders.
/// The context must work for as long as it is kept, and so must another window's.
pub fn drop_in_every_order(other: &Window, open: impl Fn(usize) -> Window) {
    let other_gl = other.canvas().get_context().unwrap();
    for order in 0..120 {
        let window = open(order);
        let gl = window.canvas().get_context().unwrap();
        let texture = gl.create_texture();
        gl.bind_texture(gl::TEXTURE_2D, &texture);
        let mut parts: Vec<Box<dyn Any>> = vec![
            Box::new(Closer(window.clone())),
            Box::new(window.canvas()),
            Box::new(window),
            Box::new(gl),
            Box::new(texture),
        ];
        let mut rest = order;
        for count in (1..=parts.len()).rev() {
            drop(parts.remove(rest % count));
            rest /= count;
            let kept = parts.iter().filter_map(|part| part.downcast_ref());
            for (gl, color) in kept.map(|gl| (gl, RED)).chain([(&other_gl, GREEN)]) {
                fill(gl, color);
                assert_eq!(first_pixel(gl), color, "order {order}");
            }
        }
    }
}

struct Closer(Window);

impl Drop for Closer {
    fn drop(&mut self) {
        self.0.close();
    }
}

#[test]
fn a_window_and_what_it_made_can_go_in_any_order() {
    let first = Window::headless(1, 1);
    drop_in_every_order(&first, |_| first.open("", 1, 1).unwrap());
}
