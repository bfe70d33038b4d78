//! Workarounds for drivers, and `WEBGL_QUIRKS`.

use crate::{rerun::run, support::*};

#[test]
fn every_test_holds_with_all_forced_on() {
    let (passed, printed) = run("all", &[]);
    assert!(passed, "{printed}");
}

#[test]
fn an_unknown_name_is_an_error_that_lists_the_known_ones() {
    let (passed, printed) = run("all,-scisor-leak", &["a_scissor_box_holds"]);
    let message = r#"WEBGL_QUIRKS has "-scisor-leak", which is no workaround. The names are: all, scissor-leak, "#;
    assert!(!passed && printed.contains(message), "{printed}");
}

#[test]
fn nothing_is_drawn_outside_a_scissor_box_on_any_side() {
    const SIDE: usize = 80;
    let gl = Gl::with(ContextAttributes::default());
    gl.quad(SOLID_GREEN);
    gl.canvas().set_width(SIDE as u32);
    gl.canvas().set_height(SIDE as u32);
    gl.viewport(0, 0, SIDE, SIDE);
    for [x, y, width, height] in [
        [0, 0, 9, 7],
        [0, 5, 8, 8],
        [16, 0, 48, 64],
        [3, 7, 70, 66],
        [64, 64, 16, 16],
    ] {
        gl.disable(gl::SCISSOR_TEST);
        gl.fill(RED);
        gl.enable(gl::SCISSOR_TEST);
        gl.scissor(x, y, width, height);
        gl.draw_quad();
        let mut pixels = vec![CLEAR; SIDE * SIDE];
        gl.read_pixels(0, 0, SIDE, SIDE, gl::RGBA, gl::UNSIGNED_BYTE, &mut pixels);
        for (index, pixel) in pixels.into_iter().enumerate() {
            let (column, row) = (index % SIDE, index / SIDE);
            let is_inside = (x..x + width).contains(&column) && (y..y + height).contains(&row);
            assert_eq!(
                pixel,
                if is_inside { GREEN } else { RED },
                "at {column}, {row}, for a box at {x}, {y}"
            );
        }
    }
}

#[test]
fn the_time_moves_on() {
    let gl = Gl::new();
    gl.get_extension::<ExtDisjointTimerQuery>().unwrap();
    let [first, second] = [(); 2].map(|()| {
        std::thread::sleep(std::time::Duration::from_millis(1));
        match gl.get_parameter(gl::TIMESTAMP_EXT) {
            Parameter::Int(time) => time,
            other => panic!("{other:?}"),
        }
    });
    assert!(0 < first && first < second, "{first}, {second}");
}
