//! A steady frame allocates nothing, and asks GL nothing.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
    ffi::CStr,
    ptr,
    rc::Rc,
    time::{Duration, Instant},
};

use webgl_api::driver::{Driver, Platform};
use webgl_api::glam::Mat4;
use webgl_api::{
    Canvas, ContextAttributes, ContextError, WebGl2RenderingContext, WebGlRenderingContext,
    extensions::OesVertexArrayObject, gl,
};

use crate::{
    Backend, create_program_from_sources, create_program_with_varyings, driver::BatchingDriver,
};

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: every request goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// How the names start of GL's functions that answer or wait.
const QUESTIONS: [&str; 9] = [
    "glGet",
    "glIs",
    "glGen",
    "glCreate",
    "glCheck",
    "glMap",
    "glRead",
    "glFinish",
    "glClientWait",
];
/// glow needs the first three to load. The last is not a question, whatever its name.
const EXCEPTIONS: [&str; 5] = [
    "glGetString",
    "glGetStringi",
    "glGetIntegerv",
    "glIsShader",
    "glGenerateMipmap",
];

struct Single(Rc<BatchingDriver>);

impl Platform for Single {
    fn create_driver(&self, _: &ContextAttributes) -> Result<Rc<dyn Driver>, ContextError> {
        Ok(self.0.clone())
    }
}

/// Runs `work` with a glow that panics at any question, and names it.
fn without_questions(driver: &Rc<BatchingDriver>, work: impl FnOnce()) {
    let mut other = driver.now_in_turn(|turn| {
        let address = |name: &CStr| {
            let text = name.to_str().unwrap();
            match QUESTIONS.iter().any(|it| text.starts_with(it)) && !EXCEPTIONS.contains(&text) {
                true => ptr::null(),
                false => turn.proc_address(name),
            }
        };
        // SAFETY: the context is current, and each address is its own or null.
        unsafe { glow::Context::from_loader_function_cstr(address) }
    });
    // SAFETY: no call is in progress, so nothing refers to the driver's functions.
    let mut swap = || unsafe {
        let functions = &raw mut (*Rc::as_ptr(driver).cast_mut()).gl.functions;
        ptr::swap(functions, other.as_mut().unwrap());
    };
    // However slow this machine is, no poll falls due.
    driver
        .gl
        .last_poll
        .set(Instant::now() + Duration::from_secs(3600));
    swap();
    work();
    swap();
}

const SIDE: usize = 256;

/// Sets up a scene, and returns what draws a frame of it in which everything is this green. Only a
/// robust context can give its buffers new storage in each frame without asking.
fn scene(gl: &WebGlRenderingContext, is_robust: bool) -> impl FnMut(u8) {
    let program = create_program_from_sources(
        gl,
        "attribute vec2 corner; uniform mat4 bones[4]; varying vec2 place;
        void main() { place = corner; gl_Position = bones[3] * vec4(corner, 0, 1); }",
        "precision mediump float; varying vec2 place; uniform sampler2D picture;
        void main() { gl_FragColor = texture2D(picture, place); }",
    )
    .unwrap();
    gl.use_program(&program);
    let bones = gl.get_uniform_location(&program, "bones");
    let arrays = gl.get_extension::<OesVertexArrayObject>().unwrap();
    let meshes = [0, 1].map(|_| {
        let (array, vertices) = (arrays.create_vertex_array_oes(), gl.create_buffer());
        arrays.bind_vertex_array_oes(&array);
        gl.bind_buffer(gl::ARRAY_BUFFER, &vertices);
        gl.bind_buffer(gl::ELEMENT_ARRAY_BUFFER, &gl.create_buffer());
        gl.vertex_attrib_pointer(0, 2, gl::FLOAT, false, 0, 0);
        gl.enable_vertex_attrib_array(0);
        (array, vertices)
    });
    let (video, icon) = (gl.create_texture(), gl.create_texture());
    let mut vertices = vec![0.0_f32; 30_000];
    vertices[..6].copy_from_slice(&[-4.0, -3.0, 4.0, -3.0, 0.0, 5.0]);
    let mut pixels = vec![[0_u8; 4]; SIDE * SIDE];
    let [target, format, ty] = [gl::TEXTURE_2D, gl::RGBA, gl::UNSIGNED_BYTE];

    move |green| {
        gl.viewport(0, 0, 4, 4);
        gl.clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT);
        pixels.fill([0, green, 0, 255]);
        for (texture, side) in [(&icon, 8), (&video, SIDE)] {
            gl.bind_texture(target, texture);
            for is_converted in [false, true] {
                gl.pixel_storei(gl::UNPACK_FLIP_Y_WEBGL, is_converted);
                gl.pixel_storei(gl::UNPACK_PREMULTIPLY_ALPHA_WEBGL, is_converted);
                gl.tex_image_2d(
                    target,
                    0,
                    format,
                    side,
                    side,
                    0,
                    format,
                    ty,
                    pixels.as_flattened(),
                );
                gl.tex_sub_image_2d(target, 0, 1, 1, 4, 4, format, ty, pixels.as_flattened());
            }
            gl.generate_mipmap(target);
        }
        let turned = Mat4::from_rotation_z(f32::from(green) / 1000.0).to_cols_array();
        for ((array, buffer), length) in meshes.iter().zip([6, vertices.len() - usize::from(green)])
        {
            arrays.bind_vertex_array_oes(array);
            gl.bind_buffer(gl::ARRAY_BUFFER, buffer);
            if is_robust || green == 0 {
                gl.buffer_data(gl::ELEMENT_ARRAY_BUFFER, &[0_u16, 1, 2], gl::STREAM_DRAW);
                gl.buffer_data(gl::ARRAY_BUFFER, &vertices[..length], gl::STREAM_DRAW);
                gl.buffer_data_with_size(gl::ARRAY_BUFFER, 4 * length, gl::STREAM_DRAW);
            }
            gl.buffer_sub_data(gl::ARRAY_BUFFER, 0, &vertices[..length]);
            gl.uniform_matrix4fv(&bones, false, [turned; 4].as_flattened());
            gl.draw_elements(gl::TRIANGLES, 3, gl::UNSIGNED_SHORT, 0);
            gl.draw_arrays(gl::TRIANGLES, 0, 3);
        }
        gl.flush();
        gl.canvas().composite();
    }
}

/// As [`scene`], with what WebGL 2 adds. The green goes by way of a pixel buffer and a layer.
fn webgl2_scene(gl: &WebGl2RenderingContext) -> impl FnMut(u8) {
    let program = create_program_with_varyings(
        gl,
        "#version 300 es
        layout(location = 0) in vec2 corner; uniform Model { vec4 shift; }; out vec2 next;
        void main() { next = corner; gl_Position = vec4(corner, 0, 1) + shift; }",
        "#version 300 es
        uniform lowp sampler2DArray layers; out lowp vec4 color;
        void main() { color = texelFetch(layers, ivec3(0, 0, 1), 0); }",
        &["next"],
        gl::INTERLEAVED_ATTRIBS,
    );
    gl.use_program(&program.unwrap());
    let buffer = |target, bytes: &[u8]| {
        let buffer = gl.create_buffer();
        gl.bind_buffer(target, &buffer);
        gl.buffer_data(target, bytes, gl::DYNAMIC_DRAW);
        buffer
    };
    let corners = [-4.0_f32, -3.0, 4.0, -3.0, 0.0, 5.0];
    let meshes = [0, 1].map(|_| {
        let array = gl.create_vertex_array();
        gl.bind_vertex_array(&array);
        let vertices = buffer(gl::ARRAY_BUFFER, bytemuck::bytes_of(&corners));
        buffer(gl::ELEMENT_ARRAY_BUFFER, &[0, 1, 2]);
        gl.vertex_attrib_pointer(0, 2, gl::FLOAT, false, 0, 0);
        gl.enable_vertex_attrib_array(0);
        (array, vertices, buffer(gl::UNIFORM_BUFFER, &[0; 16]))
    });
    gl.bind_buffer(gl::ARRAY_BUFFER, None);
    let [target, format, ty] = [gl::TEXTURE_2D_ARRAY, gl::RGBA, gl::UNSIGNED_BYTE];
    gl.bind_texture(target, &gl.create_texture());
    gl.tex_storage_3d(target, 1, gl::RGBA8, 1, 1, 2);
    buffer(gl::PIXEL_UNPACK_BUFFER, &[0; 4]);

    move |green| {
        gl.buffer_sub_data(gl::PIXEL_UNPACK_BUFFER, 0, &[0, green, 0, 255]);
        gl.tex_sub_image_3d_with_buffer(target, 0, 0, 0, 1, 1, 1, 1, format, ty, 0);
        for ((array, _, model), (_, other, _)) in meshes.iter().zip(meshes.iter().rev()) {
            gl.bind_vertex_array(array);
            gl.bind_buffer_range(gl::UNIFORM_BUFFER, 0, model, 0, 16);
            gl.buffer_sub_data(gl::UNIFORM_BUFFER, 0, &[f32::from(green) / 1000.0]);
            gl.bind_buffer_base(gl::TRANSFORM_FEEDBACK_BUFFER, 0, other);
            gl.begin_transform_feedback(gl::TRIANGLES);
            gl.draw_arrays(gl::TRIANGLES, 0, 3);
            gl.end_transform_feedback();
            gl.draw_elements_instanced(gl::TRIANGLES, 3, gl::UNSIGNED_BYTE, 0, 2);
        }
        gl.flush();
        gl.canvas().composite();
    }
}

fn new_driver(backend: Option<Backend>) -> Rc<BatchingDriver> {
    let context = crate::platform::create_headless(backend).unwrap();
    BatchingDriver::new(context, &ContextAttributes::default()).unwrap()
}

fn check_steady(
    driver: &Rc<BatchingDriver>,
    gl: &WebGlRenderingContext,
    mut frame: impl FnMut(u8),
) {
    frame(0);
    without_questions(driver, || {
        let before = ALLOCATIONS.get();
        assert!(before > 0, "the counter counts");
        (1..=9).for_each(&mut frame);
        assert_eq!(ALLOCATIONS.get(), before);
    });
    assert_eq!(gl.canvas().shown().rgba()[20..24], [0, 9, 0, 255]);
    assert_eq!((gl.last_error(), gl.audit()), (None, vec![]));
}

#[test]
fn a_steady_frame_of_draws_and_updates_allocates_nothing_and_asks_gl_nothing() {
    let driver = new_driver(None);
    let canvas = Canvas::new(Single(Rc::clone(&driver)), 4, 4);
    let gl = canvas.get_context().unwrap();
    check_steady(&driver, &gl, scene(&gl, driver.gl.is_robust));
}

#[test]
fn nor_does_one_with_blocks_instances_feedback_layers_and_a_pixel_buffer() {
    // GL ES 2 cannot back WebGL 2.
    let driver = Some(new_driver(None)).filter(|it| it.capabilities().webgl2.is_some());
    let driver = driver.unwrap_or_else(|| new_driver(Some(Backend::Gl)));
    let canvas = Canvas::new(Single(Rc::clone(&driver)), 4, 4);
    let gl = canvas.get_context2().unwrap();
    check_steady(&driver, &gl, webgl2_scene(&gl));
}
