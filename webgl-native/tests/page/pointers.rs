//! Pointer and touch events, pointer lock and full screen, off screen.

use webgl_native::prelude::*;

pub type Log = Vec<String>;

/// Logs each of these events by its listener's name, without the `on_`.
macro_rules! log_events {
    ($window:expr, $($listener:ident)*) => {$(
        $window.$listener(|log, _| log.push(stringify!($listener)[3..].into()));
    )*};
}

/// Logs the changes of mode, with what a listener then sees.
pub fn log_modes(window: &Window<Log>) {
    let same = window.clone();
    window.on_pointer_lock_change(move |log| log.push(format!("lock {}", same.has_pointer_lock())));
    let same = window.clone();
    window.on_fullscreen_change(move |log| {
        let (width, height) = (same.inner_width(), same.inner_height());
        log.push(format!("full {} {width}x{height}", same.is_fullscreen()));
    });
    window.on_pointer_lock_error(|log| log.push("lock error".into()));
    window.on_fullscreen_error(|log| log.push("full error".into()));
    window.on_key_down(|log, event| log.push(event.key.clone()));
}

fn after(window: &Window<Log>, events: impl IntoIterator<Item = Event>) -> String {
    let mut log = Log::new();
    events
        .into_iter()
        .for_each(|event| window.dispatch_event(event));
    window.step(&mut log, 1).unwrap();
    log.join(", ")
}

fn mouse_only() -> Window<Log> {
    let window = Window::<Log>::headless(300, 150);
    log_events!(window, on_mouse_move on_mouse_down on_mouse_up on_double_click);
    window.on_click(|log, event| log.push(format!("click {}", event.client_x)));
    window
}

/// One finger, from `from` by way of `by` and back.
fn stroke(from: f32, by: f32) -> [Event; 3] {
    let [start, middle] = [from, by].map(|x| [Touch::new(0, x, 9.0)]);
    [
        Event::TouchStart(TouchEvent::new(&start, &start)),
        Event::TouchMove(TouchEvent::new(&middle, &middle)),
        Event::TouchEnd(TouchEvent::new(&[], &start)),
    ]
}

fn escape() -> [Event; 1] {
    [Event::KeyDown(KeyboardEvent::new("Escape", "Escape"))]
}

const TAP: &str = "mouse_move, mouse_down, mouse_up, click 50";

#[test]
fn each_event_reaches_its_own_listener() {
    let window = Window::<Log>::headless(1, 1);
    log_events!(window, on_pointer_down on_pointer_move on_pointer_up on_pointer_cancel);
    log_events!(window, on_pointer_enter on_pointer_leave on_mouse_enter on_context_menu);
    log_events!(window, on_touch_start on_touch_move on_touch_end on_touch_cancel);
    let (pointer, touch) = (PointerEvent::new(1.0, 2.0), TouchEvent::default);
    for (event, name) in [
        (Event::PointerDown(pointer), "pointer_down"),
        (Event::PointerMove(pointer), "pointer_move"),
        (Event::PointerUp(pointer), "pointer_up"),
        (Event::PointerCancel(pointer), "pointer_cancel"),
        (Event::PointerEnter(pointer), "pointer_enter"),
        (Event::PointerLeave(pointer), "pointer_leave"),
        (Event::MouseEnter(pointer.mouse), "mouse_enter"),
        (Event::ContextMenu(pointer.mouse), "context_menu"),
        (Event::TouchStart(touch()), "touch_start"),
        (Event::TouchMove(touch()), "touch_move"),
        (Event::TouchEnd(touch()), "touch_end"),
        (Event::TouchCancel(touch()), "touch_cancel"),
    ] {
        assert_eq!(after(&window, [event]), name);
    }
}

#[test]
fn a_tap_is_a_click_and_two_are_a_double_click() -> Result {
    let window = mouse_only();
    assert_eq!(after(&window, stroke(50.0, 55.0)), TAP);
    assert_eq!(
        after(&window, stroke(50.0, 50.0)),
        format!("{TAP}, double_click")
    );
    assert_eq!(after(&window, stroke(50.0, 50.0)), TAP);
    window.step(&mut Log::new(), 40)?;
    assert_eq!(after(&window, stroke(50.0, 50.0)), TAP);
    Ok(())
}

#[test]
fn a_drag_a_pinch_or_a_cancelled_touch_is_no_click() {
    let window = mouse_only();
    assert_eq!(after(&window, stroke(50.0, 90.0)), "");
    let [first, second] = [0, 1].map(|id| Touch::new(id, 50.0, 9.0));
    for interruption in [
        Event::TouchStart(TouchEvent::new(&[first, second], &[second])),
        Event::TouchCancel(TouchEvent::new(&[], &[first])),
    ] {
        let [start, _, end] = stroke(50.0, 50.0);
        assert_eq!(after(&window, [start, interruption, end]), "");
    }
}

#[test]
fn preventing_a_touch_withholds_its_click_and_only_its_own() {
    let window = mouse_only();
    let prevent = |_: &mut Log, event: &TouchEvent| event.prevent_default();
    for listen in [Window::on_touch_start, Window::on_touch_end] {
        let id = listen(&window, prevent);
        assert_eq!(after(&window, stroke(50.0, 50.0)), "");
        window.remove_event_listener(id);
    }
    TouchEvent::default().prevent_default();
    assert_eq!(after(&window, stroke(50.0, 50.0)), TAP);
}

#[test]
fn preventing_a_pointer_withholds_its_mouse_events_but_not_its_click() {
    let (window, up) = (mouse_only(), MouseEvent::new(50.0, 9.0));
    window.on_pointer_down(|_, event| event.prevent_default());
    let down = MouseEvent { buttons: 1, ..up };
    let drag = [
        Event::PointerDown(down.into()),
        Event::MouseDown(down),
        Event::MouseMove(down),
        Event::PointerUp(up.into()),
        Event::MouseUp(up),
        Event::Click(up),
        Event::MouseMove(up),
    ];
    assert_eq!(after(&window, drag), "click 50, mouse_move");
    window.dispatch_event(Event::PointerDown(PointerEvent {
        pointer_type: "touch",
        ..down.into()
    }));
    assert_eq!(after(&window, stroke(50.0, 50.0)), "click 50");
}

#[test]
fn the_pointer_lock_comes_later_and_goes_with_escape_or_the_focus() {
    let window = Window::headless(300, 150);
    log_modes(&window);
    window.exit_pointer_lock();
    for release in [escape(), [Event::Blur]] {
        window.request_pointer_lock();
        window.request_pointer_lock();
        assert!(!window.has_pointer_lock());
        assert_eq!(after(&window, []), "lock true");
        assert_eq!(after(&window, release), "lock false");
    }
    window.request_pointer_lock();
    window.exit_pointer_lock();
    assert_eq!(after(&window, escape()), "lock true, lock false, Escape");
}

#[test]
fn full_screen_resizes_first_and_gives_the_old_size_back() {
    let window = Window::headless(300, 150);
    log_modes(&window);
    window.on_resize(|log| log.push("resize".into()));
    let (entered, left) = ("resize, full true 1920x1080", "resize, full false 300x150");
    window.exit_fullscreen();
    window.request_fullscreen();
    window.request_fullscreen();
    assert!(!window.is_fullscreen());
    assert_eq!(after(&window, [Event::Blur]), entered);
    window.exit_fullscreen();
    window.request_fullscreen();
    window.request_pointer_lock();
    assert_eq!(after(&window, []), format!("{left}, {entered}, lock true"));
    assert_eq!(after(&window, escape()), format!("lock false, {left}"));
    assert_eq!(window.canvas().width(), 300);
}
