//! Paints on a 2D canvas's surface with tiny-skia. The state comes from `context2d.js`.

use std::rc::Rc;

use image::{GrayImage, imageops};
use rquickjs::{Coerced, Object, Result, Value};
use tiny_skia::{
    BlendMode, Color, FillRule, FilterQuality, GradientStop, LineCap, LineJoin, LinearGradient,
    Mask, MaskType, Paint, Path, PathBuilder, Pattern, Pixmap, PixmapMut, RadialGradient, Rect,
    Shader, SpreadMode, Stroke, Transform,
};

use super::pictures::Picture;
use super::text;
use crate::engine::call::{Argument, Call, Native, natives};

const MAX_SHADOW_BLUR: f32 = 256.0;

type Segments = Vec<Vec<f32>>;

pub const NATIVES: &[Native] = natives! { call;
    fillPath(surface: Rc<Picture>, path: Segments, state: State, style: Style, even_odd: bool) => {
        let rule = if even_odd { FillRule::EvenOdd } else { FillRule::Winding };
        state.paint(&surface, style.0, |pixmap, paint| {
            pixmap.fill_path(&build_path(&path)?, paint, rule, Transform::identity(), None);
            Some(())
        })
    };
    fillGlyphs(surface: Rc<Picture>, glyphs: Vec<Segments>, state: State, style: Style) =>
        state.fill_glyphs(&surface, &glyphs, style);
    strokePath(surface: Rc<Picture>, path: Segments, state: State, style: Style) =>
        state.stroke(&surface, &path, style);
    drawShadow(surface: Rc<Picture>, shape: Rc<Picture>, state: State, style: Style, blur: f32) =>
        state.draw_shadow(&surface, &shape, style, blur);
    drawPicture(surface: Rc<Picture>, picture: Rc<Picture>, state: State) => {
        let rect = || Ok::<_, rquickjs::Error>(normalized([call.next()?, call.next()?, call.next()?, call.next()?]));
        if let (Some(from), Some(to), Some(source)) = (rect()?, rect()?, picture.to_pixmap()) {
            state.draw_image(&surface, &source, from, to);
        }
    };
};

struct State {
    matrix: Transform,
    alpha: f32,
    blend_mode: BlendMode,
    is_smooth: bool,
    stroke: Stroke,
}

impl<'js> Argument<'js> for State {
    fn convert(value: Value<'js>, call: &Call<'_, 'js>) -> Result<Self> {
        let state = Object::convert(value, call)?;
        let word = |name| String::convert(state.get(name)?, call);
        let number = |name| f32::convert(state.get(name)?, call);
        let Ok([a, b, c, d, e, f]) = <[f32; 6]>::try_from(state.get::<_, Vec<f32>>("_matrix")?)
        else {
            return Err(call.type_error("a transform has six numbers"));
        };
        Ok(Self {
            matrix: Transform::from_row(a, b, c, d, e, f),
            alpha: number("globalAlpha")?.clamp(0.0, 1.0),
            blend_mode: blend_mode(&word("globalCompositeOperation")?),
            is_smooth: bool::convert(state.get("imageSmoothingEnabled")?, call)?,
            stroke: Stroke {
                width: number("lineWidth")?,
                miter_limit: 10.0,
                line_cap: match word("lineCap")?.as_str() {
                    "round" => LineCap::Round,
                    "square" => LineCap::Square,
                    _ => LineCap::Butt,
                },
                line_join: match word("lineJoin")?.as_str() {
                    "round" => LineJoin::Round,
                    "bevel" => LineJoin::Bevel,
                    _ => LineJoin::Miter,
                },
                dash: None,
            },
        })
    }
}

fn blend_mode(operation: &str) -> BlendMode {
    match operation {
        "copy" => BlendMode::Source,
        "source-atop" => BlendMode::SourceAtop,
        "destination-over" => BlendMode::DestinationOver,
        "destination-out" => BlendMode::DestinationOut,
        "lighter" => BlendMode::Plus,
        "multiply" => BlendMode::Multiply,
        "screen" => BlendMode::Screen,
        "xor" => BlendMode::Xor,
        _ => BlendMode::SourceOver,
    }
}

impl State {
    /// Gives `draw` the surface, and a paint for `shader`, which is in the page's coordinates.
    fn paint(
        &self,
        surface: &Picture,
        mut shader: Shader,
        draw: impl FnOnce(&mut PixmapMut, &Paint) -> Option<()>,
    ) {
        shader.transform(self.matrix);
        shader.apply_opacity(self.alpha);
        let paint = Paint {
            shader,
            blend_mode: self.blend_mode,
            force_hq_pipeline: true,
            ..Paint::default()
        };
        surface.paint(|pixmap| {
            // "copy" also clears whatever the shape does not cover.
            if self.blend_mode == BlendMode::Source {
                pixmap.fill(Color::TRANSPARENT);
            }
            draw(pixmap, &paint);
        });
    }

    fn fill_glyphs(&self, surface: &Picture, glyphs: &[Segments], style: Style) {
        let color = match style.0 {
            Shader::SolidColor(color) => color,
            _ => Color::BLACK,
        };
        self.paint(surface, style.0, |pixmap, paint| {
            let (rule, identity) = (FillRule::Winding, Transform::identity());
            let mut mask = Mask::new(pixmap.width(), pixmap.height())?;
            let mut area = PathBuilder::new();
            for glyph in glyphs.iter().filter_map(build_path) {
                let bounds = glyph.bounds();
                match bounds.width().max(bounds.height()) <= text::MAX_GLYPH_SIDE {
                    true => text::cover(&mut mask, &glyph, color),
                    false => mask.fill_path(&glyph, rule, true, identity),
                }
                area.push_rect(bounds.outset(2.0, 2.0)?);
            }
            pixmap.fill_rect(area.finish()?.bounds(), paint, identity, Some(&mask));
            Some(())
        });
    }

    fn stroke(&self, surface: &Picture, segments: &Segments, style: Style) {
        self.paint(surface, style.0, |pixmap, paint| {
            // The line's width is in the page's coordinates.
            let path = build_path(segments)?.transform(self.matrix.invert()?)?;
            let outline = path.stroke(&self.stroke, 1.0)?.transform(self.matrix)?;
            pixmap.fill_path(
                &outline,
                paint,
                FillRule::Winding,
                Transform::identity(),
                None,
            );
            Some(())
        });
    }

    /// Paints through the alpha of `shape`, which is as large as the surface.
    fn draw_shadow(&self, surface: &Picture, shape: &Picture, style: Style, blur: f32) {
        self.paint(surface, style.0, |pixmap, paint| {
            let mut mask = Mask::from_pixmap(shape.to_pixmap()?.as_ref(), MaskType::Alpha);
            if blur >= 0.2 {
                let alpha = GrayImage::from_raw(mask.width(), mask.height(), mask.data().to_vec())?;
                let blurred = imageops::blur(&alpha, blur.min(MAX_SHADOW_BLUR) / 2.0);
                mask.data_mut().copy_from_slice(&blurred);
            }
            let whole = Rect::from_xywh(0.0, 0.0, mask.width() as f32, mask.height() as f32)?;
            pixmap.fill_rect(whole, paint, Transform::identity(), Some(&mask));
            Some(())
        });
    }

    fn draw_image(&self, surface: &Picture, source: &Pixmap, from: Rect, to: Rect) {
        let placement = Transform::from_translate(-from.x(), -from.y())
            .post_scale(to.width() / from.width(), to.height() / from.height())
            .post_translate(to.x(), to.y());
        let quality = match self.is_smooth {
            true => FilterQuality::Bilinear,
            false => FilterQuality::Nearest,
        };
        let shader = Pattern::new(source.as_ref(), SpreadMode::Pad, quality, 1.0, placement);
        self.paint(surface, shader, |pixmap, paint| {
            let whole = Rect::from_xywh(0.0, 0.0, source.width() as f32, source.height() as f32)?;
            let path = PathBuilder::from_rect(from.intersect(&whole)?)
                .transform(placement.post_concat(self.matrix))?;
            pixmap.fill_path(&path, paint, FillRule::Winding, Transform::identity(), None);
            Some(())
        });
    }
}

fn normalized([x, y, width, height]: [f32; 4]) -> Option<Rect> {
    Rect::from_points(&[(x, y).into(), (x + width, y + height).into()])
}

fn build_path(segments: &Segments) -> Option<Path> {
    let mut path = PathBuilder::new();
    for segment in segments {
        match segment[..] {
            [x, y, _] => path.move_to(x, y),
            [x, y] => path.line_to(x, y),
            [x1, y1, x, y] => path.quad_to(x1, y1, x, y),
            [x1, y1, x2, y2, x, y] => path.cubic_to(x1, y1, x2, y2, x, y),
            _ => path.close(),
        }
    }
    path.finish()
}

/// A `fillStyle` or a `strokeStyle`: a CSS colour or a gradient.
struct Style(Shader<'static>);

fn parse_color(css: &str) -> Color {
    csscolorparser::parse(css).map_or(Color::BLACK, |color| {
        let [red, green, blue, alpha] = color.clamp().to_rgba8();
        Color::from_rgba8(red, green, blue, alpha)
    })
}

impl<'js> Argument<'js> for Style {
    fn convert(value: Value<'js>, call: &Call<'_, 'js>) -> Result<Self> {
        let Some(gradient) = value.as_object() else {
            let color = parse_color(&String::convert(value, call)?);
            return Ok(Self(Shader::SolidColor(color)));
        };
        let mut stops = Vec::new();
        for stop in gradient.get::<_, Vec<Object>>("stops")? {
            let color: Coerced<String> = stop.get(1)?;
            stops.push(GradientStop::new(stop.get(0)?, parse_color(&color)));
        }
        let (spread, identity) = (SpreadMode::Pad, Transform::identity());
        let shader = match Vec::<f32>::convert(gradient.get("geometry")?, call)?[..] {
            [x0, y0, x1, y1] => {
                LinearGradient::new((x0, y0).into(), (x1, y1).into(), stops, spread, identity)
            }
            [x0, y0, r0, x1, y1, r1] => {
                let (start, end) = ((x0, y0).into(), (x1, y1).into());
                RadialGradient::new(start, r0, end, r1, stops, spread, identity)
            }
            _ => None,
        };
        Ok(Self(
            shader.unwrap_or(Shader::SolidColor(Color::TRANSPARENT)),
        ))
    }
}
