//! Lays out one line of text.

use std::rc::Rc;

use tiny_skia::{Path, Transform};
use webgl_api::glam::{Vec2, vec2};

use super::faces::{Face, faces_for};
use super::font::Font;

/// Larger text gains nothing from hinting.
const MAX_HINTED_SIZE: f32 = 256.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Align {
    #[default]
    Start,
    End,
    Left,
    Right,
    Center,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Baseline {
    #[default]
    Alphabetic,
    Top,
    Hanging,
    Middle,
    Ideographic,
    Bottom,
}

#[derive(Clone, Default)]
pub struct TextStyle {
    pub font: Rc<Font>,
    pub align: Align,
    pub baseline: Baseline,
}

/// The size of a text, in pixels. Each edge is measured outwards from the point that it is drawn at.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TextMetrics {
    /// How far the text advances.
    pub width: f32,
    /// The left edge of its ink.
    #[doc(alias = "actualBoundingBoxLeft")]
    pub actual_bounding_box_left: f32,
    /// The right edge of its ink.
    #[doc(alias = "actualBoundingBoxRight")]
    pub actual_bounding_box_right: f32,
    /// The top of its ink.
    #[doc(alias = "actualBoundingBoxAscent")]
    pub actual_bounding_box_ascent: f32,
    /// The bottom of its ink.
    #[doc(alias = "actualBoundingBoxDescent")]
    pub actual_bounding_box_descent: f32,
    /// The top of any line in this font.
    #[doc(alias = "fontBoundingBoxAscent")]
    pub font_bounding_box_ascent: f32,
    /// The bottom of any line in this font.
    #[doc(alias = "fontBoundingBoxDescent")]
    pub font_bounding_box_descent: f32,
}

struct Glyph {
    face: Rc<Face>,
    id: u32,
    at: Vec2,
}

pub struct Line {
    glyphs: Vec<Glyph>,
    size: f32,
    width: f32,
    /// Where the alphabetic baseline starts, from the point that the text is drawn at.
    origin: Vec2,
    ascent: f32,
    descent: f32,
    /// The first character that no face has.
    pub missing: Option<char>,
}

impl Line {
    pub fn new(text: &str, style: &TextStyle) -> Self {
        let (faces, size) = (faces_for(&style.font), style.font.size);
        let mut missing = None;
        let mut runs: Vec<(usize, String)> = Vec::new();
        for character in text.chars() {
            let character = if character.is_ascii_whitespace() {
                ' '
            } else {
                character
            };
            let face = faces.iter().position(|face| face.has(character));
            missing = missing.or(face.is_none().then_some(character));
            match runs.last_mut() {
                Some((last, run)) if face.is_none_or(|face| face == *last) => run.push(character),
                _ => runs.push((face.unwrap_or(0), character.into())),
            }
        }

        let (mut glyphs, mut width) = (Vec::new(), 0.0);
        for (face, run) in runs {
            faces[face].shape(&run, |id, offset, advance| {
                let (face, at) = (
                    faces[face].clone(),
                    vec2(width, 0.0) + size * Vec2::from(offset),
                );
                glyphs.push(Glyph { face, id, at });
                width += size * advance;
            });
        }

        let heights = faces[0].heights();
        let [ascent, descent] = [heights.ascent, heights.descent].map(|ems| (ems * size).round());
        let x = match style.align {
            Align::Start | Align::Left => 0.0,
            Align::Center => -width / 2.0,
            Align::End | Align::Right => -width,
        };
        let y = match style.baseline {
            Baseline::Alphabetic => 0.0,
            Baseline::Top => size * heights.em_ascent,
            Baseline::Hanging => 0.8 * ascent,
            Baseline::Middle => size * (heights.em_ascent - 0.5),
            Baseline::Ideographic => -descent,
            Baseline::Bottom => size * (heights.em_ascent - 1.0),
        };
        Self {
            glyphs,
            size,
            width,
            origin: vec2(x, y),
            ascent,
            descent,
            missing,
        }
    }

    /// Each glyph in the canvas's pixels.
    pub fn outlines(&self, at: Vec2, max_width: f32, matrix: Transform) -> Vec<Path> {
        if max_width <= 0.0 || self.size == 0.0 {
            return Vec::new();
        }
        let squeeze = if self.width > max_width {
            max_width / self.width
        } else {
            1.0
        };
        let matrix = matrix.pre_translate(at.x, at.y).pre_scale(squeeze, 1.0);
        let size = self.size * matrix.sy;
        // As in Chromium, upright text is hinted, and stands on whole pixels and a quarter apart.
        let is_hinted =
            !matrix.has_skew() && matrix.sx > 0.0 && size > 0.0 && size <= MAX_HINTED_SIZE;
        let outline = |glyph: &Glyph| {
            let at = self.origin + glyph.at;
            let place = matrix.pre_translate(at.x, at.y);
            if !is_hinted {
                return glyph
                    .face
                    .outline(glyph.id, self.size, false)?
                    .transform(place);
            }
            let (x, y) = (
                (4.0 * place.tx + 0.5).floor() / 4.0,
                (place.ty + 0.5).floor(),
            );
            glyph
                .face
                .outline(glyph.id, size, true)?
                .transform(Transform::from_scale(matrix.sx / matrix.sy, 1.0).post_translate(x, y))
        };
        self.glyphs.iter().filter_map(outline).collect()
    }

    pub fn metrics(&self) -> TextMetrics {
        let ink = |glyph: &Glyph| {
            let outline = glyph
                .face
                .outline(glyph.id, self.size, self.size <= MAX_HINTED_SIZE);
            let bounds = outline.filter(|_| self.size > 0.0)?.bounds();
            let (low, high) = (
                vec2(bounds.left(), bounds.top()),
                vec2(bounds.right(), bounds.bottom()),
            );
            Some((glyph.at + low.floor(), glyph.at + high.ceil()))
        };
        let join = |a: (Vec2, Vec2), b: (Vec2, Vec2)| (a.0.min(b.0), a.1.max(b.1));
        let (low, high) = self
            .glyphs
            .iter()
            .filter_map(ink)
            .reduce(join)
            .unwrap_or_default();
        let (low, high) = (low + self.origin, high + self.origin);
        TextMetrics {
            width: self.width,
            actual_bounding_box_left: -low.x,
            actual_bounding_box_right: high.x,
            actual_bounding_box_ascent: -low.y,
            actual_bounding_box_descent: high.y,
            font_bounding_box_ascent: self.ascent - self.origin.y,
            font_bounding_box_descent: self.descent + self.origin.y,
        }
    }
}
