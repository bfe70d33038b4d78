//! The font, and drawing and measuring text.

use std::fmt::Display;
use std::rc::Rc;

use tiny_skia::{Path, PathBuilder};
use webgl_api::glam::vec2;

use crate::canvas2d::arguments::{Number, finite};
use crate::canvas2d::canvas::CanvasRenderingContext2d;
use crate::canvas2d::mistakes::{explain, ignore, quoted};
use crate::canvas2d::shape::Shape;
use crate::canvas2d::text::{Font, Line, TextMetrics};

impl CanvasRenderingContext2d {
    /// The font, as CSS; `10px sans-serif` at first.
    pub fn font(&self) -> String {
        self.with(|it| it.state.text.font.to_string())
    }

    /// Sets the font from CSS such as `"italic bold 20px Georgia, serif"`.
    ///
    /// Unless it is from [`add_font`](crate::canvas2d::add_font), a family stands for DejaVu Sans,
    /// Serif or Sans Mono, so that every machine draws the same pixels.
    #[track_caller]
    pub fn set_font(&self, css: impl AsRef<str>) {
        let css = css.as_ref();
        match Font::parse(css) {
            Ok(font) => self.with(|it| it.state.text.font = Rc::new(font)),
            Err(problem) => ignore(
                "set_font",
                format_args!(
                    "{} {problem}; write a font like \"bold 20px serif\"",
                    quoted(css)
                ),
            ),
        }
    }

    /// The size of `text` in the font, before any transform.
    #[doc(alias = "measureText")]
    pub fn measure_text(&self, text: impl Display) -> TextMetrics {
        Line::new(&text.to_string(), &self.with(|it| it.state.text.clone())).metrics()
    }

    /// Fills one line of text.
    #[doc(alias = "fillText")]
    #[track_caller]
    pub fn fill_text(&self, text: impl Display, x: impl Number, y: impl Number) {
        self.fill_text_with_max_width(text, x, y, f32::MAX);
    }

    /// [`fill_text`](Self::fill_text), squeezed if it is wider than `max_width`.
    #[doc(alias = "fillText")]
    #[track_caller]
    pub fn fill_text_with_max_width(
        &self,
        text: impl Display,
        x: impl Number,
        y: impl Number,
        max_width: impl Number,
    ) {
        finite!("fill_text"; x, y, max_width);
        let glyphs = self.glyphs("fill_text", &text.to_string(), x, y, max_width);
        if !glyphs.is_empty() {
            self.with(|it| it.painter().fill(&Shape::Glyphs(glyphs)));
        }
    }

    /// Draws the outline of one line of text.
    #[doc(alias = "strokeText")]
    #[track_caller]
    pub fn stroke_text(&self, text: impl Display, x: impl Number, y: impl Number) {
        self.stroke_text_with_max_width(text, x, y, f32::MAX);
    }

    /// [`stroke_text`](Self::stroke_text), squeezed if it is wider than `max_width`.
    #[doc(alias = "strokeText")]
    #[track_caller]
    pub fn stroke_text_with_max_width(
        &self,
        text: impl Display,
        x: impl Number,
        y: impl Number,
        max_width: impl Number,
    ) {
        finite!("stroke_text"; x, y, max_width);
        let mut outline = PathBuilder::new();
        for glyph in self.glyphs("stroke_text", &text.to_string(), x, y, max_width) {
            outline.push_path(&glyph);
        }
        self.with(|it| it.painter().stroke(outline.finish()?));
    }

    #[track_caller]
    fn glyphs(&self, call: &str, text: &str, x: f32, y: f32, max_width: f32) -> Vec<Path> {
        let (style, matrix) = self.with(|it| (it.state.text.clone(), it.state.matrix));
        let line = Line::new(text, &style);
        if let Some(missing) = line.missing {
            let advice = "give add_font a file that has it";
            explain(
                call,
                format_args!("no font has {missing:?}, so it is drawn as a box; {advice}"),
            );
        }
        line.outlines(vec2(x, y), max_width, matrix)
    }
}
