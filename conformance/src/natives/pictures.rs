//! The pixels behind images, canvases, ImageData and ImageBitmap.

use std::rc::Rc;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::imageops::{self, FilterType};
use image::{ImageBuffer, ImageEncoder, ImageResult, Pixel, Rgba, RgbaImage};
use rquickjs::{Object, Result, Value};
use webgl_native::canvas2d::{Canvas2d, CanvasImageSource, create_canvas_2d};
use webgl_native::{Alpha, Bitmap, Canvas, Image, TexImageSource};

use crate::engine::buffers::Source;
use crate::engine::call::{Call, Native, Reply, natives, or_throw};
use crate::engine::{memory, opaque};

/// The most pixels in an ImageBitmap. A larger one has none.
const MAX_PIXELS: u64 = 1 << 28;

pub const NATIVES: &[Native] = natives! { call;
    decodeImage(file: Source) =>
        Picture::File(or_throw(call.ctx(), file.with_bytes(|bytes| Image::from_bytes(bytes)))?);
    pictureFromPixels(width: u32, height: u32, rgba: Source) => {
        let bitmap = Bitmap::new(width, height, rgba.with_bytes(|it| it.to_vec()), Alpha::Straight);
        Picture::Pixels(or_throw(call.ctx(), bitmap)?)
    };
    createSurface(width: u32, height: u32) => Picture::Surface(create_canvas_2d(width, height));
    pictureSize(picture: Rc<Picture>) => Vec::from(<[u32; 2]>::from(picture.size()));
    freezePicture(
        picture: Rc<Picture>, x: i32, y: i32, width: u32, height: u32, new_width: u32,
        new_height: u32, flip: bool, premultiply: bool, convert_color_space: bool
    ) => {
        let alpha = if premultiply { Alpha::Premultiplied } else { Alpha::Straight };
        let contents = picture.contents(convert_color_space);
        let cut = Cut { corner: (x, y), size: (width, height), new_size: (new_width, new_height), flip };
        let deep = to_deep_image(&contents, alpha).map(|image| cut.apply(&image).into_raw());
        let mut bitmap = to_bitmap(cut.apply(&to_image(contents, alpha)), alpha);
        if let Some(deep) = deep {
            bitmap = or_throw(call.ctx(), bitmap.with_rgba16(deep))?;
        }
        Picture::Pixels(bitmap.ignoring_unpack_settings())
    };
    pictureToDataUrl(picture: Rc<Picture>, as_jpeg: bool, quality: f32) => {
        let (kind, file) = match as_jpeg {
            true => ("jpeg", encode_jpeg(picture.contents(true), quality)),
            false => ("png", encode_png(picture.contents(true))),
        };
        let url = |file| format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(file));
        file.map_or_else(|_| "data:,".to_owned(), url)
    };
};

pub enum Picture {
    /// A decoded image file.
    File(Image),
    /// An ImageData or an ImageBitmap.
    Pixels(Bitmap<'static>),
    /// A 2D canvas.
    Surface(Canvas2d),
    /// A WebGL canvas.
    Canvas(Canvas),
}

impl TexImageSource for Picture {
    fn bitmap(&self, convert_color_space: bool) -> Option<Bitmap<'_>> {
        match self {
            Self::File(image) => image.bitmap(convert_color_space),
            Self::Pixels(bitmap) => bitmap.bitmap(convert_color_space),
            Self::Surface(canvas) => canvas.bitmap(convert_color_space),
            Self::Canvas(canvas) => canvas.bitmap(convert_color_space),
        }
    }
}

impl Picture {
    /// As in a browser, a canvas that cannot be read has no pixels.
    fn contents(&self, convert_color_space: bool) -> Bitmap<'_> {
        self.bitmap(convert_color_space).unwrap_or_default()
    }

    pub fn size(&self) -> (u32, u32) {
        match self {
            Self::File(image) => (image.width(), image.height()),
            Self::Pixels(bitmap) => (bitmap.width(), bitmap.height()),
            Self::Surface(canvas) => (canvas.width(), canvas.height()),
            Self::Canvas(canvas) => (canvas.width(), canvas.height()),
        }
    }

    /// The picture as `drawImage` takes it.
    pub fn source(&self) -> &dyn CanvasImageSource {
        match self {
            Self::File(image) => image,
            Self::Pixels(bitmap) => bitmap,
            Self::Surface(canvas) => canvas,
            Self::Canvas(canvas) => canvas,
        }
    }

    /// What a browser would have on the screen for this canvas.
    pub fn shown(&self) -> Image {
        match self {
            Self::Canvas(canvas) => canvas.shown().into(),
            _ => self.contents(true).into(),
        }
    }
}

impl<'js> Reply<'js> for Picture {
    fn into_reply(self, call: &Call<'_, 'js>) -> Result<Value<'js>> {
        let (width, height) = self.size();
        memory::charge_pixels(call.ctx(), width, height, 4);
        Ok(opaque::wrap(Rc::new(self), Object::new(call.ctx().clone())?)?.into_value())
    }
}

fn fits(width: u32, height: u32) -> bool {
    u64::from(width) * u64::from(height) <= MAX_PIXELS
}

type Pixels<P> = ImageBuffer<P, Vec<<P as Pixel>::Subpixel>>;

fn blank<P: Pixel>(width: u32, height: u32) -> Pixels<P> {
    match fits(width, height) {
        true => Pixels::new(width, height),
        false => Pixels::default(),
    }
}

fn resize<P: Pixel + 'static>(image: &Pixels<P>, width: u32, height: u32) -> Pixels<P> {
    match fits(width, height) {
        true => imageops::resize(image, width, height, FilterType::Triangle),
        false => Pixels::default(),
    }
}

/// A part of `image`, transparent where it lies outside.
fn crop<P: Pixel>(image: &Pixels<P>, x: i32, y: i32, width: u32, height: u32) -> Pixels<P> {
    let mut part = blank(width, height);
    imageops::replace(&mut part, image, -i64::from(x), -i64::from(y));
    part
}

/// What `createImageBitmap` takes from its source.
struct Cut {
    corner: (i32, i32),
    size: (u32, u32),
    new_size: (u32, u32),
    flip: bool,
}

impl Cut {
    fn apply<P: Pixel + 'static>(&self, image: &Pixels<P>) -> Pixels<P> {
        let mut image = crop(
            image,
            self.corner.0,
            self.corner.1,
            self.size.0,
            self.size.1,
        );
        if self.new_size != self.size {
            image = resize(&image, self.new_size.0, self.new_size.1);
        }
        if self.flip {
            imageops::flip_vertical_in_place(&mut image);
        }
        image
    }
}

fn to_deep_image(bitmap: &Bitmap, alpha: Alpha) -> Option<Pixels<Rgba<u16>>> {
    let mut image = Pixels::from_raw(bitmap.width(), bitmap.height(), bitmap.rgba16()?.to_vec())?;
    if alpha != bitmap.alpha() {
        for Rgba([color @ .., opacity]) in image.pixels_mut() {
            let opacity = f32::from(*opacity) / f32::from(u16::MAX);
            *color = color.map(|value: u16| {
                match alpha {
                    Alpha::Premultiplied => f32::from(value) * opacity,
                    Alpha::Straight => f32::from(value) / opacity,
                }
                .round() as u16
            });
        }
    }
    Some(image)
}

fn to_image(bitmap: Bitmap, alpha: Alpha) -> RgbaImage {
    let (width, height) = (bitmap.width(), bitmap.height());
    let rgba = match alpha {
        Alpha::Straight => bitmap.into_straight_rgba(),
        Alpha::Premultiplied => bitmap.into_premultiplied_rgba(),
    };
    RgbaImage::from_raw(width, height, rgba).expect("a bitmap has four bytes a pixel")
}

fn to_bitmap(image: RgbaImage, alpha: Alpha) -> Bitmap<'static> {
    Bitmap::new(image.width(), image.height(), image.into_raw(), alpha)
        .expect("an image has four bytes a pixel")
}

fn encode_png(bitmap: Bitmap) -> ImageResult<Vec<u8>> {
    let image = to_image(bitmap, Alpha::Straight);
    let mut file = Vec::new();
    let color = image::ExtendedColorType::Rgba8;
    PngEncoder::new(&mut file).write_image(&image, image.width(), image.height(), color)?;
    Ok(file)
}

/// JPEG has no alpha, so the picture goes over black.
fn encode_jpeg(bitmap: Bitmap, quality: f32) -> ImageResult<Vec<u8>> {
    let mut file = Vec::new();
    JpegEncoder::new_with_quality(&mut file, (quality * 100.0) as u8)
        .encode_image(&to_image(bitmap, Alpha::Premultiplied))?;
    Ok(file)
}
