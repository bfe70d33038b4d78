//! Text for the 2D canvas, always in a DejaVu font so that every machine agrees.

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use rquickjs::{Object, Result};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{
    DrawSettings, Engine, HintingInstance, HintingOptions, OutlinePen, SmoothMode,
};
use skrifa::raw::TableProvider;
use skrifa::raw::tables::kern::SubtableKind;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use tiny_skia::{Color, Mask, Path, PathSegment};

use crate::engine::call::{Call, Native, natives};

pub const NATIVES: &[Native] = natives! { call;
    outlineText(text: String, family: String, bold: bool, italic: bool, size: f32, is_hinted: bool) =>
        outline_text(call, &text, font_file(&family, bold, italic), size, is_hinted)?;
};

fn font_file(family: &str, bold: bool, italic: bool) -> &'static [u8] {
    use dejavu::{sans, sans_mono as mono, serif};
    let styles: [fn() -> &'static [u8]; 4] = match family {
        "monospace" => [mono::regular, mono::oblique, mono::bold, mono::bold_oblique],
        "serif" => [
            serif::regular,
            serif::italic,
            serif::bold,
            serif::bold_italic,
        ],
        _ => [sans::regular, sans::oblique, sans::bold, sans::bold_oblique],
    };
    styles[2 * usize::from(bold) + usize::from(italic)]()
}

/// A path in the form that `context2d.js` uses, with y upwards.
struct Outline(Vec<Vec<f32>>);

impl OutlinePen for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.push(vec![x, y, 0.0]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.push(vec![x, y]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.push(vec![x1, y1, x, y]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.push(vec![x1, y1, x2, y2, x, y]);
    }

    fn close(&mut self) {
        self.0.push(Vec::new());
    }
}

/// Each character's `path` and `advance`, in pixels. Hinting fits only heights to the pixel grid.
fn outline_text<'js>(
    call: &Call<'_, 'js>,
    text: &str,
    file: &[u8],
    size: f32,
    is_hinted: bool,
) -> Result<Vec<Object<'js>>> {
    let font = FontRef::new(file).expect("the built-in fonts are valid");
    let (size, location) = (Size::new(size), LocationRef::default());
    let (characters, outlines) = (font.charmap(), font.outline_glyphs());
    let metrics = font.glyph_metrics(size, location);
    let options = HintingOptions {
        engine: Engine::Auto(None),
        target: SmoothMode::Light.into(),
    };
    let hinter = is_hinted.then(|| HintingInstance::new(&outlines, size, location, options));
    let ids: Vec<_> = (text
        .chars()
        .map(|it| characters.map(it).unwrap_or_default()))
    .collect();
    let scale = size.linear_scale(font.head().map_or(1, |head| head.units_per_em()));
    let glyphs = ids.iter().enumerate().map(|(index, &id)| {
        let settings = match &hinter {
            Some(Ok(hinter)) => DrawSettings::hinted(hinter, false),
            _ => DrawSettings::unhinted(size, location),
        };
        let mut outline = Outline(Vec::new());
        // A glyph that cannot be drawn at this size is left blank.
        let _ = (outlines.get(id)).map(|glyph| glyph.draw(settings, &mut outline));
        let glyph = Object::new(call.ctx().clone())?;
        let kerning = (ids.get(index + 1)).and_then(|&next| kerning(&font, id, next));
        let advance = metrics.advance_width(id).unwrap_or_default();
        glyph.set(
            "advance",
            advance + scale * kerning.unwrap_or_default() as f32,
        )?;
        glyph.set("path", outline.0)?;
        Ok(glyph)
    });
    glyphs.collect()
}

/// In the font's units. A DejaVu font has one table of pairs, or none.
fn kerning(font: &FontRef, left: GlyphId, right: GlyphId) -> Option<i32> {
    match font.kern().ok()?.subtables().next()?.ok()?.kind().ok()? {
        SubtableKind::Format0(pairs) => pairs.kerning(left, right),
        _ => None,
    }
}

/// Larger glyphs are filled as plain paths.
pub const MAX_GLYPH_SIDE: f32 = 512.0;

/// Adds a glyph's exact coverage of each pixel to `mask`. Paths are only sampled, which is too
/// coarse for thin strokes.
pub fn cover(mask: &mut Mask, glyph: &Path, color: Color) {
    let bounds = glyph.bounds();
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
    let (width, height) = (mask.width() as f32, mask.height() as f32);
    let levels = mask.data_mut();
    raster.for_each_pixel_2d(|x, y, coverage| {
        let (x, y) = (left + x as f32, top + y as f32);
        if (0.0..width).contains(&x) && (0.0..height).contains(&y) {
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
