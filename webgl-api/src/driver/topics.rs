//! The commands of a [`Driver`](super::Driver), by topic.
//!
//! Each comes with the clauses of the contract on that trait, and with what its own text adds.

use super::{
    AttributeArrays, AttributeFormat, BasedDraw, Blit, BufferClear, BufferPixels, BufferRange,
    Channels, ClearValues, CompressedPixels, Failure, FramebufferTarget, Image, LevelFormat,
    Mipmaps, Name, Pixels, PixelsMut, QueryKind, Raster, Rect, Sampled, StorageFormat,
    TextureImage, TextureParameter, TextureTarget, Vector,
};
use crate::{ColorSpace, Extent, GLenum, glsl};

/// The canvas's own framebuffer.
pub trait DrawingBuffer {
    /// Gives the drawing buffer new, undefined storage. `samples` is 0 or the driver's
    /// [own number](super::Capabilities::samples).
    fn allocate_drawing_buffer(
        &self,
        format: &'static StorageFormat,
        size: (u32, u32),
        samples: u32,
    ) -> Result<(), Failure>;
    /// Copies the drawing buffer, which has been allocated, to [`FramebufferTarget::Shown`].
    fn composite(&self, color_space: ColorSpace) -> Result<(), Failure>;
    /// Clears all of the drawing buffer's planes in `mask` to [`ClearValues::default`].
    fn initialize_drawing_buffer(&self, mask: u32);
}

/// The contents of buffers.
pub trait Buffers {
    /// Gives a buffer `size` bytes of zeros.
    fn allocate_buffer(
        &self,
        buffer: Name,
        target: GLenum,
        size: u32,
        usage: GLenum,
    ) -> Result<(), Failure>;
    /// `glBufferData`
    fn buffer_data(
        &self,
        buffer: Name,
        target: GLenum,
        data: &[u8],
        usage: GLenum,
    ) -> Result<(), Failure>;
    /// `glBufferSubData`
    fn buffer_sub_data(&self, buffer: Name, target: GLenum, offset: u32, data: &[u8]);
    /// Fills `bytes`, which is not empty, from `offset` bytes into a buffer. Only for a driver that
    /// [reads buffers](super::Capabilities::reads_buffers).
    fn read_buffer(
        &self,
        buffer: Name,
        target: GLenum,
        offset: u32,
        bytes: &mut [u8],
    ) -> Result<(), Failure>;
    /// Copies a range that is not empty to another of the same length, which does not overlap it.
    /// Neither buffer holds indices.
    fn copy_buffer(&self, from: BufferRange, to: BufferRange);
}

/// The images and settings of textures.
pub trait Textures {
    /// Defines an image with undefined contents.
    fn allocate_image(
        &self,
        image: TextureImage,
        format: &'static StorageFormat,
        size: Extent,
    ) -> Result<(), Failure>;
    /// Defines every level of a texture from level 0, with undefined contents. None of them will be
    /// defined again.
    fn allocate_storage(&self, levels: Mipmaps, format: LevelFormat) -> Result<(), Failure>;
    /// `glTexImage2D` or `glTexImage3D`. The pixels have the packing of `format`, or in WebGL 2 one
    /// that goes with its sized name.
    fn tex_image(
        &self,
        image: TextureImage,
        format: &'static StorageFormat,
        pixels: Pixels<'_>,
    ) -> Result<(), Failure>;
    /// `glTexSubImage2D` or `3D`, for an image that is stored as `format`. The pixels are packed as for
    /// [`Self::tex_image`]. Unlike WebGL, this may write depth, to clear it.
    fn tex_sub_image(
        &self,
        image: TextureImage,
        format: &'static StorageFormat,
        offset: (u32, u32),
        pixels: Pixels<'_>,
    ) -> Result<(), Failure>;
    /// As [`Self::tex_sub_image`], from a buffer.
    fn tex_sub_image_from_buffer(
        &self,
        image: TextureImage,
        format: &'static StorageFormat,
        offset: (u32, u32),
        pixels: BufferPixels,
    ) -> Result<(), Failure>;
    /// `glCompressedTexImage2D` or `3D`
    fn compressed_tex_image(
        &self,
        image: TextureImage,
        pixels: CompressedPixels<'_>,
    ) -> Result<(), Failure>;
    /// `glCompressedTexSubImage2D` or `3D`, for an image of the same format as the pixels.
    fn compressed_tex_sub_image(
        &self,
        image: TextureImage,
        offset: (u32, u32),
        pixels: CompressedPixels<'_>,
    ) -> Result<(), Failure>;
    /// Copies `source`, which is not empty, from the read buffer of the bound framebuffer, which has
    /// the channels `from`, into an image of `format`.
    fn copy_tex_sub_image(
        &self,
        image: TextureImage,
        format: &'static StorageFormat,
        offset: (u32, u32),
        source: Rect,
        from: Channels,
    ) -> Result<(), Failure>;
    /// `glTexParameter`
    fn tex_parameter(&self, texture: Name, target: TextureTarget, parameter: TextureParameter);
    /// `glSamplerParameter`
    fn sampler_parameter(&self, sampler: Name, parameter: TextureParameter);
    /// `glGenerateMipmap`, for a texture whose base level has this format. A stray level is one that
    /// has another format or size than the chain will give it.
    fn generate_mipmap(
        &self,
        levels: Mipmaps,
        format: &'static StorageFormat,
        has_stray_levels: bool,
    ) -> Result<(), Failure>;
    /// `glHint`
    fn hint(&self, target: GLenum, mode: GLenum);
}

/// Renderbuffers, framebuffers, and reading from them.
pub trait Framebuffers {
    /// Chooses what draws, clears and reads work on. [`FramebufferTarget::Shown`] is chosen only
    /// after a [`DrawingBuffer::composite`] that succeeded.
    fn bind_framebuffer(&self, target: FramebufferTarget);
    /// The numbers of samples, all above 1 and the largest first, that a renderbuffer may have in a
    /// format that can be rendered to.
    fn sample_counts(&self, format: &'static StorageFormat) -> Vec<u32>;
    /// Gives a renderbuffer undefined storage. `samples` is 0, or one of the format's counts.
    fn renderbuffer_storage(
        &self,
        renderbuffer: Name,
        format: &'static StorageFormat,
        size: (u32, u32),
        samples: u32,
    ) -> Result<(), Failure>;
    /// Replaces a framebuffer's attachments, draw buffers and read buffer, and says whether it is
    /// complete. Bit `i` of `draw_buffers` stands for colour attachment `i`, and `read_buffer` is one
    /// that has an image, or `NONE`. The attachments are either none, or complete by WebGL's rules.
    fn configure_framebuffer(
        &self,
        framebuffer: Name,
        attachments: &[(GLenum, Image)],
        draw_buffers: u32,
        read_buffer: GLenum,
    ) -> bool;
    /// Clears all of an image or layer, like one that a complete framebuffer has, to
    /// [`ClearValues::default`].
    fn initialize_image(&self, image: Image, channels: Channels);
    /// Reads from the read buffer of the bound framebuffer, which has one, and no samples unless it
    /// is the canvas. The layout has no gaps, and its packing is
    /// [the one for those channels](super::Packing::read_from).
    fn read_pixels(&self, offset: (u32, u32), pixels: PixelsMut<'_>);
    /// As [`Self::read_pixels`], into a buffer.
    fn read_pixels_to_buffer(&self, offset: (u32, u32), pixels: BufferPixels);
    /// `glBlitFramebuffer` to the bound framebuffer, from another that is as ready to be bound.
    fn blit_framebuffer(&self, blit: Blit);
}

/// Linking programs and setting their uniforms.
pub trait Programs {
    /// Starts to compile and link a program that has never been linked; `in_background` asks it not
    /// to wait. The sources and names are our emitter's, and hold no NUL.
    fn start_link(&self, name: Name, program: &glsl::Program, in_background: bool);
    /// Whether [`Self::link_result`], which has yet to be called, would return without waiting.
    /// Only where `KHR_parallel_shader_compile` is offered.
    fn link_finished(&self, program: Name) -> bool;
    /// Waits for a link that has been started, and gives the driver's log if it failed. It is called
    /// at most once for a program.
    fn link_result(&self, program: Name) -> Result<(), String>;
    /// The location of a uniform, unless the driver has optimised it away. The name is our
    /// emitter's, and holds no NUL.
    fn uniform_location(&self, program: Name, name: &str) -> Option<u32>;
    /// Makes a uniform block read the driver's binding of this number, unless it has been optimised
    /// away. The name is our emitter's, and holds no NUL.
    fn assign_uniform_block(&self, program: Name, name: &str, binding: u32);
    /// Makes `program` current and sets whole elements of a uniform from the bits of floats or
    /// integers. `location` is one that was found in that program, `ty` is the uniform's own type,
    /// and `words` ends inside the uniform.
    fn set_uniform(&self, program: Name, location: u32, ty: glsl::VariableType, words: &[u32]);
}

/// The state that draws use, and the draws themselves.
pub trait Drawing {
    /// Sets the fixed-function state.
    fn set_raster(&self, raster: &Raster);
    /// Chooses the program that draws.
    fn use_program(&self, program: Name);
    /// Chooses what a unit samples.
    fn bind_texture(&self, unit: u32, target: TextureTarget, texture: Name);
    /// Makes a unit that has no sampler give opaque black.
    fn bind_black(&self, unit: u32, target: TextureTarget, sampled: Sampled);
    /// `glBindSampler`
    fn bind_sampler(&self, unit: u32, sampler: Option<Name>);
    /// Chooses what the uniform blocks with this binding read. The offset is aligned as the driver
    /// asks.
    fn bind_uniform_buffer(&self, binding: u32, range: BufferRange);
    /// Says where one attribute's values come from. The offset and the stride are multiples of the
    /// type's size, and the first value lies inside the buffer. A divisor needs instancing offered.
    fn set_attribute_array(
        &self,
        index: u32,
        buffer: Name,
        format: AttributeFormat,
        offset: u32,
        divisor: u32,
    );
    /// Sets the value that an attribute has while its array is off.
    fn set_attribute_value(&self, index: u32, value: Vector);
    /// Makes draws read the arrays of [`Self::set_attribute_array`] whose bits are set, and no others.
    fn enable_attribute_arrays(&self, mask: u32);
    /// Gives a new vertex array its contents, for life. Only for a driver that
    /// [has those](super::Capabilities::has_vertex_arrays).
    fn define_vertex_array(&self, name: Name, arrays: &AttributeArrays, indices: Option<Name>);
    /// Makes draws read those arrays of a vertex array whose bits are set, and no others. They name no
    /// index buffer but its own.
    fn use_vertex_array(&self, name: Name, mask: u32);
    /// `glClear`
    fn clear(&self, mask: u32, values: &ClearValues);
    /// `glClearBuffer`
    fn clear_buffer(&self, clear: BufferClear);
    /// Captures the varyings of the next command, a draw without indices in this mode, until
    /// [`Self::end_capture`] follows it. There is a range for each buffer that the program writes.
    /// Each is just long enough, starts at a multiple of 4, and is in a buffer that nothing else in
    /// the draw uses.
    fn begin_capture(&self, mode: GLenum, ranges: &[BufferRange]);
    /// Stops capturing.
    fn end_capture(&self);
    /// As the other draws, from a base vertex and instance.
    fn draw_from_base(&self, draw: BasedDraw);
    /// `glDrawArrays`, instanced if need be and only where that is offered. The number of the
    /// last vertex fits an `i32`.
    fn draw_arrays(&self, mode: GLenum, first: u32, count: u32, instances: u32);
    /// `glDrawElements`, instanced if need be and only where that is offered. The offset is a
    /// multiple of the size of an index.
    fn draw_elements(
        &self,
        mode: GLenum,
        count: u32,
        ty: GLenum,
        offset: u32,
        instances: u32,
        buffer: Name,
    );
}

/// Queries and fences. Time is measured only where `EXT_disjoint_timer_query` is offered.
pub trait Queries {
    /// Starts a query while none of its kind is running, or with `None` ends the one that is. A
    /// query is of one kind for life.
    fn set_query(&self, kind: QueryKind, query: Option<Name>);
    /// `glQueryCounter`, for a query that has never been started.
    fn query_timestamp(&self, query: Name);
    /// The result, once it is ready, of a query that has been used and is not running: nanoseconds,
    /// or 1 if any sample passed.
    fn query_result(&self, kind: QueryKind, query: Name) -> Option<u64>;
    /// Whether the GPU has passed a fence. If not, it is made to get there in the end.
    fn has_passed(&self, fence: Name) -> bool;
    /// The GPU's time in nanoseconds.
    fn timestamp(&self) -> i64;
    /// Whether something has spoilt the timers since the last call.
    fn timers_disjoint(&self) -> bool;
}
