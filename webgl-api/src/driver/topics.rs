//! The commands of a [`Driver`](super::Driver), by topic.
//!
//! Each comes with the clauses of the contract on that trait, and with what its own text adds.

use super::{
    AttributeFormat, Channels, ClearValues, CompressedPixels, Failure, FramebufferTarget, Image,
    Name, Pixels, PixelsMut, Raster, Rect, StorageFormat, TextureImage, TextureParameter,
    TextureTarget,
};
use crate::{ColorSpace, GLenum, glsl};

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
    /// Fills `bytes`, which is not empty, with all that an index buffer holds. Only for a driver
    /// that [reads buffers](super::Capabilities::reads_buffers).
    fn read_indices(&self, buffer: Name, bytes: &mut [u8]) -> Result<(), Failure>;
}

/// The images and settings of textures.
pub trait Textures {
    /// Defines an image with undefined contents.
    fn allocate_image(
        &self,
        image: TextureImage,
        format: &'static StorageFormat,
        size: (u32, u32),
    ) -> Result<(), Failure>;
    /// `glTexImage2D`. The pixels have the packing of `format`, or one that WebGL pairs with it.
    fn tex_image(
        &self,
        image: TextureImage,
        format: &'static StorageFormat,
        pixels: Pixels<'_>,
    ) -> Result<(), Failure>;
    /// `glTexSubImage2D`, for an image that is stored as `format`. The pixels are packed as for
    /// [`Self::tex_image`]. Unlike WebGL, this may write depth, to clear it.
    fn tex_sub_image(
        &self,
        image: TextureImage,
        format: &'static StorageFormat,
        offset: (u32, u32),
        pixels: Pixels<'_>,
    ) -> Result<(), Failure>;
    /// `glCompressedTexImage2D`
    fn compressed_tex_image(
        &self,
        image: TextureImage,
        pixels: CompressedPixels<'_>,
    ) -> Result<(), Failure>;
    /// `glCompressedTexSubImage2D`, for an image of the same format as the pixels.
    fn compressed_tex_sub_image(
        &self,
        image: TextureImage,
        offset: (u32, u32),
        pixels: CompressedPixels<'_>,
    );
    /// Copies `source`, which is not empty, from the first colour buffer of the bound framebuffer
    /// into an image of `format`. That buffer has the channels `from`.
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
    /// `glGenerateMipmap`, for a texture whose level 0 has this format and size. A stray level is
    /// one that has another format or size than the chain will give it.
    fn generate_mipmap(
        &self,
        texture: Name,
        target: TextureTarget,
        format: &'static StorageFormat,
        size: (u32, u32),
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
    /// Gives a renderbuffer undefined storage.
    fn renderbuffer_storage(
        &self,
        renderbuffer: Name,
        format: &'static StorageFormat,
        size: (u32, u32),
    ) -> Result<(), Failure>;
    /// Replaces a framebuffer's attachments and draw buffers, and says whether it is complete.
    /// Bit `i` of `draw_buffers` stands for colour attachment `i`. The attachments are either none,
    /// or complete by WebGL's rules.
    fn configure_framebuffer(
        &self,
        framebuffer: Name,
        attachments: &[(GLenum, Image)],
        draw_buffers: u32,
    ) -> bool;
    /// Clears all of an image, which is attached to a complete framebuffer, to
    /// [`ClearValues::default`].
    fn initialize_image(&self, image: Image, channels: Channels);
    /// Reads from the first colour buffer of the bound framebuffer, which has one. The packing is
    /// [the one for its channels](super::Packing::read_from).
    fn read_pixels(&self, offset: (u32, u32), pixels: PixelsMut<'_>);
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
    /// Chooses what a unit samples; `None` samples as opaque black.
    fn bind_texture(&self, unit: u32, target: TextureTarget, texture: Option<Name>);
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
    fn set_attribute_value(&self, index: u32, value: [f32; 4]);
    /// Turns on the arrays whose bits are set, and turns off the rest.
    fn enable_attribute_arrays(&self, mask: u32);
    /// `glClear`
    fn clear(&self, mask: u32, values: &ClearValues);
    /// `glDrawArrays`, instanced if need be and only where that is offered. `first` and the count
    /// together fit an `i32`.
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

/// Timer queries. These are called only where `EXT_disjoint_timer_query` is offered.
pub trait Timers {
    /// Starts a `TIME_ELAPSED` query while none is running, or with `None` ends the one that is.
    fn set_timer(&self, query: Option<Name>);
    /// `glQueryCounter`, for a query that has never been started as a timer.
    fn query_timestamp(&self, query: Name);
    /// The result in nanoseconds, once it is ready, of a query that has been used and is not running.
    fn query_result(&self, query: Name) -> Option<u64>;
    /// The GPU's time in nanoseconds.
    fn timestamp(&self) -> i64;
    /// Whether something has spoilt the timers since the last call.
    fn timers_disjoint(&self) -> bool;
}
