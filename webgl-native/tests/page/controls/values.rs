//! Controls that a test sets and reads, and the fields and callbacks behind them.

use std::rc::Rc;

use webgl_native::prelude::*;

use super::{ink, seen};
use crate::process::alone;
use crate::{fill, first_pixel};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Shape {
    #[default]
    Cube,
    Cone,
}

#[derive(Default)]
struct Page {
    position: [f32; 2],
    time: f64,
    count: u8,
    offset: i64,
    is_lit: bool,
    index: usize,
    kernel: String,
    wrap: &'static str,
    shape: Shape,
    filter: GLenum,
    color: Vec3,
    tint: [f32; 4],
    log: Vec<String>,
    handle: Control<Self>,
}

fn window() -> (Window<Page>, Page) {
    (Window::headless(400, 300), Page::default())
}

fn enter(window: &Window<Page>, name: &str, value: impl Into<ControlValue>) {
    window.control(name).unwrap().enter(value).unwrap();
}

fn refusal<T: std::fmt::Debug>(outcome: Result<T>) -> String {
    outcome.unwrap_err().to_string()
}

#[test]
fn each_type_of_field_is_set() {
    let (window, mut page) = window();
    let y = window.add_slider("y", |page| &mut page.position[1]);
    let y = y.min(-5).max(5).step(0.01);
    window.add_number("time", |page| &mut page.time);
    window.add_slider("count", |page| &mut page.count).max(9);
    window.add_number("offset", |page| &mut page.offset);
    window.add_checkbox("lit", |page| &mut page.is_lit);
    window.add_text_field("kernel", |page| &mut page.kernel);
    window.add_color("color", |page| &mut page.color);
    window.add_color("tint", |page| &mut page.tint);
    y.enter(-1.104).unwrap();
    enter(&window, "time", 0.1);
    enter(&window, "count", 7);
    enter(&window, "offset", -5_000_000_000_i64);
    enter(&window, "lit", true);
    enter(&window, "kernel", "<b>");
    enter(&window, "color", "#f0f");
    enter(&window, "tint", [0.0, 0.5, 1.0, 0.25]);
    assert_eq!(page.count, 0);

    window.step(&mut page, 1).unwrap();
    assert_eq!((page.position, page.time), ([0.0, -1.1], 0.1));
    assert_eq!((page.count, page.offset), (7, -5_000_000_000));
    assert_eq!((page.is_lit, page.kernel.as_str()), (true, "<b>"));
    assert_eq!(page.color, vec3(1.0, 0.0, 1.0));
    assert_eq!(page.tint, [0.0, 0.5, 1.0, 0.25]);
    assert_eq!(y.value(), -1.1);
}

#[test]
fn a_menu_gives_an_index_a_name_or_a_value() {
    let (window, mut page) = window();
    let names = vec!["blur".to_owned(), "emboss".to_owned()];
    let index = window.add_menu("index", ["a", "b", "c"], |page| &mut page.index);
    let kernel = window.add_menu("kernel", &names, |page| &mut page.kernel);
    window.add_menu("wrap", ["repeat", "clamp"], |page| &mut page.wrap);
    let shapes = [("Cube", Shape::Cube), ("Cone", Shape::Cone)];
    window.add_menu("shape", shapes, |page| &mut page.shape);
    let filters = [("Nearest", gl::NEAREST), ("Linear", gl::LINEAR)];
    window.add_menu("filter", filters, |page| &mut page.filter);
    window.step(&mut page, 1).unwrap();
    assert_eq!(index.value(), "a");
    assert_eq!((kernel.value(), &*page.kernel), (ControlValue::None, ""));

    enter(&window, "index", "c");
    enter(&window, "kernel", 1);
    enter(&window, "wrap", "clamp");
    enter(&window, "shape", "Cone");
    enter(&window, "filter", "Linear");
    window.step(&mut page, 1).unwrap();
    assert_eq!((page.index, &*page.kernel), (2, "emboss"));
    assert_eq!((page.wrap, page.shape), ("clamp", Shape::Cone));
    assert_eq!((page.filter, kernel.value()), (gl::LINEAR, "emboss".into()));
}

#[test]
fn callbacks_run_in_order_before_the_frame_and_only_for_the_users_changes() {
    let (window, mut page) = window();
    let x = window.add_slider("x", |page| &mut page.time).max(10);
    x.on_change(|page| page.log.push(format!("x {}", page.time)));
    let log = |page: &mut Page, angle: f32| page.log.push(format!("angle {angle}"));
    let angle = window.add_slider_with("angle", 30.0, log).max(360);
    window.add_checkbox_with("on", true, |page, on| page.log.push(format!("on {on}")));
    window.add_menu_with("m", ["a", "b"], 0_usize, |page, it| page.index = it);
    let go = window.add_button("go", |page| page.log.push("go".into()));
    window.request_animation_frame(|page, _| page.log.push("frame".into()));
    assert_eq!(angle.value(), 30);

    go.click().unwrap();
    enter(&window, "x", 3);
    enter(&window, "angle", 45);
    enter(&window, "on", false);
    enter(&window, "m", "b");
    window.step(&mut page, 1).unwrap();
    angle.set_value(400).unwrap();
    page.time = 8.0;
    window.step(&mut page, 2).unwrap();
    assert_eq!(page.log, ["go", "x 3", "angle 45", "on false", "frame"]);
    assert_eq!((page.index, angle.value()), (1, 400.into()));
}

#[test]
fn a_control_shows_what_the_program_assigns_and_leaves_it_alone() {
    let (window, mut page) = window();
    let slider = window.add_slider("time", |page| &mut page.time).step(0.5);
    let mut pictures = Vec::new();
    for time in [0.123, 77.0, f64::INFINITY, f64::NAN] {
        window.request_animation_frame(move |page, _| page.time = time);
        window.step(&mut page, 1).unwrap();
        assert_eq!(slider.value().to_string(), time.to_string());
        let picture = seen(&window).data().to_vec();
        assert!(!pictures.contains(&picture));
        pictures.push(picture);
        window.step(&mut page, 1).unwrap();
        assert_eq!(page.time.to_bits(), time.to_bits());
    }
}

#[test]
fn a_bad_name_or_value_is_explained_and_changes_nothing() {
    let (window, mut page) = window();
    let x = window.add_slider("x", |page| &mut page.time).max(10);
    let count = window.add_number("count", |page| &mut page.count);
    let menu = window.add_menu("R", ["a", "b"], |page| &mut page.index);
    let lit = window.add_checkbox("R", |page| &mut page.is_lit);
    let color = window.add_color("color", |page| &mut page.color);
    let go = window.add_button("go", |page| page.count = 1);
    go.set_visible(false);
    let cases = [
        (
            refusal(window.control("y")),
            r#"no control is named "y"; the window has ["x", "count", "R", "R", "color", "go"]"#,
        ),
        (refusal(window.control("R")), r#"2 controls are named "R""#),
        (
            refusal(x.enter(11)),
            r#"the slider "x" takes a number from 0 to 10, not 11"#,
        ),
        (refusal(x.enter(f64::NAN)), "not NaN"),
        (refusal(x.enter("5")), r#"not "5""#),
        (refusal(count.enter(1.5)), "a whole number from 0 to 255"),
        (refusal(count.enter(256)), "not 256"),
        (refusal(menu.enter("c")), r#"one of ["a", "b"], not "c""#),
        (refusal(menu.enter(2)), "not 2"),
        (refusal(lit.enter(1)), "takes true or false"),
        (refusal(color.enter("reddish")), "a CSS colour"),
        (refusal(color.enter([255.0; 3])), "from 0 to 1"),
        (refusal(x.click()), "is not a button"),
        (refusal(x.set_value(1)), "shows a field"),
        (refusal(go.enter(1)), "takes no value"),
        (refusal(go.click()), "is hidden"),
        (refusal(page.handle.enter(1)), "default control"),
    ];
    for (message, part) in cases {
        assert!(message.contains(part), "{message}");
    }
    window.step(&mut page, 1).unwrap();
    assert_eq!((page.time, page.count, page.index), (0.0, 0, 0));
    window.close();
    assert!(refusal(x.enter(1)).contains("no open window"));
}

#[test]
fn a_bad_option_is_ignored_with_one_warning_at_its_line() {
    let stderr = alone(|| {
        let (window, mut page) = window();
        let x = window.add_slider("x", |page| &mut page.time).max(8);
        for _ in 0..3 {
            x.clone().step(0).max(f32::NAN);
        }
        window.add_button("go", |_| ()).min(1);
        window.add_label("").with_color("reddish").set_font_size(-1);
        x.enter(7.5).unwrap();
        window.step(&mut page, 1).unwrap();
        assert_eq!(page.time, 7.5);
    });
    let Some(stderr) = stderr else { return };
    for part in [
        r#"step(0) of the slider "x" is not above 0, so it is ignored"#,
        "max(NaN)",
        r#"min(1) of the button "go" is only for numbers"#,
        r#""reddish" is not a CSS colour"#,
        "a font size of -1 is not from 1 to 256",
    ] {
        assert_eq!(stderr.matches(part).count(), 1, "{stderr}");
    }
    assert_eq!(stderr.matches("values.rs:").count(), 5, "{stderr}");
}

#[test]
fn odd_ranges_names_and_windows_are_drawn_without_a_panic() {
    for size in [1, 60, 400] {
        let (window, mut page) = (Window::<Page>::headless(size, size), Page::default());
        for (min, max) in [(1.0, 1.0), (5.0, -5.0), (f64::MIN, f64::MAX), (0.2, 0.4)] {
            let name = "\0\n\u{202e}汉字🙂".repeat(40);
            window
                .add_slider(&name, |it| &mut it.time)
                .min(min)
                .max(max);
            window.add_slider("", |it| &mut it.count).min(min).max(max);
        }
        window.add_menu("none", [""; 0], |page| &mut page.index);
        window.add_text_field("long", |page| &mut page.kernel);
        page.kernel = "é".repeat(9000);
        window.step(&mut page, 1).unwrap();
        assert_eq!(seen(&window).width(), size);
        assert_eq!((page.time, page.count, page.kernel.len()), (0.0, 0, 18_000));
    }
}

#[test]
fn the_canvas_and_its_captures_never_have_them() {
    let (window, mut page) = window();
    let gl = window.canvas().get_context().unwrap();
    window.add_button("go", |_| ());
    window.add_label("text").set_position(0, 290);
    fill(&gl, [0, 255, 0, 255]);
    window.step(&mut page, 1).unwrap();
    let is_green = |image: Image| image.data().chunks(4).all(|it| it == [0, 255, 0, 255]);
    fill(&gl, [0, 0, 255, 255]);
    assert!(!is_green(seen(&window)));
    assert!(is_green(window.screenshot()));
    assert_eq!(first_pixel(&gl), [0, 0, 255, 255]);
    assert_eq!(gl.audit(), [""; 0]);
}

#[test]
fn removing_a_control_or_closing_its_window_drops_its_callbacks() {
    let (window, mut page) = window();
    let witness = Rc::new(());
    let [first, second] = [witness.clone(), witness.clone()];
    page.handle = window.add_button("once", move |page| {
        page.count += Rc::strong_count(&first) as u8;
        page.handle.remove();
    });
    assert!(ink(&window).is_some());
    page.handle.click().unwrap();
    page.handle.click().unwrap();
    window.step(&mut page, 1).unwrap();
    assert_eq!((page.count, Rc::strong_count(&witness)), (3, 2));
    assert!(window.controls().is_empty() && ink(&window).is_none());

    let clone = window.clone();
    window.add_button("holds", move |_| clone.set_title(Rc::strong_count(&second)));
    drop(window);
    assert_eq!(Rc::strong_count(&witness), 1);
}

#[test]
fn controls_belong_to_one_window_and_share_its_pages_state() {
    let (window, mut page) = window();
    let other = window.open("Other", 300, 200).unwrap();
    let first = window.add_slider("x", |page| &mut page.time);
    let second = other.add_number("x", |page| &mut page.time);
    enter(&other, "x", 0.5);
    window.step(&mut page, 1).unwrap();
    assert_eq!((page.time, first.value()), (0.5, 0.5.into()));
    other.close();
    assert!(refusal(second.enter(1)).contains("no open window"));
    enter(&window, "x", 1);
    window.step(&mut page, 1).unwrap();
    assert_eq!((page.time, window.controls().len()), (1.0, 1));
}

#[test]
fn a_callbacks_error_ends_the_step_and_later_changes_are_kept() {
    let (window, mut page) = window();
    let fail = window.add_button("fail", |_| Err(Error::from("no luck")));
    window.add_checkbox("lit", |page| &mut page.is_lit);
    fail.click().unwrap();
    enter(&window, "lit", true);
    assert_eq!(refusal(window.step(&mut page, 1)), "no luck");
    window.step(&mut page, 1).unwrap();
    assert!(page.is_lit);
}
