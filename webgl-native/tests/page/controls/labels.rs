//! Text over the canvas.

use webgl_native::prelude::*;

use super::{WHITE, bounds, ink, pixel, seen};

const RED: [u8; 4] = [255, 0, 0, 255];

fn window() -> Window {
    Window::headless(200, 100)
}

fn is_near(bounds: [u32; 4], expected: [u32; 4]) -> bool {
    (0..4).all(|side| bounds[side].abs_diff(expected[side]) <= 1)
}

#[test]
fn a_label_is_where_it_is_put_and_can_be_read() {
    let window = window();
    let label = window.add_label(12).with_background("red");
    label.set_position(30, 20.0);
    let [left, top, right, bottom] = ink(&window).unwrap();
    assert_eq!((left, top), (30, 20));
    let (width, height) = (right - left, bottom - top);
    assert!((16..=20).contains(&width) && (16..=20).contains(&height));
    assert_eq!(pixel(&seen(&window), 31, 21), RED);

    label.set_position(200, 100);
    label.set_anchor(1, 1);
    label.set_padding(5);
    let expected = [190 - width, 90 - height, 200, 100];
    assert!(is_near(ink(&window).unwrap(), expected));
    let [read] = &window.labels()[..] else {
        panic!("there is one label");
    };
    assert_eq!(read.text(), "12");
    assert_eq!(read.position(), Some((200.0, 100.0)));
}

#[test]
fn text_has_its_colour_size_and_lines() {
    let window = window();
    let label = window.add_label("H").with_position(0, 0).with_font_size(40);
    let height = |color| bounds(&seen(&window), |it| it == color).map(|it| it[3] - it[1]);
    // Capitals are 0.69 of the font's size.
    assert!((26..=29).contains(&height([0, 0, 0, 255]).unwrap()));
    label.set_color("rgb(255 0 0)");
    label.set_text("H\r\nH");
    assert!((70..=76).contains(&height(RED).unwrap()));
    assert!(ink(&window).unwrap()[2] < 30);

    label.set_text(" ");
    label.set_background("rgba(0, 0, 255, 0.2)");
    assert_eq!(pixel(&seen(&window), 3, 3), [204, 204, 255, 255]);
}

#[test]
fn markup_is_shown_as_it_is_written() {
    let window = window();
    let label = window.add_label("").with_monospace(true);
    let [markup, letters] = ["<b>&lt;</b>", "abcdefghijk"].map(|text| {
        label.set_text(text);
        ink(&window)
    });
    assert_eq!(markup, letters);
}

#[test]
fn labels_with_no_position_are_listed_on_a_dark_box() {
    let window = window();
    let first = window.add_label("one");
    let [left, top, _, bottom] = ink(&window).unwrap();
    assert_eq!((left, top), (8, 8));
    assert!(pixel(&seen(&window), 9, 9)[0] < 90);
    window.add_label("two");
    assert!(ink(&window).unwrap()[3].abs_diff(2 * bottom - top) <= 1);
    first.set_visible(false);
    assert_eq!(ink(&window).unwrap()[3], bottom);
}

#[test]
fn a_label_that_is_hidden_removed_or_nowhere_is_not_drawn() {
    let window = window();
    let [hidden, removed, _] =
        [5.0, 5.0, f32::NAN].map(|x| window.add_label("x").with_position(x, 5));
    window.add_label("x").set_position(f64::MAX, -1e30);
    window
        .add_label("x")
        .with_position(5, 5)
        .set_anchor(f32::NAN, 0);
    hidden.set_visible(false);
    removed.remove();
    Label::default().set_text("in no window");
    assert_eq!((ink(&window), window.labels().len()), (None, 4));
    hidden.set_visible(true);
    assert!(ink(&window).is_some() && !removed.is_visible());
}

#[test]
fn text_in_any_script_or_of_any_length_is_drawn() {
    let window = window();
    let label = window.add_label("").with_position(4, 4);
    let long = "long ".repeat(1 << 20);
    let mut pictures = Vec::new();
    for text in [
        "Жук",
        "Щит",
        "λόγος",
        "纹理",
        "مرحبا",
        "👩‍🔬!",
        "\0\u{10FFFF}e\u{301}",
        &long,
    ] {
        label.set_text(text);
        let picture = seen(&window);
        assert!(bounds(&picture, |it| it != WHITE).is_some(), "{text}");
        assert_eq!(label.text().len(), text.len());
        pictures.push(picture);
    }
    // Were there no Cyrillic, both would be three boxes.
    assert!(pictures[0].data() != pictures[1].data());
}

#[test]
fn text_is_right_after_its_atlas_has_filled_up() {
    let window = window();
    let label = window.add_label("Wide").with_position(4, 4);
    let before = seen(&window);
    for size in 250..254 {
        label.set_font_size(size);
        label.set_text(String::from_iter('A'..='Z'));
        seen(&window);
    }
    label.set_font_size(16);
    label.set_text("Wide");
    assert!(crate::difference(seen(&window).data(), before.data()) <= 1);
}

#[test]
fn thousands_of_labels_are_all_drawn() {
    let window = window();
    // More corners than go in one draw.
    for index in 0..5000 {
        let label = window.add_label("12345678").with_font_size(4);
        label.set_position(index % 100, index % 50);
    }
    let last = window.add_label(" ").with_background("red");
    last.set_position(180, 80);
    assert_eq!(pixel(&seen(&window), 182, 85), RED);
}
