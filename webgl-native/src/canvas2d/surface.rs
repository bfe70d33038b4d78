//! A canvas's pixels, and the part of them that may be painted.

use tiny_skia::{FillRule, IntRect, Mask, Path, PixmapMut, Rect, Transform};

use super::confine::fill_mask;

/// The most pixels in a canvas, as in Chromium.
const MAX_PIXELS: u64 = 1 << 28;
/// Likewise, in a row or a column.
const MAX_SIDE: u32 = 65_535;

/// The bytes in a picture of this size, or why there cannot be one.
pub fn byte_length(width: u32, height: u32) -> Result<usize, String> {
    let pixels = u64::from(width) * u64::from(height);
    match pixels <= MAX_PIXELS && width.max(height) <= MAX_SIDE {
        true => Ok(4 * pixels as usize),
        false => Err(format!(
            "{width} x {height} is over the limit of {MAX_SIDE} pixels a side and {MAX_PIXELS} in all"
        )),
    }
}

/// The bytes of each row of `area`, in a picture with `width` RGBA pixels to the row.
fn rows(area: IntRect, width: u32) -> impl Iterator<Item = std::ops::Range<usize>> {
    (area.top()..area.bottom()).map(move |y| {
        let start = 4 * (y as usize * width as usize + area.left() as usize);
        start..start + 4 * area.width() as usize
    })
}

/// A copy of `area`, which lies within the picture.
pub fn crop(rgba: &[u8], width: u32, area: IntRect) -> Vec<u8> {
    let rows: Vec<_> = rows(area, width).map(|row| &rgba[row]).collect();
    rows.concat()
}

/// Replaces `area`, which lies within the picture.
pub fn paste(rgba: &mut [u8], width: u32, area: IntRect, part: &[u8]) {
    for (row, new) in rows(area, width).zip(part.chunks(4 * area.width() as usize)) {
        rgba[row].copy_from_slice(new);
    }
}

/// The pixels of `limit` that `bounds` touches.
pub fn touched(bounds: Rect, limit: IntRect) -> Option<IntRect> {
    let part = bounds.intersect(&limit.to_rect())?;
    let [left, top] = [part.left(), part.top()].map(|edge| edge.floor() as i32);
    let [right, bottom] = [part.right(), part.bottom()].map(|edge| edge.ceil() as i32);
    IntRect::from_ltrb(left, top, right, bottom)
}

/// Premultiplied sRGB pixels. A canvas that is too large has none.
#[derive(Default)]
pub struct Surface {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

/// How much of each pixel may be painted.
pub struct Clip(Option<(IntRect, Mask)>);

impl Clip {
    /// What `path` leaves of `outer`, or of the surface.
    pub fn new(
        surface: &Surface,
        outer: Option<&Self>,
        path: Option<Path>,
        rule: FillRule,
    ) -> Self {
        let limit = outer.map_or(surface.bounds(), |clip| Some(clip.0.as_ref()?.0));
        Self(path.zip(limit).and_then(|(path, limit)| {
            let area = touched(path.bounds(), limit)?;
            let mut mask = Mask::new(area.width(), area.height())?;
            let shift = Transform::from_translate(-area.x() as f32, -area.y() as f32);
            fill_mask(&mut mask, &path, rule, shift);
            if let Some(outer) = outer {
                for (level, outer) in mask.data_mut().iter_mut().zip(outer.levels(area)) {
                    *level = mix(0, *level, outer);
                }
            }
            Some((area, mask))
        }))
    }

    /// The level of each pixel of `area`, which lies within the clip's own, row by row.
    fn levels(&self, area: IntRect) -> impl Iterator<Item = u8> {
        self.0.iter().flat_map(move |(own, mask)| {
            let (left, top) = ((area.x() - own.x()) as usize, (area.y() - own.y()) as usize);
            let rows = mask.data().chunks(own.width() as usize).skip(top);
            (rows.take(area.height() as usize))
                .flat_map(move |row| row[left..][..area.width() as usize].iter().copied())
        })
    }
}

fn mix(old: u8, new: u8, level: u8) -> u8 {
    let [old, new, level] = [old, new, level].map(u32::from);
    ((old * (255 - level) + new * level + 127) / 255) as u8
}

impl Surface {
    pub fn bounds(&self) -> Option<IntRect> {
        IntRect::from_xywh(0, 0, self.width, self.height).filter(|_| !self.rgba.is_empty())
    }

    /// Lets `work` paint within `bounds` and `clip`. It gets a part of the surface, and where that is.
    pub fn paint(
        &mut self,
        bounds: Rect,
        clip: Option<&Clip>,
        work: impl FnOnce(&mut PixmapMut, IntRect),
    ) -> Option<()> {
        let Some(clip) = clip else {
            // Whole rows lie together, and so need no copy.
            let area = touched(bounds, self.bounds()?)?;
            let band = IntRect::from_xywh(0, area.y(), self.width, area.height())?;
            let rgba = &mut self.rgba[4 * area.y() as usize * self.width as usize..];
            let mut pixmap = PixmapMut::from_bytes(rgba, band.width(), band.height())?;
            work(&mut pixmap, band);
            return Some(());
        };
        // tiny-skia's masks weaken the source, which is wrong for operations such as "copy".
        let area = touched(bounds, clip.0.as_ref()?.0)?;
        let mut painted = crop(&self.rgba, self.width, area);
        let mut pixmap = PixmapMut::from_bytes(&mut painted, area.width(), area.height())?;
        work(&mut pixmap, area);
        let mut new = painted.as_chunks::<4>().0.iter().zip(clip.levels(area));
        for row in rows(area, self.width) {
            let pixels = self.rgba[row].as_chunks_mut::<4>().0.iter_mut();
            for (pixel, (new, level)) in pixels.zip(&mut new) {
                match level {
                    0 => {}
                    255 => *pixel = *new,
                    _ => *pixel = std::array::from_fn(|i| mix(pixel[i], new[i], level)),
                }
            }
        }
        Some(())
    }
}
