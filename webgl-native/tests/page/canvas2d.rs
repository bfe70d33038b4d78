//! The 2D canvas from Rust. The page host's tests compare its drawings with Chromium's.

use std::f64::consts::PI;

use webgl_native::canvas2d::{Style, take_exception};
use webgl_native::prelude::*;

use crate::process::alone;
use crate::{fill, first_pixel};

fn pixel(ctx: &CanvasRenderingContext2d, x: i32, y: i32) -> Vec<u8> {
    ctx.get_image_data(x, y, 1, 1).data.into()
}

#[test]
fn it_uploads_with_or_without_its_premultiplication() {
    let ctx = create_canvas_2d(1, 1).get_context();
    ctx.set_fill_style("rgba(255, 0, 0, 0.4)");
    ctx.fill_rect(0, 0, 1, 1);
    let gl = create_canvas(1, 1).get_context().unwrap();
    let (texture, target) = (gl.create_texture(), gl::TEXTURE_2D);
    gl.bind_texture(target, &texture);
    gl.bind_framebuffer(gl::FRAMEBUFFER, &gl.create_framebuffer());
    gl.framebuffer_texture_2d(gl::FRAMEBUFFER, gl::COLOR_ATTACHMENT0, target, &texture, 0);
    for (premultiply, red) in [(false, 255), (true, 102)] {
        gl.pixel_storei(gl::UNPACK_PREMULTIPLY_ALPHA_WEBGL, premultiply);
        gl.tex_image_2d_with_image(
            target,
            0,
            gl::RGBA,
            gl::RGBA,
            gl::UNSIGNED_BYTE,
            &ctx.canvas(),
        );
        assert_eq!(first_pixel(&gl), [red, 0, 0, 102]);
    }
}

#[test]
fn it_draws_images_webgl_canvases_and_itself() {
    let gl = create_canvas(2, 2).get_context().unwrap();
    fill(&gl, [0, 255, 0, 255]);
    let image = Image::from(image::RgbaImage::from_pixel(
        2,
        2,
        image::Rgba([0, 0, 255, 51]),
    ));
    let ctx = create_canvas_2d(4, 4).get_context();
    ctx.draw_image(&gl.canvas(), 0, 0);
    ctx.draw_image(&image, 2_usize, 0_u8);
    ctx.draw_image(&ctx.canvas(), 0, 2);
    assert_eq!(pixel(&ctx, 1, 3), [0, 255, 0, 255]);
    assert_eq!(pixel(&ctx, 2, 3), [0, 0, 255, 51]);
}

#[test]
fn pixels_are_written_past_the_state_and_read_past_the_edges() {
    let ctx = create_canvas_2d(2, 2).get_context();
    let mut image = ctx.create_image_data(2, 2);
    image.data[12..].copy_from_slice(&[1, 2, 3, 255]);
    ctx.translate(5, 5);
    ctx.clip();
    ctx.put_image_data(&image, -1, -1);
    assert_eq!(ctx.get_image_data(1, 1, -2, -2), image);
}

#[test]
fn restoring_and_resizing_put_the_state_back() {
    let canvas = Canvas2d::default();
    let ctx = canvas.get_context();
    ctx.set_line_dash(&[1, 2, 3]);
    ctx.set_font("Italic 600 12pt/2 'A B', serif");
    ctx.save();
    ctx.set_line_dash(&[]);
    ctx.set_fill_style(ctx.create_linear_gradient(0, 0, 1, 1));
    ctx.restore();
    ctx.restore();
    assert_eq!(ctx.get_line_dash(), [1.0, 2.0, 3.0, 1.0, 2.0, 3.0]);
    assert_eq!(ctx.font(), "italic 600 16px \"A B\", serif");
    assert_eq!(ctx.fill_style(), Style::Color("#000000".into()));
    ctx.fill_rect(0, 0, 1, 1);
    canvas.set_width(300.9);
    assert_eq!((canvas.width(), canvas.height()), (300, 150));
    assert_eq!(
        (ctx.font(), pixel(&ctx, 0, 0)),
        ("10px sans-serif".into(), vec![0; 4])
    );
}

#[test]
fn a_mistake_changes_nothing_and_is_explained_once_at_its_line() {
    let stderr = alone(|| {
        let ctx = create_canvas_2d(1, 1).get_context();
        ctx.set_fill_style("lime");
        for _ in 0..3 {
            ctx.set_fill_style("ff0000");
        }
        ctx.set_font("Arial 20px");
        ctx.set_text_align("centre");
        ctx.set_global_alpha(128);
        ctx.translate(0, f64::NAN);
        ctx.arc(0, 0, -1, 0, PI);
        assert_eq!(take_exception().unwrap().name, "IndexSizeError");
        ctx.draw_image(&Image::default(), 0, 0);
        ctx.fill_text("你好", 9, 9);
        ctx.fill_rect(0, 0, 1, 1);
        assert_eq!(pixel(&ctx, 0, 0), [0, 255, 0, 255]);
        assert_eq!(
            (ctx.font().as_str(), ctx.text_align()),
            ("10px sans-serif", "start")
        );
        assert_eq!(create_canvas_2d(60_000, 60_000).snapshot().width(), 0);
    });
    let Some(stderr) = stderr else { return };
    let lines: Vec<_> = stderr.lines().collect();
    let phrases = [
        "set_fill_style: ignored: \"ff0000\" is not a CSS colour; hexadecimal digits need a #",
        "set_font: ignored: \"Arial 20px\" has no size",
        "set_text_align: ignored: \"centre\" is not one of start, end",
        "set_global_alpha: ignored: 128 is not from 0 to 1",
        "translate: ignored: y is NaN",
        "arc: IndexSizeError: the radius -1 is negative",
        "draw_image: ignored: the image has no pixels",
        "fill_text: no font has '你'",
        "create_canvas_2d: the canvas has no pixels",
    ];
    assert_eq!(lines.len(), phrases.len(), "{stderr}");
    for (line, phrase) in lines.iter().zip(phrases) {
        assert!(line.starts_with(file!()) && line.contains(phrase), "{line}");
    }
}

#[test]
fn an_added_font_is_chosen_by_its_name() {
    let ctx = CanvasRenderingContext2d::default();
    let width_in = |font| {
        ctx.set_font(font);
        ctx.measure_text("iiii").width
    };
    assert_eq!(width_in("20px Own"), width_in("20px sans-serif"));
    add_font("Own", dejavu::sans_mono::regular()).unwrap();
    add_font("Own", dejavu::serif::bold().to_vec()).unwrap();
    assert_eq!(
        width_in("20px Absent, own, serif"),
        width_in("20px monospace")
    );
    assert_eq!(width_in("bold 20px Own"), width_in("bold 20px serif"));
    let error = add_font("Cut", &dejavu::sans::regular()[..500]).unwrap_err();
    assert!(error.to_string().contains("\"Cut\" is not a TrueType"));
}

#[test]
fn no_arguments_make_it_panic() {
    const ODD: [f32; 12] = [
        0.0,
        1e-30,
        1e-4,
        0.5,
        1.0,
        7.0,
        4e3,
        4e4,
        3e9,
        1e20,
        f32::MAX,
        f32::NAN,
    ];
    let operations = [
        "source-over",
        "copy",
        "multiply",
        "destination-out",
        "source-in",
    ];
    for seed in 0..150 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let ctx = create_canvas_2d(dice.u32(0..20), dice.u32(1..20)).get_context();
        let own = ctx.canvas();
        for _ in 0..40 {
            let [a, b, c, d, e, f, g, h] = [(); 8].map(|()| match dice.u8(..8) {
                0 => ODD[dice.usize(..ODD.len())] * if dice.bool() { 1.0 } else { -1.0 },
                _ => dice.f32() * 24.0 - 4.0,
            });
            let style = |gradient: CanvasGradient| {
                gradient.add_color_stop(0.2, "red");
                gradient.add_color_stop(0.7, "#00f8");
                ctx.set_fill_style(gradient);
            };
            match dice.u8(..30) {
                0 => ctx.transform(a / 9.0, b / 9.0, c / 9.0, d / 9.0, e, f),
                1 => ctx.reset_transform(),
                2 => ctx.line_to(a, b),
                3 => ctx.bezier_curve_to(a, b, c, d, e, f),
                4 => ctx.ellipse(a, b, c, d, e, f, g),
                5 => ctx.arc_to(a, b, c, d, e),
                6 => ctx.round_rect(a, b, c, d, e),
                7 => ctx.begin_path(),
                8 => ctx.fill(),
                9 => ctx.stroke(),
                10 => ctx.clip(),
                11 => ctx.fill_rect(a, b, c, d),
                12 => ctx.clear_rect(a, b, c, d),
                13 => ctx.stroke_rect(a, b, c, d),
                14 => ctx.set_line_width(a),
                15 => ctx.set_line_dash(&[a.max(1.0), b]),
                16 => ctx.set_line_dash_offset(a),
                17 => ctx.set_global_composite_operation(operations[dice.usize(..5)]),
                18 => style(ctx.create_linear_gradient(a, b, c, d)),
                19 => style(ctx.create_radial_gradient(a, b, c, d, e, f)),
                20 => style(ctx.create_conic_gradient(a, b, c)),
                21 => ctx.set_fill_style(ctx.create_pattern(&own, "repeat-x")),
                22 => ctx.draw_image_with_source_rect(&own, a, b, c, d, e, f, g, h),
                23 => ctx.put_image_data_with_dirty_rect(
                    &ctx.get_image_data(a, b, 9, -9),
                    c,
                    d,
                    e,
                    f,
                    g,
                    h,
                ),
                24 => ctx.set_font(format!("{a}px serif")),
                25 => ctx.fill_text_with_max_width("g@", a, b, c),
                26 => ctx.stroke_text(1, a, b),
                27 => _ = (ctx.is_point_in_path(a, b), ctx.measure_text("g")),
                _ => {
                    ctx.set_shadow_color("blue");
                    ctx.set_shadow_offset_x(a);
                    ctx.set_shadow_blur(b.min(10.0));
                }
            }
        }
        let is_premultiplied = |pixel: &[u8]| {
            pixel
                .iter()
                .all(|level| level.saturating_sub(1) <= pixel[3])
        };
        assert!(
            own.snapshot().rgba().chunks(4).all(is_premultiplied),
            "seed {seed}"
        );
    }
}
