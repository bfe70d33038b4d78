use webgl_native::prelude::*;

#[test]
fn listeners_get_their_own_kind_of_event_later_and_in_order() -> Result {
    let window = Window::<Vec<String>>::headless(100, 100);
    window.on_key_down(|log, event| log.push(format!("down {}", event.key)));
    window.on_key_up(|log, event| log.push(format!("up {}", event.key_code)));
    window
        .on_wheel(|log, event| log.push(format!("wheel {} at {}", event.delta_y, event.client_x)));
    window.on_key_down(|log, event| log.push(format!("also {}", event.code)));
    window.remove_event_listener(window.on_blur(|log| log.push("removed".into())));

    let key = KeyboardEvent::new("w", "KeyW");
    let mouse = MouseEvent {
        client_x: 7.0,
        ..Default::default()
    };
    window.dispatch_event(Event::KeyDown(key.clone()));
    window.dispatch_event(Event::Wheel(WheelEvent {
        mouse,
        ..WheelEvent::new(0.0, 120.0)
    }));
    window.dispatch_event(Event::Blur);
    window.dispatch_event(Event::KeyUp(key));
    let mut log = Vec::new();
    window.step(&mut log, 1)?;
    assert_eq!(log, ["down w", "also KeyW", "wheel 120 at 7", "up 87"]);
    Ok(())
}

#[test]
fn a_resize_changes_the_client_size_and_not_the_canvas() -> Result {
    let window = Window::headless(100, 50);
    let canvas = window.canvas();
    window.on_resize(move |seen| {
        *seen = [
            canvas.client_width(),
            canvas.client_height(),
            canvas.width(),
        ]
    });
    window.dispatch_event(Event::Resize {
        width: 640,
        height: 480,
    });
    let mut seen = [0; 3];
    window.step(&mut seen, 1)?;
    assert_eq!(seen, [640, 480, 100]);

    assert!(window.resize_canvas_to_display_size());
    assert_eq!(
        (window.canvas().width(), window.canvas().height()),
        (640, 480)
    );
    assert!(!window.resize_canvas_to_display_size());
    Ok(())
}

#[test]
fn key_codes_are_the_browsers() {
    for (key, code, expected) in [
        ("a", "KeyA", 65),
        ("A", "KeyQ", 65),
        ("ф", "KeyA", 65),
        ("F", "KeyF", 70),
        ("F5", "F5", 116),
        (" ", "Space", 32),
        ("!", "Digit1", 49),
        ("1", "Numpad1", 97),
        ("End", "Numpad1", 35),
        ("+", "Equal", 187),
        ("ArrowLeft", "ArrowLeft", 37),
        ("Shift", "ShiftRight", 16),
        ("Unidentified", "", 0),
    ] {
        assert_eq!(
            KeyboardEvent::new(key, code).key_code,
            expected,
            "{key} {code}"
        );
    }
}
