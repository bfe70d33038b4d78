use crate::support::*;

#[test]
fn the_default_is_a_browsers() {
    let gl = Gl::with(ContextAttributes::default());
    let antialias = !gl.is_gles2() && gl.driver_info().unwrap().renderer != "softpipe";
    assert_eq!(
        gl.get_context_attributes(),
        Some(ContextAttributes {
            antialias,
            ..Default::default()
        })
    );
    let bits = [
        gl::ALPHA_BITS,
        gl::DEPTH_BITS,
        gl::STENCIL_BITS,
        gl::SAMPLES,
    ];
    assert_eq!(
        bits.map(|name| gl.get_parameter(name)),
        [8, 24, 0, if antialias { 4 } else { 0 }]
    );
    assert_eq!(
        gl.get_parameter(gl::VIEWPORT).as_ints(),
        Some(&[0, 0, 4, 4][..])
    );
    assert_eq!(gl.pixel(0, 0), CLEAR);
    gl.quad(SOLID_GREEN);
    gl.draw_arrays(gl::TRIANGLES, 0, 3);
    assert_eq!(
        (1..255).contains(&gl.pixel(1, 2)[3]),
        antialias,
        "the diagonal edge"
    );
}

#[test]
fn planes_that_were_not_asked_for_have_no_effect() {
    let gl = Gl::with(ContextAttributes {
        alpha: false,
        depth: false,
        stencil: true,
        ..Default::default()
    });
    assert_eq!(gl.pixel(0, 0), BLACK);
    gl.quad(SOLID_GREEN);
    gl.enable(gl::DEPTH_TEST);
    gl.depth_func(gl::NEVER);
    assert_eq!(gl.drawn(), GREEN);
}

#[test]
fn it_is_cleared_once_shown_unless_it_is_preserved() {
    for (preserve_drawing_buffer, after) in [(false, CLEAR), (true, RED)] {
        let gl = Gl::with(ContextAttributes {
            preserve_drawing_buffer,
            ..Default::default()
        });
        gl.fill(RED);
        gl.color_mask(false, false, false, false);
        gl.enable(gl::SCISSOR_TEST);
        gl.scissor(0, 0, 0, 0);
        assert!(gl.canvas().composite());
        assert_eq!(gl.pixel(0, 0), after);
        assert!(!gl.canvas().composite());
        assert_eq!(gl.canvas().shown().rgba(), [RED; 16].as_flattened());
        assert!(gl.is_enabled(gl::SCISSOR_TEST));
    }
}

#[test]
fn a_partial_clear_does_not_bring_the_last_frame_back() {
    let gl = Gl::new();
    gl.fill(RED);
    gl.canvas().composite();
    gl.color_mask(false, true, true, true);
    gl.fill(BLUE);
    assert_eq!(gl.pixel(0, 0), BLUE);
}

#[test]
fn resizing_clears_it_and_leaves_the_viewport() {
    let gl = Gl::new();
    gl.fill(RED);
    gl.canvas().set_width(4);
    assert_eq!(gl.pixel(0, 0), RED, "the size is not new");
    gl.canvas().set_width(5);
    assert_eq!(gl.pixel(0, 0), CLEAR);
    gl.canvas().set_size(9, 0);
    assert_eq!(
        (
            gl.drawing_buffer_width(),
            gl.drawing_buffer_height(),
            gl.canvas().height()
        ),
        (9, 1, 0)
    );
    assert_eq!(
        gl.get_parameter(gl::VIEWPORT).as_ints(),
        Some(&[0, 0, 4, 4][..])
    );
    gl.fill(GREEN);
    assert_eq!(gl.pixel(8, 0), GREEN);
}

#[test]
fn a_snapshot_respects_premultiplied_alpha() {
    for (premultiplied_alpha, expected) in [(true, [255, 100, 0, 51]), (false, [51, 20, 0, 51])] {
        let gl = Gl::with(ContextAttributes {
            premultiplied_alpha,
            ..Default::default()
        });
        gl.fill([51, 20, 0, 51]);
        gl.target(gl::RGBA, gl::UNSIGNED_BYTE);
        assert_eq!(gl.canvas().snapshot().into_straight_rgba()[..4], expected);
        assert_eq!(gl.pixel(0, 0), CLEAR, "the framebuffer is still bound");
    }
}

#[test]
fn its_storage_can_be_half_floats() {
    let gl = Gl::with(ContextAttributes::default());
    gl.drawing_buffer_storage(gl::RGBA16F_EXT, 2, 3);
    gl.raised(gl::INVALID_ENUM);
    let Some(_) = gl.modern::<ExtColorBufferHalfFloat>() else {
        return;
    };
    gl.drawing_buffer_storage(gl::RGBA16F_EXT, 2, 3);
    assert_eq!(
        (gl.drawing_buffer_format(), gl.drawing_buffer_height()),
        (gl::RGBA16F_EXT, 3)
    );
    gl.clear_color(2, 0, 0, 1);
    gl.clear(gl::COLOR_BUFFER_BIT);
    let mut pixel = [0.0; 4];
    gl.read_pixels(0, 0, 1, 1, gl::RGBA, gl::FLOAT, &mut pixel);
    assert_eq!(pixel, [2.0, 0.0, 0.0, 1.0]);
    assert_eq!(gl.canvas().snapshot().rgba()[..4], RED);
}

#[test]
fn a_scissor_box_holds_for_every_sample_of_colour_and_depth() {
    let gl = Gl::with(ContextAttributes::default());
    gl.quad(SOLID_GREEN);
    gl.fill(RED);
    gl.enable(gl::DEPTH_TEST);
    gl.enable(gl::SCISSOR_TEST);
    for corner in [1, 2] {
        gl.scissor(corner, corner, 1, 1);
        gl.draw_quad();
    }
    let row = |y| [0, 1, 2].map(|x| gl.pixel(x, y));
    assert_eq!(
        [0, 1, 2].map(row),
        [[RED; 3], [RED, GREEN, RED], [RED, RED, GREEN]]
    );
    gl.disable(gl::SCISSOR_TEST);
    gl.draw_quad();
    assert_eq!([0, 1, 2].map(row), [[GREEN; 3]; 3]);
}
