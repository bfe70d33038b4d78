//! Pictures over the canvas.

use webgl_native::prelude::*;

use super::{WHITE, ink, pixel, seen};
use crate::fill;

#[test]
fn a_picture_fills_the_window_the_right_way_up_until_it_is_placed() {
    let window = Window::<()>::headless(40, 20);
    fill(&window.canvas().get_context().unwrap(), [0, 0, 255, 255]);
    window.step(&mut (), 1).unwrap();
    let rows = vec![255, 0, 0, 255, 0, 255, 0, 51];
    let picture = window.add_picture(&Bitmap::new(1, 2, rows, Alpha::Straight).unwrap());
    let whole = seen(&window);
    assert_eq!(pixel(&whole, 0, 0), [255, 0, 0, 255]);
    assert_eq!(pixel(&whole, 39, 19), [0, 51, 204, 255]);

    picture.set_position(5, 6);
    let placed = seen(&window);
    let column = [5, 6, 7, 8].map(|y| pixel(&placed, 5, y)[2]);
    assert_eq!((column, pixel(&placed, 6, 6)[2]), ([255, 0, 204, 255], 255));
}

#[test]
fn another_canvas_is_shown_as_it_is_now_and_under_the_labels() {
    let window = Window::<()>::headless(40, 40);
    let hud = create_canvas(4, 4).get_context().unwrap();
    let label = window.add_label(" ").with_background("white");
    label.set_position(10, 10);
    let picture = window.add_picture(&hud.canvas());
    picture.set_size(30, 20);
    for color in [[255, 0, 0, 255], [0, 255, 0, 255]] {
        fill(&hud, color);
        let image = seen(&window);
        assert_eq!([pixel(&image, 0, 0), pixel(&image, 12, 12)], [color, WHITE]);
    }
    assert_eq!(ink(&window), Some([0, 0, 30, 20]));
    picture.set_visible(false);
    assert_eq!(ink(&window), None);
    picture.set_visible(true);
    picture.remove();
    assert_eq!(ink(&window), None);
}

#[test]
fn an_empty_picture_is_nothing_and_one_past_the_drivers_limit_is_an_error() {
    let window = Window::<()>::headless(4, 4);
    window.add_picture(&Image::default());
    let black = Bitmap::new(1, 1, vec![0, 0, 0, 255], Alpha::Straight).unwrap();
    window.add_picture(&black).set_size(f32::NAN, -1);
    assert_eq!(ink(&window), None);
    let wide = Bitmap::new(100_000, 1, vec![0; 400_000], Alpha::Straight).unwrap();
    window.add_picture(&wide);
    let error = window.screenshot_with_overlay().unwrap_err().to_string();
    assert!(error.contains("100000x1"), "{error}");
}
