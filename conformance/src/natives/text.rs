//! The outlines of text for the 2D canvas, always in DejaVu Sans so that every machine agrees.

use rquickjs::{Object, Result};
use ttf_parser::{Face, OutlineBuilder};

use crate::engine::call::{Call, Native, natives};

pub const NATIVES: &[Native] = natives! { call;
    outlineText(text: String) => outline_text(call, &text)?;
};

/// A path in the form that `context2d.js` uses, in ems, with y upwards.
struct Outline {
    segments: Vec<Vec<f32>>,
    units_per_em: f32,
    pen: f32,
}

impl Outline {
    fn push(&mut self, coordinates: &[f32]) {
        let origin = [self.pen, 0.0].into_iter().cycle();
        let placed = coordinates.iter().zip(origin);
        let segment = placed.map(|(value, origin)| (origin + value) / self.units_per_em);
        self.segments.push(segment.collect());
    }
}

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.push(&[x, y, 0.0]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.push(&[x, y]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.push(&[x1, y1, x, y]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.push(&[x1, y1, x2, y2, x, y]);
    }

    fn close(&mut self) {
        self.push(&[]);
    }
}

fn outline_text<'js>(call: &Call<'_, 'js>, text: &str) -> Result<Object<'js>> {
    let face = Face::parse(dejavu::sans::regular(), 0).expect("the built-in font is valid");
    let mut outline = Outline {
        segments: Vec::new(),
        units_per_em: face.units_per_em().into(),
        pen: 0.0,
    };
    for character in text.chars() {
        let glyph = face.glyph_index(character).unwrap_or_default();
        face.outline_glyph(glyph, &mut outline);
        outline.pen += f32::from(face.glyph_hor_advance(glyph).unwrap_or_default());
    }
    let result = Object::new(call.ctx().clone())?;
    result.set("advance", outline.pen / outline.units_per_em)?;
    result.set("path", outline.segments)?;
    Ok(result)
}
