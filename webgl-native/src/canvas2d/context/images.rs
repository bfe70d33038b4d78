//! Drawing pictures, and reading and writing pixels.

use tiny_skia::{IntRect, Pixmap, Rect, Transform};
use webgl_api::{Alpha, Bitmap, TexImageSource};

use crate::canvas2d::arguments::{Number, finite};
use crate::canvas2d::canvas::CanvasRenderingContext2d;
use crate::canvas2d::image_data::ImageData;
use crate::canvas2d::mistakes::ignore;
use crate::canvas2d::source::{CanvasImageSource, premultiplied_part};
use crate::canvas2d::surface::{crop, paste, touched};

/// A negative width or height reaches back from the corner, and flips nothing.
fn normalized(x: f32, y: f32, width: f32, height: f32) -> Option<Rect> {
    Rect::from_points(&[(x, y).into(), (x + width, y + height).into()])
}

fn moved(area: IntRect, x: i32, y: i32) -> Option<IntRect> {
    let (x, y) = (area.x().checked_add(x)?, area.y().checked_add(y)?);
    IntRect::from_xywh(x, y, area.width(), area.height())
}

impl CanvasRenderingContext2d {
    /// Draws an image or a canvas at its own size.
    #[doc(alias = "drawImage")]
    #[track_caller]
    pub fn draw_image(
        &self,
        image: &(impl CanvasImageSource + ?Sized),
        x: impl Number,
        y: impl Number,
    ) {
        let (width, height) = image.size();
        self.draw_image_with_size(image, x, y, width, height);
    }

    /// Draws an image or a canvas, stretched to a rectangle.
    #[doc(alias = "drawImage")]
    #[track_caller]
    pub fn draw_image_with_size(
        &self,
        image: &(impl CanvasImageSource + ?Sized),
        x: impl Number,
        y: impl Number,
        width: impl Number,
        height: impl Number,
    ) {
        let size = image.size();
        self.draw_image_with_source_rect(image, 0, 0, size.0, size.1, x, y, width, height);
    }

    /// Draws a rectangle of an image or a canvas, stretched to a rectangle of this one.
    #[doc(alias = "drawImage")]
    #[track_caller]
    pub fn draw_image_with_source_rect(
        &self,
        image: &(impl CanvasImageSource + ?Sized),
        source_x: impl Number,
        source_y: impl Number,
        source_width: impl Number,
        source_height: impl Number,
        x: impl Number,
        y: impl Number,
        width: impl Number,
        height: impl Number,
    ) {
        finite!("draw_image"; source_x, source_y, source_width, source_height, x, y, width, height);
        let size = image.size();
        let Some(whole) = IntRect::from_xywh(0, 0, size.0, size.1) else {
            return ignore("draw_image", "the image has no pixels; has it loaded?");
        };
        let from = normalized(source_x, source_y, source_width, source_height);
        from.zip(normalized(x, y, width, height))
            .and_then(|(from, to)| {
                let placement = Transform::from_translate(-from.x(), -from.y())
                    .post_scale(to.width() / from.width(), to.height() / from.height())
                    .post_translate(to.x(), to.y());
                // Filtering reads one pixel beyond the rectangle.
                let area = touched(from.outset(1.0, 1.0)?, whole)?;
                let part = Pixmap::from_vec(image.part(area)?, area.size())?;
                let to = from.intersect(&whole.to_rect())?.transform(placement)?;
                let placement = placement.pre_translate(area.x() as f32, area.y() as f32);
                self.with(|it| it.painter().draw_image(&part, placement, to))
            });
    }

    /// A transparent picture, as from [`ImageData::new`].
    #[doc(alias = "createImageData")]
    #[track_caller]
    pub fn create_image_data(&self, width: impl Number, height: impl Number) -> ImageData {
        ImageData::blank("create_image_data", width.narrow(), height.narrow())
    }

    /// A copy of a rectangle of the canvas's pixels, transparent where it lies outside.
    #[doc(alias = "getImageData")]
    #[track_caller]
    pub fn get_image_data(
        &self,
        x: impl Number,
        y: impl Number,
        width: impl Number,
        height: impl Number,
    ) -> ImageData {
        finite!("get_image_data"; x, y, width, height);
        let mut image = ImageData::blank("get_image_data", width, height);
        let [x, y] = [(x, width), (y, height)].map(|(at, size)| at.trunc() + size.trunc().min(0.0));
        let (x, y, width) = (x as i32, y as i32, image.width());
        self.with(|it| {
            let wanted = IntRect::from_xywh(x, y, width, image.height())?;
            let area = wanted.intersect(&it.surface.bounds()?)?;
            let part = crop(&it.surface.rgba, it.surface.width, area);
            let part = Bitmap::new(area.width(), area.height(), part, Alpha::Premultiplied).ok()?;
            paste(
                &mut image.data,
                width,
                moved(area, -x, -y)?,
                &part.into_straight_rgba(),
            );
            Some(())
        });
        image
    }

    /// Replaces the canvas's pixels, whatever the transform, clip, alpha and operation.
    #[doc(alias = "putImageData")]
    #[track_caller]
    pub fn put_image_data(&self, image: &ImageData, x: impl Number, y: impl Number) {
        self.put_image_data_with_dirty_rect(image, x, y, 0, 0, image.width(), image.height());
    }

    /// [`put_image_data`](Self::put_image_data) of only a rectangle of `image`.
    #[doc(alias = "putImageData")]
    #[track_caller]
    pub fn put_image_data_with_dirty_rect(
        &self,
        image: &ImageData,
        x: impl Number,
        y: impl Number,
        dirty_x: impl Number,
        dirty_y: impl Number,
        dirty_width: impl Number,
        dirty_height: impl Number,
    ) {
        finite!("put_image_data"; x, y, dirty_x, dirty_y, dirty_width, dirty_height);
        let (x, y, width, height) = (x as i32, y as i32, image.width(), image.height());
        if image.bitmap(false).is_none() {
            let length = image.data.len();
            let problem = format_args!("{length} bytes are not {width} x {height} RGBA pixels");
            return ignore("put_image_data", problem);
        }
        let dirty = [dirty_x, dirty_y, dirty_width, dirty_height].map(f32::trunc);
        self.with(|it| {
            let dirty = normalized(dirty[0], dirty[1], dirty[2], dirty[3])?;
            let dirty = touched(dirty, IntRect::from_xywh(0, 0, width, height)?)?;
            let area = moved(dirty, x, y)?.intersect(&it.surface.bounds()?)?;
            let part = premultiplied_part(&image.data, width, moved(area, -x, -y)?)?;
            paste(&mut it.surface.rgba, it.surface.width, area, &part);
            Some(())
        });
    }
}
