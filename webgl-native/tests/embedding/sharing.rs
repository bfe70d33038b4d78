//! What must hold in any toolkit's context.

use glow::HasContext;
use webgl_native::TextureCanvas;
use webgl_native::prelude::*;

use crate::toolkit::{Rgba, Toolkit};
use crate::{BLUE, GREEN, RED, Rgb, assert_draws, fill, fill_halves};

const SPOILERS: [GLenum; 3] = [gl::SCISSOR_TEST, gl::CULL_FACE, gl::BLEND];

pub fn opaque([red, green, blue]: Rgb) -> Rgba {
    [red, green, blue, 255]
}

/// A context of the newest version that there is, if `is_newest`.
pub fn context_of(canvas: &TextureCanvas, is_newest: bool) -> WebGlRenderingContext {
    match is_newest.then(|| canvas.get_context2()) {
        Some(Ok(gl)) => (*gl).clone(),
        _ => canvas.get_context().unwrap(),
    }
}

/// Draws an uploaded picture that is red above blue, and leaves state that would spoil a copy.
pub fn draw_scene(gl: &WebGlRenderingContext) {
    let vertex = "attribute vec2 p; varying vec2 t; void main() { t = p; gl_Position = vec4(p * 2. - 1., 0, 1); }";
    let fragment = "uniform sampler2D s; varying mediump vec2 t; void main() { gl_FragColor = texture2D(s, t); }";
    let program = create_program_from_sources(gl, vertex, fragment).unwrap();
    gl.use_program(&program);
    if let Some(gl) = gl.as_webgl2() {
        gl.bind_vertex_array(&gl.create_vertex_array());
    }
    gl.bind_buffer(gl::ARRAY_BUFFER, &gl.create_buffer());
    gl.buffer_data(
        gl::ARRAY_BUFFER,
        &[0.0, 0.0, 2.0, 0.0, 0.0, 2.0],
        gl::STATIC_DRAW,
    );
    let corner = gl.get_attrib_location(&program, "p");
    gl.vertex_attrib_pointer(corner, 2, gl::FLOAT, false, 0, 0);
    gl.enable_vertex_attrib_array(corner);
    let (target, rows) = (gl::TEXTURE_2D, [BLUE, RED].map(opaque));
    gl.bind_texture(target, &gl.create_texture());
    gl.tex_image_2d(
        target,
        0,
        gl::RGBA,
        1,
        2,
        0,
        gl::RGBA,
        gl::UNSIGNED_BYTE,
        &rows,
    );
    gl.tex_parameteri(target, gl::TEXTURE_MIN_FILTER, gl::NEAREST);
    gl.tex_parameteri(target, gl::TEXTURE_MAG_FILTER, gl::NEAREST);
    gl.draw_arrays(gl::TRIANGLES, 0, 3);

    for switch in SPOILERS {
        gl.enable(switch);
    }
    gl.scissor(1, 1, 1, 1);
    gl.cull_face(gl::FRONT_AND_BACK);
    gl.blend_func(gl::ZERO, gl::ZERO);
    gl.color_mask(false, false, false, false);
    gl.draw_arrays(gl::TRIANGLES, 0, 3);
    assert_eq!(gl.get_error(), gl::NO_ERROR);
}

fn assert_sound(gl: &WebGlRenderingContext) {
    assert_eq!(gl.take_driver_faults(), [""; 0]);
    assert_eq!(gl.audit(), [""; 0]);
}

pub fn the_texture_shows_the_canvas_top_row_first(toolkit: &Toolkit) {
    for is_newest in [false, true] {
        let canvas = toolkit.canvas(8, 8);
        let gl = context_of(&canvas, is_newest);
        canvas.present().unwrap();
        assert_eq!(toolkit.ends(), [[0; 4]; 2]);
        draw_scene(&gl);
        for _ in 0..2 {
            canvas.present().unwrap();
            assert_eq!(toolkit.ends(), [RED, BLUE].map(opaque));
        }
        // The program, the array and the texture are still those of the scene.
        SPOILERS.into_iter().for_each(|switch| gl.disable(switch));
        gl.color_mask(true, true, true, true);
        fill(&gl, GREEN);
        canvas.present().unwrap();
        gl.draw_arrays(gl::TRIANGLES, 0, 3);
        canvas.present().unwrap();
        assert_eq!(toolkit.ends(), [RED, BLUE].map(opaque));
        assert_sound(&gl);
    }
}

pub fn neither_sees_the_state_of_the_other(toolkit: &Toolkit) {
    toolkit.turn_hostile();
    let before = toolkit.state();
    for is_newest in [false, true] {
        // SAFETY: the context is current, and this only raises an error.
        unsafe { toolkit.gl.line_width(-1.0) };
        let canvas = toolkit.canvas(5, 3);
        let gl = context_of(&canvas, is_newest);
        canvas.present().unwrap();
        canvas.set_size(8, 8);
        gl.viewport(0, 0, 8, 8);
        draw_scene(&gl);
        canvas.present().unwrap();
        let shown = Image::from(canvas.shown());
        let shown = shown.data().as_chunks().0;
        assert_eq!([shown[0], shown[63]], [RED, BLUE].map(opaque));
        assert_sound(&gl);
        gl.enable(0);
        // SAFETY: the context is current.
        let errors = || [(); 2].map(|()| unsafe { toolkit.gl.get_error() });
        assert_eq!(errors(), [glow::INVALID_VALUE, glow::NO_ERROR]);
        assert_eq!(toolkit.state(), before);
        assert_eq!(gl.get_error(), gl::INVALID_ENUM);
        drop((gl, canvas));
        assert_eq!(errors(), [glow::NO_ERROR; 2]);
        assert_eq!(toolkit.state(), before);
    }
}

/// The toolkit never flushes, and reads only at the end.
pub fn each_of_the_toolkits_draws_shows_its_own_frame(toolkit: &Toolkit) {
    const SIDE: i32 = 64;
    let canvas = toolkit.canvas(256, 256);
    let gl = canvas.get_context().unwrap();
    let color = |frame: i32| [frame as u8 * 8, 255 - frame as u8, 9];
    toolkit.draw_off_screen(SIDE * 24, SIDE);
    let paint = toolkit.painter();
    for frame in 0..24 {
        canvas.set_width(256 + frame as u32 / 5);
        fill(&gl, color(frame));
        canvas.present().unwrap();
        paint(frame * SIDE, SIDE);
    }
    for frame in 0..24 {
        assert_eq!(toolkit.pixel(frame * SIDE + 9, 9), opaque(color(frame)));
    }
}

pub fn the_texture_lasts_through_a_loss_and_outlives_the_canvas(toolkit: &Toolkit) {
    let canvas = toolkit.canvas(8, 8);
    let gl = canvas.get_context().unwrap();
    let extension = gl.get_extension::<WebglLoseContext>().unwrap();
    fill(&gl, RED);
    canvas.present().unwrap();
    extension.lose_context();
    canvas.present().unwrap();
    assert_eq!(toolkit.ends(), [opaque(RED); 2]);
    canvas.dispatch_events(ContextEvent::prevent_default);
    extension.restore_context();
    canvas.dispatch_events(|_| ());
    fill_halves(&gl, GREEN, BLUE);
    canvas.present().unwrap();
    drop(canvas);
    assert_draws(&gl);
    drop((gl, extension));
    assert_eq!(toolkit.ends(), [GREEN, BLUE].map(opaque));
}

pub fn a_canvas_leaves_none_of_its_objects_behind(toolkit: &Toolkit) {
    // SAFETY: the context is current. A name counts as a texture once it has been bound.
    unsafe {
        toolkit
            .gl
            .bind_texture(glow::TEXTURE_2D, Some(toolkit.texture))
    };
    let before = toolkit.objects();
    for is_newest in [false, true] {
        let canvas = toolkit.canvas(8, 8);
        let gl = context_of(&canvas, is_newest);
        if is_newest {
            gl.get_extension::<KhrParallelShaderCompile>();
        }
        let second = canvas.get_context2().ok();
        second
            .iter()
            .for_each(|gl| gl.bind_vertex_array(&gl.create_vertex_array()));
        draw_scene(&gl);
        // An incomplete texture, in whose place the driver makes one.
        gl.bind_texture(gl::TEXTURE_2D, &gl.create_texture());
        (0..20).for_each(|_| gl.draw_arrays(gl::TRIANGLES, 0, 3));
        let renderbuffer = gl.create_renderbuffer();
        gl.bind_renderbuffer(gl::RENDERBUFFER, &renderbuffer);
        gl.renderbuffer_storage(gl::RENDERBUFFER, gl::STENCIL_INDEX8, 4, 4);
        let handles = second.map(|gl| {
            (
                gl.create_sampler(),
                gl.fence_sync(gl::SYNC_GPU_COMMANDS_COMPLETE, 0),
            )
        });
        canvas.present().unwrap();
        assert_ne!(toolkit.objects(), before);
        drop((canvas, gl));
        assert_eq!(toolkit.objects(), before);
        drop((renderbuffer, handles));
    }
}

/// Makes a test of each of the above. `$with` calls its argument with a new toolkit.
macro_rules! in_toolkit {
    ($(#[$attribute:meta])? $name:ident: $with:expr) => {
        mod $name {
            use super::*;
            $crate::sharing::in_toolkit!(
                @each [$(#[$attribute])?] $with;
                the_texture_shows_the_canvas_top_row_first
                neither_sees_the_state_of_the_other
                each_of_the_toolkits_draws_shows_its_own_frame
                the_texture_lasts_through_a_loss_and_outlives_the_canvas
                a_canvas_leaves_none_of_its_objects_behind
            );
        }
    };
    (@each $attributes:tt $with:expr; $($test:ident)*) => {
        $($crate::sharing::in_toolkit!(@one $attributes $with; $test);)*
    };
    (@one [$($attribute:tt)*] $with:expr; $test:ident) => {
        #[test]
        $($attribute)*
        fn $test() {
            $with($crate::sharing::$test);
        }
    };
}
pub(crate) use in_toolkit;
