//! Each planted mistake is named, with the lines behind it.

use std::fs;

use crate::{POINT, Run, crate_folder, pages, with_changes, with_scripts};

/// Each `method at file:line` must be a line that calls the method.
fn check_lines(run: &Run) {
    let words: Vec<_> = run.report.split_whitespace().collect();
    let mut count = 0;
    for &[method, at, place] in words.array_windows() {
        let Some((file, line)) = place
            .trim_end_matches(',')
            .split_once(':')
            .filter(|_| at == "at")
        else {
            continue;
        };
        let folder = if file.ends_with(".rs") {
            crate_folder().join("..")
        } else {
            pages()
        };
        let text = fs::read_to_string(folder.join(file)).unwrap();
        let line = text
            .lines()
            .nth(line.parse::<usize>().unwrap() - 1)
            .unwrap();
        assert!(
            line.contains(method) || line.contains("create_program_"),
            "{place} is `{line}`"
        );
        count += 1;
    }
    assert!(count > 0, "no line is given");
}

macro_rules! mistakes {
    ($scene:literal: $($test:ident: $change:literal => $($phrase:literal),+;)*) => {$(
        #[test]
        fn $test() {
            let run = with_changes($scene, $change);
            run.assert_differs(&[$($phrase),+]);
            check_lines(&run);
        }
    )*};
}

mistakes! { "cards":
    filter: "filter" =>
        "draw 1 of frame 1: TEXTURE_MAG_FILTER of the texture on unit 0 is LINEAR in the page and NEAREST in the port",
        "page: set by texParameteri at cards.html:40", "port: set by tex_parameteri at";
    version: "version" => "the context is WebGL 1 in the page and WebGL 2 in the port";
    context_attribute: "no alpha" => "attribute `alpha` is true in the page and false in the port";
    canvas_size: "canvas size" => "the size of the canvas is 96x64 in the page and 96x60 in the port",
        "Window::new(title, 96, 64)";
    shader: "shader" => "the fragment shader has `2.0` in the page where it has `3.0` in the port",
        "shaderSource at helpers.js:5, called from cards.html:7", "line 4 of the port's: gl_FragColor";
    no_program: "no program" => "draw 1 of frame 1: the port's draw does nothing: INVALID_OPERATION", "use_program";
    depth_test: "no depth test" => "draw 2 of frame 1: DEPTH_TEST is true in the page and false in the port",
        "port: never set";
    winding: "winding" => "FRONT_FACE is CCW in the page and CW in the port", "page: never set";
    clear_colour: "clear colour" =>
        "clear 1 of frame 1: COLOR_CLEAR_VALUE is [0.1, 0.2, 0.3, 1] in the page and [0.1, 0.2, 0.35, 1] in the port";
    viewport: "viewport" => "VIEWPORT is [0, 0, 96, 64] in the page and [0, 0, 16, 16] in the port";
    blending: "blending" => "draw 3 of frame 1: BLEND_SRC_RGB is SRC_ALPHA in the page and ONE in the port";
    mode: "mode" => "the mode is TRIANGLES in the page and TRIANGLE_STRIP in the port";
    count: "count" => "the count is 6 in the page and 3 in the port";

    vertex: "vertex" => "attribute `place` of vertex 5 is [0, 1] in the page and [0, 0.5] in the port",
        "the data is set by buffer_data";
    index: "index" => "index 4 of the draw, in ELEMENT_ARRAY_BUFFER, is 2 in the page and 1 in the port";
    index_type: "index type" => "index 1 of the draw", "the port's indices were given as a Uint32Array, and are read as UNSIGNED_SHORT";
    stride: "stride" => "VERTEX_ATTRIB_ARRAY_STRIDE of attribute `corner` is 16 in the page and 8 in the port";
    stride_past_the_end: "long stride" => "draw 1 of frame 1: the port's draw does nothing: INVALID_OPERATION",
        "VERTEX_ATTRIB_ARRAY_STRIDE of attribute `place` is 16 in the page and 64 in the port",
        "the pointer is set by vertex_attrib_pointer";
    no_indices: "no indices" => "the port's draw does nothing", "the index is never set";
    offset: "offset" => "the offset, of attribute `place` is 8 in the page and 4 in the port";
    array_not_enabled: "array not enabled" =>
        "VERTEX_ATTRIB_ARRAY_ENABLED of attribute `place` is true in the page and false in the port";

    degrees: "degrees" => "draw 2 of frame 1: column 0, row 0 of uniform `matrix` is 0.49307";
    transposed: "transposed" => "of uniform `matrix`", "one is the transpose of the other";
    inverted: "inverted" => "of uniform `matrix`", "one is the inverse of the other";
    misspelt_uniform: "misspelt" => "uniform `tint` is [1, 1, 1, 1] in the page and [0, 0, 0, 0] in the port",
        "port: never set", "no active uniform `tinge`";
    uniforms_reset: "linked again" => "sampler `shade` reads the wrong texture", "reset by link_program";

    not_flipped: "not flipped" => "UNPACK_FLIP_Y_WEBGL is true in the page and false in the port", "upside down";
    premultiplied: "premultiplied" => "UNPACK_PREMULTIPLY_ALPHA_WEBGL is false in the page and true in the port";
    alignment: "alignment" => "UNPACK_ALIGNMENT is 1 in the page and 4 in the port";
    texel: "texel" =>
        "texel (1, 1) of level 0 of the texture on unit 0 is [0, 255, 0, 255] in the page and [0, 240, 0, 255] in the port";
    no_mipmaps: "no mipmaps" => "level 1 of the texture on unit 0 is a 1x1 image in the page and missing in the port",
        "set by generateMipmap";
    failed_call: "failed call" => "TEXTURE_WRAP_S of the texture on unit 0 is CLAMP_TO_EDGE in the page and REPEAT in the port",
        "failed: INVALID_ENUM";
    sampler_with_no_unit: "no unit" => "sampler `shade` reads the wrong texture in the port",
        "uniform `shade` is 1 in the page and 0 in the port", "the sampler's unit is never set";
    wrong_texture: "wrong texture" => "draw 2 of frame 1: the size of level 0 of the texture on unit 0 is 16x16 in the page and 2x2",
        "the texture of that unit is set by bind_texture";
    target_size: "target size" => "the size of COLOR_ATTACHMENT0 is 16x16 in the page and 32x32 in the port";

    missing_draw: "missing draw" => "draw 2 of frame 1: the page's draw is missing in the port";
    extra_draw: "extra draw" => "draw 3 of frame 1: the port makes an extra draw";
    missing_clear: "depth not cleared" => "clear 1 of frame 1: the page's clear of DEPTH_BUFFER_BIT is missing in the port";
    extra_clear: "extra clear" => "clear 2 of frame 1: the port makes an extra clear of COLOR_BUFFER_BIT";
    animation_stops: "stops" => "draw 1 of frame 2: the page's draw is missing", "the port last drew in frame 1";
    without_a_window: "headless,last frame only,blending" => "draw 3 of frame 2: BLEND_SRC_RGB";
}

mistakes! { "sparks":
    block_padding: "no padding" =>
        "uniform `glow`, at byte 16 of block `Look`, is [1, 0.5, 0.25] in the page and [0, 0, 0] in the port";
    block_not_bound: "block not bound" => "the port's draw does nothing", "the block's binding is never set";
    sampler_object: "sampler" => "TEXTURE_MIN_FILTER of the texture on unit 0 is NEAREST in the page and LINEAR in the port",
        "samplerParameteri", "sampler_parameteri";
    layer: "layer" => "texel (0, 0, 0) of level 0 of the texture on unit 0 is [50, 0, 0, 255] in the page and [250, 0, 0, 255]";
    divisor: "divisor" => "VERTEX_ATTRIB_ARRAY_DIVISOR of attribute `spot` is 1 in the page and 0 in the port";
    instances: "instances" => "the instance count is 3 in the page and 2 in the port";
    not_captured: "not captured" => "TRANSFORM_FEEDBACK_ACTIVE is true in the page and false in the port";
    buffers_not_swapped: "not swapped" => "draw 1 of frame 2: attribute `spot` of vertex 0 is [-0.7",
        "the page's buffer was written by draw 1 of frame 1";
    target_format: "format" => "the internal format of COLOR_ATTACHMENT0 is RGBA8 in the page and RGBA4 in the port";
    blit: "blit" => "blit 1 of frame 1: the destination rectangle is [0, 0, 32, 32] in the page and [0, 0, 32, 16]";
}

#[test]
fn draws_in_another_order() {
    with_scripts(POINT, ["draw(0); draw(0.5)", "draw(0.5); draw(0)"])
        .assert_differs(&["draw 1 of frame 1: the order differs"]);
}

#[test]
fn frames_can_differ_though_every_draw_agrees() {
    with_scripts(POINT, ["draw(0.5)", "draw(0.50001)"])
        .assert_differs(&["every draw agrees, but 16 of the 64 pixels differ"]);
    with_changes("cards", "resized afterwards")
        .assert_differs(&["the picture is 96x64 in the page and 50x50 in the port"]);
}
