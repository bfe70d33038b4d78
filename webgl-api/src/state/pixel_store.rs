//! The settings that say how pixels are packed and unpacked.

use super::Device;
use crate::{
    Alpha, ColorSpace, Extent, Parameter,
    diagnostics::{InvalidOperation, InvalidValue, Result, ensure, non_negative, one_of},
    formats::Packing,
    gl::{self, GLenum, Named},
    pixels::Layout,
};

/// Where the pixels of a transfer lie among those in the caller's memory.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    /// 1, 2, 4 or 8, which layouts rely on.
    alignment: u32,
    /// 0 stands for the width of the transfer.
    row_length: u32,
    /// 0 stands for its height.
    image_height: u32,
    /// The pixels, rows and images before the first.
    skip: [u32; 3],
    /// The names of the first two skips.
    names: [GLenum; 2],
}

impl Window {
    fn new(names: [GLenum; 2]) -> Self {
        Self {
            alignment: 4,
            row_length: 0,
            image_height: 0,
            skip: [0; 3],
            names,
        }
    }

    /// The same for a transfer that has no layers, and so ignores their settings.
    pub fn flat(self) -> Self {
        let [pixels, rows, _] = self.skip;
        Self {
            image_height: 0,
            skip: [pixels, rows, 0],
            ..self
        }
    }

    #[inline]
    fn check(&self, axis: usize, skipped: u64, size: u32, limit: u32, of: &'static str) -> Result {
        let skip = Named(self.names[axis]);
        ensure!(
            skipped + u64::from(size) <= limit.into(),
            InvalidOperation::PixelWindow {
                skip,
                skipped,
                size,
                limit,
                of
            }
        );
        Ok(())
    }

    fn layout(
        &self,
        packing: &'static Packing,
        size: Extent,
        row_pixels: u32,
        alignment: u32,
    ) -> Layout {
        let layer_rows = if self.image_height == 0 {
            size.height
        } else {
            self.image_height
        };
        Layout {
            packing,
            size,
            alignment,
            row_pixels,
            layer_rows,
        }
    }

    /// How pixels lie in an array or a buffer, and the byte at which they start. These are the
    /// "Pixel store parameter constraints".
    #[inline(always)]
    pub fn in_array(
        &self,
        packing: &'static Packing,
        size: Extent,
        has_layers: bool,
    ) -> Result<(Layout, u64)> {
        let row_pixels = if self.row_length == 0 {
            size.width
        } else {
            self.row_length
        };
        let layout = self.layout(packing, size, row_pixels, self.alignment);
        self.check(
            0,
            self.skip[0].into(),
            size.width,
            row_pixels,
            "the row length",
        )?;
        if has_layers {
            self.check(
                1,
                self.skip[1].into(),
                size.height,
                layout.layer_rows,
                "the image height",
            )?;
        }
        Ok((layout, layout.offset_of(self.skip)))
    }

    /// As [`Self::in_array`], in a picture. If `flip` is set, the picture is taken to be upside down
    /// before the pixels are chosen.
    #[inline(always)]
    pub fn in_picture(
        &self,
        packing: &'static Packing,
        (width, height): (u32, u32),
        size: Extent,
        flip: bool,
    ) -> Result<(Layout, u64)> {
        let layout = self.layout(packing, size, width, 1);
        let [x, y, images] = self.skip;
        self.check(0, x.into(), size.width, width, "the picture's width")?;
        self.check(1, 0, size.height, layout.layer_rows, "the image height")?;
        let row_of = |layer: u64| {
            layer
                .saturating_mul(layout.layer_rows.into())
                .saturating_add(y.into())
        };
        let last = row_of(u64::from(images) + u64::from(size.depth.saturating_sub(1)));
        self.check(1, last, size.height, height, "the picture's height")?;
        let first = if flip {
            height - last as u32 - size.height
        } else {
            row_of(images.into()) as u32
        };
        Ok((layout, layout.offset_of([x, first, 0])))
    }
}

/// The settings of `pixel_storei`.
#[derive(Clone, Copy)]
pub(crate) struct PixelStore {
    pack: Window,
    unpack: Window,
    flip_y: bool,
    premultiply_alpha: bool,
    converts_colors: bool,
    color_space: ColorSpace,
}

impl Default for PixelStore {
    fn default() -> Self {
        Self {
            pack: Window::new([gl::PACK_SKIP_PIXELS, gl::PACK_SKIP_ROWS]),
            unpack: Window::new([gl::UNPACK_SKIP_PIXELS, gl::UNPACK_SKIP_ROWS]),
            flip_y: false,
            premultiply_alpha: false,
            converts_colors: true,
            color_space: ColorSpace::Srgb,
        }
    }
}

impl PixelStore {
    /// One of the settings that WebGL 2 adds.
    fn count(&mut self, pname: GLenum) -> Option<&mut u32> {
        Some(match pname {
            gl::PACK_ROW_LENGTH => &mut self.pack.row_length,
            gl::PACK_SKIP_PIXELS => &mut self.pack.skip[0],
            gl::PACK_SKIP_ROWS => &mut self.pack.skip[1],
            gl::UNPACK_ROW_LENGTH => &mut self.unpack.row_length,
            gl::UNPACK_IMAGE_HEIGHT => &mut self.unpack.image_height,
            gl::UNPACK_SKIP_PIXELS => &mut self.unpack.skip[0],
            gl::UNPACK_SKIP_ROWS => &mut self.unpack.skip[1],
            gl::UNPACK_SKIP_IMAGES => &mut self.unpack.skip[2],
            _ => return None,
        })
    }

    pub fn set(&mut self, device: &Device, pname: GLenum, value: i64) -> Result {
        if let Some(count) = self.count(pname) {
            device.require_webgl2("pname", pname)?;
            *count = non_negative("param", value)?;
            return Ok(());
        }
        one_of!(pname: UNPACK_FLIP_Y_WEBGL | UNPACK_PREMULTIPLY_ALPHA_WEBGL
            | UNPACK_COLORSPACE_CONVERSION_WEBGL | UNPACK_ALIGNMENT | PACK_ALIGNMENT)?;
        let not_one_of = |expected| InvalidValue::Choice {
            argument: "param",
            value,
            expected,
        };
        let alignment = match value {
            1 | 2 | 4 | 8 => Ok(value as u32),
            _ => Err(not_one_of("1, 2, 4 or 8")),
        };
        match pname {
            gl::UNPACK_FLIP_Y_WEBGL => self.flip_y = value != 0,
            gl::UNPACK_PREMULTIPLY_ALPHA_WEBGL => self.premultiply_alpha = value != 0,
            gl::UNPACK_ALIGNMENT => self.unpack.alignment = alignment?,
            gl::PACK_ALIGNMENT => self.pack.alignment = alignment?,
            _ => {
                let converts = value == gl::BROWSER_DEFAULT_WEBGL.into();
                ensure!(
                    converts || value == gl::NONE.into(),
                    not_one_of("BROWSER_DEFAULT_WEBGL or NONE")
                );
                self.converts_colors = converts;
            }
        }
        Ok(())
    }

    /// The value of one of the settings that [`Self::set`] takes.
    pub fn get(mut self, device: &Device, pname: GLenum) -> Option<Parameter> {
        Some(match pname {
            gl::PACK_ALIGNMENT => self.pack.alignment.into(),
            gl::UNPACK_ALIGNMENT => self.unpack.alignment.into(),
            gl::UNPACK_COLORSPACE_CONVERSION_WEBGL if self.converts_colors => {
                gl::BROWSER_DEFAULT_WEBGL.into()
            }
            gl::UNPACK_COLORSPACE_CONVERSION_WEBGL => gl::NONE.into(),
            gl::UNPACK_FLIP_Y_WEBGL => self.flip_y.into(),
            gl::UNPACK_PREMULTIPLY_ALPHA_WEBGL => self.premultiply_alpha.into(),
            _ => (*self.count(pname).filter(|_| device.is_webgl2())?).into(),
        })
    }

    /// Where pixels that are read go.
    pub fn pack(&self) -> Window {
        self.pack
    }

    /// Where pixels that are uploaded come from.
    pub fn unpack(&self) -> Window {
        self.unpack
    }

    pub fn flips(&self) -> bool {
        self.flip_y
    }

    /// What uploaded pixels are to have.
    pub fn alpha(&self) -> Alpha {
        Alpha::premultiplied_if(self.premultiply_alpha)
    }

    /// Whether pictures are converted to [`Self::color_space`].
    pub fn converts_colors(&self) -> bool {
        self.converts_colors
    }

    pub fn color_space(&self) -> ColorSpace {
        self.color_space
    }

    pub fn set_color_space(&mut self, color_space: ColorSpace) {
        self.color_space = color_space;
    }
}
