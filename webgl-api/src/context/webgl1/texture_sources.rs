//! Where the pixels of an upload come from, and what the unpack settings make of them.

use std::rc::Rc;

use crate::{
    Alpha, ArrayBufferView, Bitmap, Extent, WebGlRenderingContext,
    context::buffer_use,
    diagnostics::{
        Failure, InvalidEnum, InvalidOperation, Result, check_aligned, ensure, in_range,
    },
    driver::{BufferPixels, Driver, TextureImage},
    formats::{Packing, StorageFormat},
    gl::{self, Named},
    objects::{Buffer, Object, Upload},
    pixels::{AlphaChange, Layout, Pixels},
    state::State,
};

#[derive(Clone, Copy)]
pub(in crate::context) enum Source<'a> {
    /// From this many elements in.
    Array(Option<ArrayBufferView<'a>>, i64),
    /// `None` if there was no memory for it.
    Picture(Option<&'a Bitmap<'a>>),
    /// From this many bytes into the buffer that is bound to `PIXEL_UNPACK_BUFFER`.
    Buffer(i64),
}

/// Pixels that have been checked.
pub(super) enum Unpacked<'a> {
    Memory(Upload<'a>),
    Buffer {
        buffer: Rc<Object<Buffer>>,
        layout: Layout,
        start: u32,
    },
}

impl WebGlRenderingContext {
    /// Gets a source's picture while the state is not borrowed: it may be this context's own canvas.
    pub(in crate::context) fn bitmap_of<'a>(
        &self,
        source: impl FnOnce(bool) -> Option<Bitmap<'a>>,
    ) -> Option<Bitmap<'a>> {
        let store = self.peek(|state| Some(state.pixel_store))?;
        match store.converts_colors() {
            true => source(true)?.try_in_color_space(store.color_space()),
            false => source(false),
        }
    }
}

impl<'a> Source<'a> {
    /// Checks that a buffer is bound for unpacking if and only if this is one.
    #[inline]
    pub(super) fn check_binding(self, state: &State) -> Result {
        match self {
            Self::Buffer(offset) => {
                buffer_use::usable(state, gl::PIXEL_UNPACK_BUFFER)?;
                in_range("offset", offset, 0, i64::MAX).map(drop)
            }
            Self::Picture(None) => Err(Failure::OutOfMemory.into()),
            _ => buffer_use::check_no_pixel_buffer(state, gl::PIXEL_UNPACK_BUFFER),
        }
    }

    /// Checks the pixels, if there are any, and applies the unpack settings to them.
    #[inline(always)]
    pub(super) fn unpack(
        self,
        state: &State,
        packing: &'static Packing,
        size: Extent,
        has_layers: bool,
    ) -> Result<Option<Unpacked<'a>>> {
        let store = &state.pixel_store;
        let window = if has_layers {
            store.unpack()
        } else {
            store.unpack().flat()
        };
        let changes_pixels = store.flips() || store.alpha() == Alpha::Premultiplied;
        let (source, flip, alpha) = match self {
            Self::Array(None, _) | Self::Picture(None) => return Ok(None),
            Self::Array(Some(view), offset) => {
                packing.check_array(view.element_type)?;
                ensure!(
                    !(has_layers && changes_pixels),
                    InvalidOperation::UnpackSettings("an array with layers")
                );
                let (layout, skipped) = window.in_array(packing, size, has_layers)?;
                let start = skipped.saturating_add(first_byte(view, offset)?);
                let change = match packing.color {
                    [red, _, _, alpha] if red > 0 && alpha > 0 => {
                        Alpha::Straight.change_to(store.alpha())
                    }
                    _ => AlphaChange::None,
                };
                (
                    Pixels::starting_at(layout, start, view.bytes)?,
                    store.flips(),
                    change,
                )
            }
            Self::Picture(Some(bitmap)) => {
                let (format, ty) = (Named(packing.format), Named(packing.ty));
                ensure!(
                    packing.takes_pictures() || !state.device.is_webgl2(),
                    InvalidEnum::PictureFormat { format, ty }
                );
                let (flip, change) = match bitmap.obeys_unpack_settings {
                    true => (store.flips(), bitmap.alpha.change_to(store.alpha())),
                    false => (false, AlphaChange::None),
                };
                let (stored, bytes) = bitmap.pixels_for(packing);
                let (layout, start) = window.in_picture(stored, bitmap.size, size, flip)?;
                (Pixels::starting_at(layout, start, bytes)?, flip, change)
            }
            Self::Buffer(offset) => {
                let buffer = buffer_use::usable(state, gl::PIXEL_UNPACK_BUFFER)?;
                ensure!(
                    !changes_pixels,
                    InvalidOperation::UnpackSettings("from a buffer")
                );
                check_aligned("offset", offset, packing.ty, packing.element_size())?;
                let (layout, skipped) = window.in_array(packing, size, has_layers)?;
                let range = layout.range_in(
                    skipped.saturating_add(offset as u64),
                    buffer.size() as usize,
                )?;
                return Ok(Some(Unpacked::Buffer {
                    buffer,
                    layout,
                    start: range.start as u32,
                }));
            }
        };
        ensure!(
            !packing.is_depth() || state.device.is_webgl2(),
            InvalidOperation::DepthTexture
        );
        Ok(Some(Unpacked::Memory(Upload {
            source,
            packing,
            flip,
            alpha,
        })))
    }
}

#[inline]
fn first_byte(view: ArrayBufferView<'_>, offset: i64) -> Result<u64> {
    let size = view.element_type.size();
    let available = view.bytes.len() / size;
    ensure!(
        usize::try_from(offset).is_ok_and(|it| it <= available),
        InvalidOperation::ArrayOffset { offset, available }
    );
    Ok(offset as u64 * size as u64)
}

impl Unpacked<'_> {
    /// Writes the pixels, as `packing`, into an image that has room for them.
    #[inline(always)]
    pub(super) fn write(
        self,
        driver: &dyn Driver,
        image: TextureImage,
        (format, packing): (&'static StorageFormat, &'static Packing),
        offset: (u32, u32),
    ) -> Result {
        match self {
            Self::Memory(upload) => {
                Upload { packing, ..upload }.write(driver, image, format, offset)
            }
            Self::Buffer {
                buffer,
                layout,
                start,
            } => {
                if layout.packing == packing
                    && layout.padded_length() <= (buffer.size() - start).into()
                {
                    let pixels = BufferPixels {
                        layout,
                        buffer: buffer.name(),
                        offset: start,
                    };
                    return Ok(driver.tex_sub_image_from_buffer(image, format, offset, pixels)?);
                }
                let bytes = buffer.bytes(
                    driver,
                    layout.range_in(start.into(), buffer.size() as usize)?,
                )?;
                let source = Pixels::new(layout, &bytes)?;
                Upload {
                    source,
                    packing,
                    flip: false,
                    alpha: AlphaChange::None,
                }
                .write(driver, image, format, offset)
            }
        }
    }
}
