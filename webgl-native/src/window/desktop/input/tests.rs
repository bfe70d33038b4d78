use winit::event::{DeviceId, Force, TouchPhase};

use super::*;
use crate::window::events::Touch;

fn moved(x: f64, y: f64) -> WindowEvent {
    WindowEvent::CursorMoved {
        device_id: DeviceId::dummy(),
        position: (x, y).into(),
    }
}

fn click(button: MouseButton) -> [WindowEvent; 2] {
    [ElementState::Pressed, ElementState::Released].map(|state| WindowEvent::MouseInput {
        device_id: DeviceId::dummy(),
        state,
        button,
    })
}

fn touch(id: u64, phase: TouchPhase, x: f64, force: Option<f64>) -> WindowEvent {
    WindowEvent::Touch(winit::event::Touch {
        device_id: DeviceId::dummy(),
        phase,
        location: (x, 0.0).into(),
        force: force.map(Force::Normalized),
        id,
    })
}

/// What a window of 100 CSS pixels square makes of `events`, at two pixels to each.
fn translate_all(events: impl IntoIterator<Item = WindowEvent>) -> Vec<Event> {
    let (mut input, mut translated, geometry) = (Input::default(), Vec::new(), ((100, 100), 2.0));
    for event in events {
        input.translate(event, geometry, |event| translated.push(event));
    }
    input.flush(geometry, |event| translated.push(event));
    translated
}

fn name(event: &Event) -> String {
    format!("{event:?}").split('(').next().unwrap().to_owned()
}

/// The same, without pointer events and `mouseenter`.
fn translate(events: impl IntoIterator<Item = WindowEvent>) -> Vec<Event> {
    let mut events = translate_all(events);
    events.retain(|event| !name(event).contains("Pointer") && name(event) != "MouseEnter");
    events
}

fn names(events: &[Event]) -> String {
    events.iter().map(name).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_mouse_moves_in_css_pixels_and_only_over_the_window() {
    let at = |client_x, client_y, movement_x, movement_y| {
        Event::MouseMove(MouseEvent {
            client_x,
            client_y,
            movement_x,
            movement_y,
            ..Default::default()
        })
    };
    let events = translate([moved(900.0, 0.0), moved(20.0, 40.0), moved(30.0, 36.0)]);
    assert_eq!(
        events,
        [at(10.0, 20.0, 0.0, 0.0), at(15.0, 18.0, 5.0, -2.0)]
    );
}

#[test]
fn only_a_window_that_had_the_focus_loses_it() {
    let events = translate([false, true, true, false].map(WindowEvent::Focused));
    assert_eq!(events, [Event::Focus, Event::Blur]);
}

#[test]
fn buttons_have_the_doms_two_numberings() {
    let middle = |buttons| MouseEvent {
        button: 1,
        buttons,
        ..Default::default()
    };
    let expected = [Event::MouseDown(middle(4)), Event::MouseUp(middle(0))];
    assert_eq!(translate(click(MouseButton::Middle)), expected);
}

#[test]
fn a_drag_that_ends_outside_is_followed_and_is_no_click() {
    let [press, release] = click(MouseButton::Left);
    let events = translate([press, moved(-20.0, 0.0), release]);
    assert!(matches!(
        events[..],
        [Event::MouseDown(_), Event::MouseMove(_), Event::MouseUp(_)]
    ));
}

#[test]
fn only_the_first_button_down_and_the_last_up_are_the_pointers() {
    let ([left, left_up], [middle, middle_up]) =
        (click(MouseButton::Left), click(MouseButton::Middle));
    let expected =
        "PointerDown MouseDown PointerMove MouseDown PointerMove MouseUp Click PointerUp MouseUp";
    assert_eq!(
        names(&translate_all([left, middle, left_up, middle_up])),
        expected
    );
}

#[test]
fn each_finger_is_a_pointer_and_a_touch() {
    use TouchPhase::*;
    let events = translate_all([
        touch(70, Started, 20.0, None),
        touch(71, Started, 60.0, Some(0.25)),
        touch(70, Moved, 30.0, None),
        touch(70, Ended, 30.0, None),
        touch(72, Started, 80.0, None),
        touch(71, Cancelled, 60.0, None),
        touch(99, Moved, 0.0, None),
    ]);
    let start = "PointerEnter PointerDown TouchStart";
    let expected = format!(
        "{start} {start} PointerMove TouchMove PointerUp PointerLeave TouchEnd {start} \
         PointerCancel PointerLeave TouchCancel"
    );
    assert_eq!(names(&events), expected);

    let pointers = events.iter().filter_map(|event| match event {
        Event::PointerDown(it) | Event::PointerMove(it) | Event::PointerUp(it) => {
            assert_eq!(it.pointer_type, "touch");
            Some((
                it.pointer_id,
                it.is_primary,
                it.pressure,
                it.client_x,
                it.movement_x,
            ))
        }
        _ => None,
    });
    let expected = [
        (2, true, 0.5, 10.0, 0.0),
        (3, false, 0.25, 30.0, 0.0),
        (2, true, 0.5, 15.0, 5.0),
        (2, true, 0.0, 15.0, 0.0),
        (4, false, 0.5, 40.0, 0.0),
    ];
    assert_eq!(pointers.collect::<Vec<_>>(), expected);

    let ids = |list: &[Touch]| list.iter().map(|it| it.identifier).collect::<Vec<_>>();
    let lists = events.iter().filter_map(|event| match event {
        Event::TouchStart(it) | Event::TouchEnd(it) | Event::TouchCancel(it) => Some(format!(
            "{:?}{:?}",
            ids(&it.touches),
            ids(&it.changed_touches)
        )),
        _ => None,
    });
    let expected = ["[0][0]", "[0, 1][1]", "[1][0]", "[1, 0][0]", "[0][1]"];
    assert_eq!(lists.collect::<Vec<_>>(), expected);
}

#[test]
fn the_move_that_x11_makes_up_for_a_finger_is_not_the_mouses() {
    let events = translate([moved(20.0, 0.0), touch(1, TouchPhase::Started, 20.0, None)]);
    assert_eq!(names(&events), "TouchStart");
    let events = translate([moved(90.0, 0.0), touch(1, TouchPhase::Started, 20.0, None)]);
    assert_eq!(names(&events), "MouseMove TouchStart");
}
