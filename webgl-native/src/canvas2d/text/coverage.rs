//! How much of each pixel a glyph covers.

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use tiny_skia::{Color, FillRule, Mask, Path, PathSegment, Transform};

use crate::canvas2d::confine::fill_mask;

/// Larger glyphs are filled as plain paths.
const MAX_GLYPH_SIDE: f32 = 512.0;

/// Adds a glyph's exact coverage of each pixel to `mask`. Paths are only sampled, which is too
/// coarse for thin strokes.
pub fn cover(mask: &mut Mask, glyph: &Path, color: Color) {
    let bounds = glyph.bounds();
    let (width, height) = (mask.width() as f32, mask.height() as f32);
    if bounds.right().min(bounds.bottom()) <= 0.0
        || bounds.left() >= width
        || bounds.top() >= height
    {
        return;
    }
    if bounds.width().max(bounds.height()) > MAX_GLYPH_SIDE {
        return fill_mask(mask, glyph, FillRule::Winding, Transform::identity());
    }
    let (left, top) = (bounds.left().floor() - 1.0, bounds.top().floor() - 1.0);
    let mut raster = Rasterizer::new(bounds.width() as usize + 4, bounds.height() as usize + 4);
    let local = |at: tiny_skia::Point| point(at.x - left, at.y - top);
    let (mut start, mut pen) = (Point::default(), Point::default());
    for segment in glyph.segments() {
        let from = pen;
        match segment {
            PathSegment::MoveTo(to) => (start, pen) = (local(to), local(to)),
            PathSegment::LineTo(to) => {
                pen = local(to);
                raster.draw_line(from, pen);
            }
            PathSegment::QuadTo(via, to) => {
                pen = local(to);
                raster.draw_quad(from, local(via), pen);
            }
            PathSegment::CubicTo(first, second, to) => {
                pen = local(to);
                raster.draw_cubic(from, local(first), local(second), pen);
            }
            PathSegment::Close => raster.draw_line(pen, start),
        }
    }
    let levels = mask.data_mut();
    raster.for_each_pixel_2d(|x, y, coverage| {
        let (x, y) = (left + x as f32, top + y as f32);
        if coverage > 1e-3 && (0.0..width).contains(&x) && (0.0..height).contains(&y) {
            let level = &mut levels[y as usize * width as usize + x as usize];
            let alpha = perceived(coverage.min(1.0), color);
            *level += (f32::from(255 - *level) * alpha).round() as u8;
        }
    });
}

/// The alpha that Chromium on Linux gives this coverage. It takes the background to be the opposite
/// of the text's colour, blends the two with a gamma, and makes dark text heavier.
fn perceived(coverage: f32, color: Color) -> f32 {
    const GAMMA: f32 = 1.2;
    const CONTRAST: f32 = 0.2;
    let luminance = 0.2126 * color.red() + 0.7152 * color.green() + 0.0722 * color.blue();
    // In eight steps, none of which is the grey that is its own opposite.
    let text = (luminance * 8.0).floor().min(7.0) / 7.0;
    let ground = 1.0 - text;
    let weight = coverage * (1.0 + (1.0 - coverage) * CONTRAST * ground.powf(GAMMA));
    let blend = weight * text.powf(GAMMA) + (1.0 - weight) * ground.powf(GAMMA);
    (blend.powf(GAMMA.recip()) - ground) / (text - ground)
}
