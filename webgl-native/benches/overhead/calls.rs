//! The calls that the workloads make. Each workload is written once against this trait, so both
//! sides make the same calls in the same order.

/// The width and height of the canvas.
pub const SIDE: u32 = 16;

/// What is done to pixels as they are uploaded.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Unpack {
    pub flip: bool,
    pub premultiply: bool,
}

pub trait Calls {
    type Buffer;
    type Location;
    type Program;
    type Texture;

    /// A context with a [`SIDE`] by [`SIDE`] canvas that has depth and no antialiasing.
    fn new() -> Self;
    /// Makes this the thread's context, after the other side has run.
    fn resume(&self);
    /// Leaves the thread with no context, before the other side runs.
    fn pause(&self);
    /// Compiles and links, with `position` at location 0 and `coords` at 1.
    fn build_program(&self, vertex: &str, fragment: &str) -> Self::Program;
    fn delete_program(&self, program: Self::Program);
    fn use_program(&self, program: &Self::Program);
    fn uniform_location(&self, program: &Self::Program, name: &str) -> Self::Location;
    fn uniform1i(&self, location: &Self::Location, value: i32);
    fn uniform_matrix4fv(&self, location: &Self::Location, matrix: &[f32; 16]);
    fn create_buffer(&self) -> Self::Buffer;
    fn bind_buffer(&self, target: u32, buffer: &Self::Buffer);
    fn buffer_data(&self, target: u32, bytes: &[u8], usage: u32);
    fn buffer_sub_data(&self, target: u32, offset: i32, bytes: &[u8]);
    fn enable_vertex_attrib_array(&self, index: u32);
    fn vertex_attrib_pointer(&self, index: u32, size: i32, stride: i32, offset: i32);
    fn create_texture(&self) -> Self::Texture;
    fn active_texture(&self, unit: u32);
    fn bind_texture(&self, texture: &Self::Texture);
    fn tex_parameteri(&self, name: u32, value: u32);
    /// Raw GL has no such settings, and is always given the default.
    fn set_unpack(&self, unpack: Unpack);
    fn tex_image_2d(&self, side: u32, rgba: &[u8]);
    fn clear(&self);
    fn draw_elements(&self, count: i32, offset: i32);
    fn finish(&self);
    /// The whole canvas. Panics if any call so far has failed.
    fn read_pixels(&self) -> Vec<u8>;
}
