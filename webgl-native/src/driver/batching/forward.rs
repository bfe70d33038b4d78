//! Which commands are queued, and which take a turn.

use std::slice;

use webgl_api::driver::{
    AttributeArrays, AttributeFormat, Audit, BasedDraw, Blit, BufferClear, BufferPixels,
    BufferRange, Buffers, Capabilities, Channels, ClearValues, CompressedPixels, Drawing,
    DrawingBuffer, Driver, Failure, FramebufferTarget, Framebuffers, Image, Layout, LevelFormat,
    Mipmaps, Name, Pixels, PixelsMut, Programs, Queries, QueryKind, Raster, Rect, ResourceKind,
    Sampled, StorageFormat, TextureImage, TextureParameter, TextureTarget, Textures, Vector,
};
use webgl_api::{
    ColorSpace, Extent, GLenum,
    glsl::{self, VariableType},
};

use super::{BatchingDriver, GlDriver, storage::MOST_DATA_BYTES};

/// Defines methods that pass their arguments on to the `GlDriver` method of the same name:
/// - `later`: through the queue;
/// - `rewrite`: likewise, for a write whose failure is reported later;
/// - `now`: in a turn, failing if the context is lost;
/// - `now_or_default`: in a turn, for a method that cannot fail.
macro_rules! forward {
    ($($when:ident fn $name:ident($($argument:ident: $ty:ty),*) $(-> $answer:ty)?;)*) => {$(
        fn $name(&self, $($argument: $ty),*) $(-> $answer)? {
            forward!(@$when self, move |gl| gl.$name($($argument),*))
        }
    )*};
    (@later $driver:ident, $command:expr) => { $driver.later($command) };
    (@rewrite $driver:ident, $command:expr) => {{
        $driver.later(move |gl| gl.rewriting($command));
        Ok(())
    }};
    (@now $driver:ident, $command:expr) => { $driver.now($command).flatten() };
    (@now_or_default $driver:ident, $command:expr) => { $driver.now($command).unwrap_or_default() };
}

/// How many names are made at once, for the kinds of object that programs make most. No more
/// than this are kept spare.
const SPARE_NAMES: usize = 128;

type Outcome<T = ()> = Result<T, Failure>;
type Size = (u32, u32);

impl Driver for BatchingDriver {
    fn capabilities(&self) -> &Capabilities {
        &self.gl.capabilities
    }

    fn take_failure(&self) -> Option<Failure> {
        self.now(|gl| gl.take_failure()).unwrap_or_else(Some)
    }

    fn poll_failure(&self) -> Option<Failure> {
        match self.gl.is_lost() || self.gl.is_poll_due() {
            true => self.take_failure(),
            false => self.gl.unreported.take(),
        }
    }

    fn confirm(&self, writes: &mut dyn FnMut()) -> Outcome {
        let swap_failure = |other| {
            self.now(|gl| {
                gl.collect_earlier_errors();
                gl.unreported.replace(other)
            })
        };
        let mut outcome = Ok(None);
        self.in_one_turn(&mut || {
            outcome = swap_failure(None).and_then(|earlier| {
                writes();
                swap_failure(earlier)
            });
        });
        outcome?.map_or(Ok(()), Err)
    }

    fn take_faults(&self) -> Vec<String> {
        _ = self.now(|gl| gl.collect_earlier_errors());
        self.gl.faults.take()
    }

    fn in_one_turn(&self, commands: &mut dyn FnMut()) {
        let ran = self.now(|_| {
            let outer = self.in_turn.replace(true);
            let _restore = Restore(&self.in_turn, outer);
            commands();
        });
        // Each then fails by itself.
        ran.unwrap_or_else(|_| commands());
    }

    fn create(&self, kind: ResourceKind) -> Outcome<Name> {
        let spare = match kind {
            ResourceKind::Buffer => &self.spare_buffers,
            ResourceKind::Texture => &self.spare_textures,
            ResourceKind::VertexArray => &self.spare_vertex_arrays,
            _ => return self.now(|gl| gl.create(kind)).flatten(),
        };
        if spare.borrow().is_empty() {
            let names = self.now(|gl| (0..SPARE_NAMES).map(|_| gl.create(kind)).collect());
            spare.replace(names.flatten()?);
        }
        spare.borrow_mut().pop().ok_or(Failure::OutOfMemory)
    }

    forward! {
        now_or_default fn start_webgl2();
        now_or_default fn audit() -> Audit;
        now_or_default fn workarounds() -> Vec<&'static str>;
        now_or_default fn flush();
        now_or_default fn finish();
    }

    fn delete(&self, kind: ResourceKind, name: Name) {
        let is_small = self.storage.forget(kind, name);
        if is_small
            && kind == ResourceKind::Buffer
            && self.spare_buffers.borrow().len() < SPARE_NAMES
        {
            // It can pass for a new one, since by *Inside* nothing reads it until it is defined again.
            self.spare_buffers.borrow_mut().push(name);
        } else if is_small && self.storage.may_wait() {
            self.later(move |gl| gl.delete(kind, name));
        } else {
            _ = self.now(|gl| gl.delete(kind, name));
        }
    }
}

/// Puts a flag back, even after a panic.
struct Restore<'a>(&'a std::cell::Cell<bool>, bool);

impl Drop for Restore<'_> {
    fn drop(&mut self) {
        self.0.set(self.1);
    }
}

impl DrawingBuffer for BatchingDriver {
    forward! {
        now fn allocate_drawing_buffer(format: &'static StorageFormat, size: Size, samples: u32) -> Outcome;
        now fn composite(color_space: ColorSpace) -> Outcome;
        later fn initialize_drawing_buffer(mask: u32);
    }
}

impl Buffers for BatchingDriver {
    forward! {
        now fn read_buffer(buffer: Name, target: GLenum, offset: u32, bytes: &mut [u8]) -> Outcome;
        later fn copy_buffer(from: BufferRange, to: BufferRange);
    }

    fn allocate_buffer(&self, buffer: Name, target: GLenum, size: u32, usage: GLenum) -> Outcome {
        self.define_buffer(buffer, size as usize, &[], move |gl, _| {
            gl.allocate_buffer(buffer, target, size, usage)
        })
    }

    fn buffer_data(&self, buffer: Name, target: GLenum, data: &[u8], usage: GLenum) -> Outcome {
        self.define_buffer(buffer, data.len(), data, move |gl, data| {
            gl.buffer_data(buffer, target, data, usage)
        })
    }

    fn buffer_sub_data(&self, buffer: Name, target: GLenum, offset: u32, data: &[u8]) {
        self.send(data, move |gl, data| {
            gl.buffer_sub_data(buffer, target, offset, data)
        });
    }
}

impl BatchingDriver {
    #[inline(always)]
    fn define_buffer(
        &self,
        buffer: Name,
        size: usize,
        data: &[u8],
        define: impl FnOnce(&GlDriver, &[u8]) -> Outcome + Copy + 'static,
    ) -> Outcome {
        // Only a robust context can draw from a buffer that turns out to be missing.
        if self.gl.is_robust && self.storage.is_routine(buffer, size) {
            self.send(data, move |gl, data| gl.defining(|gl| define(gl, data)));
            return Ok(());
        }
        let outcome = self.now(|gl| define(gl, data))?;
        self.storage.note_buffer(buffer, size, outcome.is_ok());
        outcome
    }

    /// Runs a command that may give a texture much memory.
    fn allocate_texture(
        &self,
        texture: Name,
        allocate: impl FnOnce(&GlDriver) -> Outcome,
    ) -> Outcome {
        self.storage.note_texture(texture);
        self.now(allocate)?
    }
}

/// Pixels from a copy of their bytes.
#[inline]
fn same_pixels(layout: Layout, bytes: &[u8]) -> Pixels<'_> {
    Pixels::new(layout, bytes).expect("these are the same bytes")
}

impl Textures for BatchingDriver {
    fn allocate_image(
        &self,
        image: TextureImage,
        format: &'static StorageFormat,
        size: Extent,
    ) -> Outcome {
        self.allocate_texture(image.texture, |gl| gl.allocate_image(image, format, size))
    }

    fn allocate_storage(&self, levels: Mipmaps, format: LevelFormat) -> Outcome {
        self.allocate_texture(levels.texture, |gl| gl.allocate_storage(levels, format))
    }

    fn compressed_tex_image(&self, image: TextureImage, pixels: CompressedPixels<'_>) -> Outcome {
        self.allocate_texture(image.texture, |gl| gl.compressed_tex_image(image, pixels))
    }

    fn tex_image(
        &self,
        image: TextureImage,
        format: &'static StorageFormat,
        pixels: Pixels<'_>,
    ) -> Outcome {
        let (layout, bytes) = pixels.into_parts();
        // A driver may make room for the whole chain of mipmaps that the image belongs to.
        if bytes.len() > MOST_DATA_BYTES.unbounded_shr(2 * image.level) {
            return self.allocate_texture(image.texture, |gl| gl.tex_image(image, format, pixels));
        }
        self.later_with(bytes, move |gl, bytes| {
            gl.defining(|gl| gl.tex_image(image, format, same_pixels(layout, bytes)));
        });
        Ok(())
    }

    fn tex_sub_image(
        &self,
        image: TextureImage,
        format: &'static StorageFormat,
        offset: Size,
        pixels: Pixels<'_>,
    ) -> Outcome {
        if self.in_turn.get() {
            return self
                .now(|gl| gl.rewriting(|gl| gl.tex_sub_image(image, format, offset, pixels)));
        }
        let (layout, bytes) = pixels.into_parts();
        self.send(bytes, move |gl, bytes| {
            gl.rewriting(|gl| gl.tex_sub_image(image, format, offset, same_pixels(layout, bytes)));
        });
        Ok(())
    }

    fn compressed_tex_sub_image(
        &self,
        image: TextureImage,
        offset: Size,
        pixels: CompressedPixels<'_>,
    ) -> Outcome {
        self.now(|gl| gl.rewriting(|gl| gl.compressed_tex_sub_image(image, offset, pixels)))
    }

    forward! {
        rewrite fn tex_sub_image_from_buffer(image: TextureImage, format: &'static StorageFormat, offset: Size, pixels: BufferPixels) -> Outcome;
        rewrite fn copy_tex_sub_image(image: TextureImage, format: &'static StorageFormat, offset: Size, source: Rect, from: Channels) -> Outcome;
        later fn tex_parameter(texture: Name, target: TextureTarget, parameter: TextureParameter);
        later fn sampler_parameter(sampler: Name, parameter: TextureParameter);
        rewrite fn generate_mipmap(levels: Mipmaps, format: &'static StorageFormat, has_stray_levels: bool) -> Outcome;
        later fn hint(target: GLenum, mode: GLenum);
    }
}

impl Framebuffers for BatchingDriver {
    forward! {
        later fn bind_framebuffer(target: FramebufferTarget);
        now fn renderbuffer_storage(renderbuffer: Name, format: &'static StorageFormat, size: Size, samples: u32) -> Outcome;
        now_or_default fn sample_counts(format: &'static StorageFormat) -> Vec<u32>;
        later fn blit_framebuffer(blit: Blit);
        later fn read_pixels_to_buffer(offset: Size, pixels: BufferPixels);
        now_or_default fn configure_framebuffer(framebuffer: Name, attachments: &[(GLenum, Image)], draw_buffers: u32, read_buffer: GLenum) -> bool;
        // Not queued, since nothing after it may run if it fails.
        now_or_default fn initialize_image(image: Image, channels: Channels);
        now_or_default fn read_pixels(offset: Size, pixels: PixelsMut<'_>);
    }
}

impl Programs for BatchingDriver {
    fn start_link(&self, name: Name, program: &glsl::Program, in_background: bool) {
        self.now_in_turn(|turn| {
            (self.gl).start_link(name, program, in_background.then_some(turn));
        });
    }

    fn link_finished(&self, program: Name) -> bool {
        self.now(|gl| gl.link_finished(program)).unwrap_or(true)
    }

    fn link_result(&self, program: Name) -> Result<(), String> {
        (self.now(|gl| gl.link_result(program))).map_err(|_| "the context is lost")?
    }

    forward! {
        now_or_default fn uniform_location(program: Name, name: &str) -> Option<u32>;
        now_or_default fn assign_uniform_block(program: Name, name: &str, binding: u32);
    }

    fn set_uniform(&self, program: Name, location: u32, ty: VariableType, words: &[u32]) {
        // What changes for most draws has a command of its own, with nothing to look up or count.
        macro_rules! by_type {
            ($($ty:ident: $words:literal),*) => {
                match ty {
                    $(VariableType::$ty if let Ok(one) = <[u32; $words]>::try_from(words) => {
                        self.later(move |gl| gl.set_uniform(program, location, VariableType::$ty, &one));
                    })*
                    _ => self.set_any_uniform(program, location, ty, words),
                }
            };
        }
        by_type!(Float: 1, Vec2: 2, Vec3: 3, Vec4: 4, Mat3: 9, Mat4: 16);
    }
}

impl BatchingDriver {
    #[inline(never)]
    fn set_any_uniform(&self, program: Name, location: u32, ty: VariableType, words: &[u32]) {
        self.send(words, move |gl, words| {
            gl.set_uniform(program, location, ty, words)
        });
    }
}

impl Drawing for BatchingDriver {
    fn set_raster(&self, raster: &Raster) {
        // As data it is copied once, where a closure would carry it about.
        self.later_with(slice::from_ref(raster), |gl, it| gl.set_raster(&it[0]));
    }

    fn begin_capture(&self, mode: GLenum, ranges: &[BufferRange]) {
        self.later_with(ranges, move |gl, ranges| gl.begin_capture(mode, ranges));
    }

    fn define_vertex_array(&self, name: Name, &arrays: &AttributeArrays, indices: Option<Name>) {
        self.later(move |gl| gl.define_vertex_array(name, &arrays, indices));
    }

    fn clear(&self, mask: u32, &values: &ClearValues) {
        self.later(move |gl| gl.clear(mask, &values));
    }

    forward! {
        later fn use_program(program: Name);
        later fn bind_texture(unit: u32, target: TextureTarget, texture: Name);
        later fn bind_black(unit: u32, target: TextureTarget, sampled: Sampled);
        later fn bind_sampler(unit: u32, sampler: Option<Name>);
        later fn bind_uniform_buffer(binding: u32, range: BufferRange);
        later fn clear_buffer(clear: BufferClear);
        later fn end_capture();
        later fn draw_from_base(draw: BasedDraw);
        later fn set_attribute_array(index: u32, buffer: Name, format: AttributeFormat, offset: u32, divisor: u32);
        later fn set_attribute_value(index: u32, value: Vector);
        later fn enable_attribute_arrays(mask: u32);
        later fn use_vertex_array(name: Name, mask: u32);
        later fn draw_arrays(mode: GLenum, first: u32, count: u32, instances: u32);
        later fn draw_elements(mode: GLenum, count: u32, ty: GLenum, offset: u32, instances: u32, buffer: Name);
    }
}

impl Queries for BatchingDriver {
    forward! {
        // Not queued, so that what is timed starts and ends when the program says.
        now_or_default fn set_query(kind: QueryKind, query: Option<Name>);
        now_or_default fn query_timestamp(query: Name);
        now_or_default fn query_result(kind: QueryKind, query: Name) -> Option<u64>;
        now_or_default fn has_passed(fence: Name) -> bool;
        now_or_default fn timestamp() -> i64;
        now_or_default fn timers_disjoint() -> bool;
    }
}
