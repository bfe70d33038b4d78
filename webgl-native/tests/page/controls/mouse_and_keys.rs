//! Input that goes to the panel, and input that goes to the page.

use webgl_native::prelude::*;

use super::{ink, pixel, seen};

#[derive(Default)]
struct Page {
    x: f32,
    is_lit: bool,
    number: f64,
    text: String,
    index: usize,
    color: Vec4,
    presses: u32,
    heard: Vec<String>,
}

struct User {
    window: Window<Page>,
    page: Page,
}

/// The left and right of the column of widgets, in a window 400 wide, and a slider's right end.
const LEFT: f32 = 216.0;
const RIGHT: f32 = 386.0;
const RAIL_END: f32 = 328.0;
const CANVAS: (f32, f32) = (20.0, 250.0);

/// A place on the nth row.
fn row(index: u8, x: f32) -> (f32, f32) {
    (x, 45.0 + 22.0 * f32::from(index))
}

impl User {
    fn new() -> Self {
        let window = Window::<Page>::headless(400, 300);
        let slider = window.add_slider("x", |page| &mut page.x);
        slider.min(-1).max(1).step(0.25);
        window.add_checkbox("lit", |page| &mut page.is_lit);
        window.add_number("number", |page| &mut page.number);
        window.add_text_field("text", |page| &mut page.text);
        window.add_menu("menu", ["a", "b", "c"], |page| &mut page.index);
        window.add_button("go", |page| page.presses += 1);
        window.on_mouse_down(|page, _| page.heard.push("down".into()));
        window.on_mouse_up(|page, _| page.heard.push("up".into()));
        window.on_mouse_move(|page, _| page.heard.push("move".into()));
        window.on_click(|page, _| page.heard.push("click".into()));
        window.on_pointer_down(|page, _| page.heard.push("pointer".into()));
        window.on_touch_end(|page, _| page.heard.push("touch".into()));
        window.on_wheel(|page, _| page.heard.push("wheel".into()));
        window.on_key_down(|page, event| page.heard.push(format!("+{}", event.key)));
        window.on_key_up(|page, event| page.heard.push(format!("-{}", event.key)));
        let page = Page::default();
        Self { window, page }
    }

    fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        (events.into_iter()).for_each(|event| self.window.dispatch_event(event));
        self.window.step(&mut self.page, 1).unwrap();
    }

    fn drag(&mut self, from: (f32, f32), to: (f32, f32)) {
        let [from, to] = [from, to].map(|(x, y)| MouseEvent::new(x, y));
        self.send([Event::MouseDown(from), Event::MouseMove(to)]);
        self.send([Event::MouseUp(to), Event::Click(to)]);
    }

    /// All in one frame, as a quick tap may be.
    fn click(&mut self, (x, y): (f32, f32)) {
        let kinds = [Event::MouseDown, Event::MouseUp, Event::Click];
        self.send(kinds.map(|kind| kind(MouseEvent::new(x, y))));
    }

    /// Keys are separated by commas.
    fn press(&mut self, keys: &str) {
        let events = keys.split(',').map(|key| KeyboardEvent::new(key, key));
        self.send(events.flat_map(|it| [Event::KeyDown(it.clone()), Event::KeyUp(it)]));
    }

    fn heard(&mut self) -> String {
        std::mem::take(&mut self.page.heard).join(" ")
    }
}

#[test]
fn the_scene_shows_through_the_panel_during_a_drag() {
    let mut user = User::new();
    let backdrop = |user: &User| pixel(&seen(&user.window), RIGHT as u32 - 8, 20)[0];
    let before = backdrop(&user);
    let [from, to] = [20.0, 60.0].map(|x| MouseEvent::new(LEFT + x, row(0, x).1));
    user.send([Event::MouseDown(from), Event::MouseMove(to)]);
    let during = backdrop(&user);
    assert!(before < 70 && during > 200, "{before}, then {during}");
    user.send([Event::MouseUp(to)]);
    assert_eq!(backdrop(&user), before);
}

#[test]
fn a_drag_belongs_to_where_it_began() {
    let mut user = User::new();
    user.drag(row(0, RAIL_END - 2.0), CANVAS);
    assert_eq!((user.page.x, user.heard().as_str()), (-1.0, ""));
    user.drag(CANVAS, row(0, RAIL_END - 2.0));
    assert_eq!(user.heard(), "down move up click");
    assert_eq!(user.page.x, -1.0);
    user.click(row(0, LEFT + 80.0));
    assert_eq!((user.page.x, user.heard().as_str()), (0.5, ""));
}

#[test]
fn the_page_hears_moves_and_the_wheel_only_beside_the_panel() {
    let mut user = User::new();
    for ((x, y), heard) in [(row(1, RIGHT), ""), (CANVAS, "move wheel")] {
        let mouse = MouseEvent::new(x, y);
        let wheel = WheelEvent {
            mouse,
            ..WheelEvent::new(0.0, 120.0)
        };
        user.send([Event::MouseMove(mouse), Event::Wheel(wheel)]);
        assert_eq!(user.heard(), heard);
    }
}

#[test]
fn check_boxes_and_buttons_take_clicks_and_leave_the_keyboard() {
    let mut user = User::new();
    user.click(row(1, LEFT + 6.0));
    user.click(row(5, LEFT));
    assert_eq!((user.page.is_lit, user.page.presses), (true, 1));
    user.page.is_lit = false;
    // On its name.
    user.click(row(1, LEFT - 46.0));
    user.press(" ,w");
    assert_eq!((user.page.is_lit, user.page.presses), (true, 1));
    assert_eq!(user.heard(), "+  -  +w -w");
}

#[test]
fn a_slider_takes_the_arrows_that_move_it_until_the_canvas_is_clicked() {
    let mut user = User::new();
    user.click(row(0, LEFT + 2.0));
    user.press("ArrowRight,ArrowRight,ArrowRight,ArrowLeft,ArrowUp,w");
    assert_eq!(user.page.x, -0.5);
    assert_eq!(user.heard(), "+ArrowUp -ArrowUp +w -w");
    user.click(CANVAS);
    user.press("ArrowRight");
    assert_eq!(user.heard(), "down up click +ArrowRight -ArrowRight");
    assert_eq!(user.page.x, -0.5);
}

#[test]
fn fields_take_every_key_and_keep_their_value_while_it_is_no_number() {
    let mut user = User::new();
    user.page.number = 1.0 / 3.0;
    user.click(row(2, LEFT + 20.0));
    user.press("Enter");
    assert_eq!(user.page.number, 1.0 / 3.0);
    user.click(row(2, LEFT + 20.0));
    user.press("-,2,.,5");
    assert_eq!(user.page.number, -2.5);
    user.press("e,9,9,9,Tab");
    assert_eq!(user.page.number, -2.5e99);
    user.press("Shift,Я,<,x,Backspace,Enter,q");
    assert_eq!(user.page.text, "Я<");
    assert_eq!(user.heard(), "+q -q");
}

#[test]
fn a_key_that_was_down_before_a_field_had_the_keyboard_comes_up_for_the_page() {
    let mut user = User::new();
    let key = KeyboardEvent::new("w", "KeyW");
    user.send([Event::KeyDown(key.clone())]);
    user.click(row(3, LEFT + 20.0));
    user.send([Event::KeyDown(key.clone()), Event::KeyUp(key)]);
    assert_eq!(user.heard(), "+w -w");
}

#[test]
fn a_menu_opens_and_a_click_beside_it_only_closes_it() {
    let mut user = User::new();
    user.click(row(4, LEFT + 20.0));
    user.click(CANVAS);
    assert_eq!((user.page.index, user.heard().as_str()), (0, ""));
    user.click(row(4, LEFT + 20.0));
    user.click(row(7, LEFT + 20.0));
    assert_eq!((user.page.index, user.heard().as_str()), (2, ""));
    user.click(CANVAS);
    assert_eq!(
        (user.page.presses, user.heard()),
        (0, "down up click".into())
    );
}

#[test]
fn a_colour_opens_a_slider_for_each_channel() {
    let mut user = User::new();
    user.page.color = vec4(0.123, 0.0, 1.0, 1.0);
    user.window.add_color("color", |page| &mut page.color);
    user.click(row(6, LEFT + 20.0));
    user.drag((LEFT, 224.0), (1000.0, 0.0));
    assert_eq!(user.page.color, vec4(0.123, 1.0, 1.0, 1.0));
    assert_eq!(user.heard(), "");
}

#[test]
fn the_panel_folds_away_and_scrolls() {
    let mut user = User::new();
    for index in 0..20 {
        user.window.add_button(index, move |it| it.presses = index);
    }
    user.send([]);
    let [left, _, _, bottom] = ink(&user.window).unwrap();
    assert!((288..=292).contains(&bottom), "{bottom}");
    let wheel = WheelEvent {
        mouse: MouseEvent::new(RIGHT - 20.0, 100.0),
        ..WheelEvent::new(0.0, 1200.0)
    };
    user.send([Event::Wheel(wheel)]);
    user.click((LEFT, bottom as f32 - 16.0));
    assert_eq!(user.page.presses, 19);

    user.click((left as f32 + 40.0, 22.0));
    assert!(ink(&user.window).unwrap()[3] < 45);
    user.click(row(2, LEFT));
    assert_eq!(user.heard(), "down up click");
}

#[test]
fn a_click_that_is_also_pointer_events_counts_once() {
    let mut user = User::new();
    for ((x, y), heard) in [(row(5, LEFT), ""), (CANVAS, "pointer down up click")] {
        let mouse = MouseEvent::new(x, y);
        user.send([Event::PointerDown(mouse.into()), Event::MouseDown(mouse)]);
        user.send([
            Event::PointerUp(mouse.into()),
            Event::MouseUp(mouse),
            Event::Click(mouse),
        ]);
        assert_eq!((user.page.presses, user.heard().as_str()), (1, heard));
    }
}

#[test]
fn a_locked_pointer_is_the_pages_even_over_the_panel() {
    let mut user = User::new();
    user.click(row(3, LEFT + 20.0));
    user.window.request_pointer_lock();
    user.click(row(5, LEFT));
    user.press("w");
    assert_eq!(
        (user.page.presses, user.heard()),
        (0, "down up click +w -w".into())
    );
    user.window.exit_pointer_lock();
    user.click(row(5, LEFT));
    assert_eq!((user.page.presses, user.heard().as_str()), (1, ""));
}

#[test]
fn losing_the_focus_ends_a_drag() {
    let mut user = User::new();
    let (x, y) = row(0, RAIL_END - 2.0);
    user.send([Event::MouseDown(MouseEvent::new(x, y)), Event::Blur]);
    user.send([Event::MouseMove(MouseEvent::new(CANVAS.0, CANVAS.1))]);
    assert_eq!((user.page.x, user.heard().as_str()), (1.0, "move"));
}

#[test]
fn any_input_leaves_the_fields_in_range() {
    let mut user = User::new();
    let mut color = user.window.add_color("color", |page| &mut page.color);
    let mut dice = fastrand::Rng::with_seed(1);
    let keys = [
        "Tab",
        "Enter",
        " ",
        "Escape",
        "ArrowUp",
        "ArrowLeft",
        "9",
        "-",
        "e",
        "Home",
        "",
    ];
    for turn in 0..400 {
        let odd = [f32::NAN, f32::INFINITY, -1e30];
        let x = (odd.get(dice.usize(..60)).copied()).unwrap_or(150.0 + dice.f32() * 250.0);
        let mouse = MouseEvent::new(x, 35.0 + dice.f32() * 180.0);
        match dice.u8(..6) {
            0 => user.send([Event::MouseDown(mouse)]),
            1 => user.send([Event::MouseMove(mouse), Event::MouseUp(mouse)]),
            2 | 3 => user.click((mouse.client_x, mouse.client_y)),
            _ => user.press(dice.choice(keys).unwrap()),
        }
        if turn % 100 == 99 {
            color.remove();
            color = user.window.add_heading(turn);
            seen(&user.window);
        }
        let Page {
            x, number, index, ..
        } = user.page;
        assert!(x.abs() <= 1.0 && x % 0.25 == 0.0 && number.is_finite() && index < 3);
    }
    assert!(user.page.presses > 0 && !user.page.text.is_empty());
}

#[test]
fn a_finger_works_the_panel_and_the_page_does_not_feel_it() {
    let mut user = User::new();
    let mut stroke = |from: (f32, f32), to: (f32, f32)| {
        let finger = |(x, y)| PointerEvent {
            pointer_type: "touch",
            ..PointerEvent::new(x, y)
        };
        let [start, end] = [from, to].map(|(x, y)| [Touch::new(0, x, y)]);
        user.send([
            Event::PointerDown(finger(from)),
            Event::TouchStart(TouchEvent::new(&start, &start)),
            Event::PointerMove(finger(to)),
            Event::PointerUp(finger(to)),
            Event::PointerLeave(finger(to)),
            Event::TouchEnd(TouchEvent::new(&[], &end)),
        ]);
        (user.page.x, user.page.presses, user.heard())
    };
    assert_eq!(stroke(row(0, RAIL_END - 2.0), CANVAS), (-1.0, 0, "".into()));
    assert_eq!(stroke(row(5, LEFT), row(5, LEFT)), (-1.0, 1, "".into()));
    let tap = "pointer touch move down up click".into();
    assert_eq!(stroke(CANVAS, CANVAS), (-1.0, 1, tap));
}
