use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

use webgl_native::glam::Mat4;

use crate::support::*;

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

#[test]
fn a_steady_frame_of_lesson_6_allocates_nothing() {
    let gl = Gl::with(ContextAttributes::default());
    let program = gl.program(
        "attribute vec3 corner; attribute vec2 coords; uniform mat4 view, lens; varying vec2 place;
        void main() { place = coords; gl_Position = lens * view * vec4(corner, 1); }",
        TEXTURED,
    );
    let [view, lens, picture] =
        ["view", "lens", "picture"].map(|name| gl.get_uniform_location(&program, name));
    let coords = gl.get_attrib_location(&program, "coords");
    let vertices = gl.attribute(
        0,
        3,
        &[
            -3.0, -2.0, 0.0, 0.0, 0.0, 3.0, -2.0, 0.0, 1.0, 0.0, 0.0, 4.0, 0.0, 0.0, 1.0,
        ],
    );
    gl.enable_vertex_attrib_array(coords);
    let (indices, texture) = (gl.indices(&[0, 1, 2]), gl.texture());
    gl.solid(gl::TEXTURE_2D, 0, (2, 2), GREEN);
    gl.enable(gl::DEPTH_TEST);
    let frame = |angle: f32| {
        gl.viewport(0, 0, 4, 4);
        gl.clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT);
        gl.uniform_matrix4fv(&view, false, &Mat4::from_rotation_z(angle));
        gl.uniform_matrix4fv(&lens, false, &Mat4::IDENTITY);
        gl.bind_buffer(gl::ARRAY_BUFFER, &vertices);
        gl.vertex_attrib_pointer(0, 3, gl::FLOAT, false, 20, 0);
        gl.vertex_attrib_pointer(coords, 2, gl::FLOAT, false, 20, 12);
        gl.active_texture(gl::TEXTURE0);
        gl.bind_texture(gl::TEXTURE_2D, &texture);
        gl.uniform1i(&picture, 0);
        gl.bind_buffer(gl::ELEMENT_ARRAY_BUFFER, &indices);
        gl.draw_elements(gl::TRIANGLES, 3, gl::UNSIGNED_SHORT, 0);
        gl.canvas().composite();
    };
    frame(0.0);
    let before = ALLOCATIONS.get();
    assert!(before > 0, "the counter counts");
    (1..10).for_each(|step| frame(step as f32 * 0.01));
    assert_eq!(ALLOCATIONS.get(), before);
    assert_eq!(gl.canvas().shown().rgba()[20..24], GREEN);
}
