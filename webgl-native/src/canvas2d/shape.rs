//! What a call covers, in the canvas's pixels, and how that is filled.

use tiny_skia::{
    BlendMode, Color, FillRule, Mask, Paint, Path, PathSegment, PixmapMut, Rect, Shader, Transform,
};

use super::confine::{confine, fill_mask};
use super::text;

pub enum Shape {
    Rect(Rect),
    Path(Path, FillRule),
    Glyphs(Vec<Path>),
}

/// What a shape is filled with, in the canvas's pixels.
pub struct Brush<'a> {
    pub shader: Shader<'a>,
    /// Where a pattern ends, if it does not repeat both ways.
    pub extent: Option<Path>,
}

impl<'a> From<Shader<'a>> for Brush<'a> {
    fn from(shader: Shader<'a>) -> Self {
        let extent = None;
        Self { shader, extent }
    }
}

impl Shape {
    /// An upright rectangle is told apart, because its coverage can be exact.
    pub fn of(path: Path, rule: FillRule) -> Self {
        let bounds = path.bounds();
        let is_line = |segment| matches!(segment, PathSegment::LineTo(_));
        if let [a, b, c, d] = path.points()
            && path.segments().skip(1).take(3).all(is_line)
            && ((a.y, b.x, c.y, d.x) == (b.y, c.x, d.y, a.x)
                || (a.x, b.y, c.x, d.y) == (b.x, c.y, d.x, a.y))
        {
            return Self::Rect(bounds);
        }
        Self::Path(path, rule)
    }

    /// In Chromium, upright images and cleared rectangles have hard edges, and so leave no seams.
    pub fn snapped(self) -> Option<Self> {
        match self {
            Self::Rect(it) if it.width().min(it.height()) >= 1.0 => {
                let [left, top, right, bottom] =
                    [it.left(), it.top(), it.right(), it.bottom()].map(|edge| (edge + 0.5).floor());
                Rect::from_ltrb(left, top, right, bottom).map(Self::Rect)
            }
            other => Some(other),
        }
    }

    pub fn bounds(&self) -> Option<Rect> {
        match self {
            Self::Rect(rect) => Some(*rect),
            Self::Path(path, _) => Some(path.bounds()),
            Self::Glyphs(glyphs) => {
                let edges = glyphs.iter().map(Path::bounds).flat_map(|it| {
                    [
                        (it.left(), it.top()).into(),
                        (it.right(), it.bottom()).into(),
                    ]
                });
                Rect::from_points(&edges.collect::<Vec<_>>())
            }
        }
    }

    /// Paints the shape, moved by `shift`. Pixels that it does not cover are left alone.
    pub fn fill(
        &self,
        target: &mut PixmapMut,
        shift: Transform,
        brush: &Brush,
        blend_mode: BlendMode,
    ) -> Option<()> {
        let (identity, winding) = (Transform::identity(), FillRule::Winding);
        let (width, height) = (target.width(), target.height());
        let whole = Rect::from_xywh(0.0, 0.0, width as f32, height as f32)?;
        let visible = self.bounds()?.transform(shift)?.intersect(&whole)?;
        let mut paint = Paint {
            shader: brush.shader.clone(),
            blend_mode,
            anti_alias: matches!(self, Self::Path(..)),
            force_hq_pipeline: true,
            ..Paint::default()
        };
        paint.shader.transform(shift);

        let mut mask = None;
        if let Self::Glyphs(glyphs) = self {
            let color = match brush.shader {
                Shader::SolidColor(color) => color,
                _ => Color::BLACK,
            };
            let mask = mask.insert(Mask::new(width, height)?);
            for glyph in glyphs.iter().filter_map(|it| it.clone().transform(shift)) {
                text::cover(mask, &glyph, color);
            }
        }
        match (&brush.extent, &mut mask) {
            (Some(extent), Some(mask)) => mask.intersect_path(
                &confine(extent, shift, width, height)?,
                winding,
                true,
                identity,
            ),
            (Some(extent), None) => {
                let mask = mask.insert(Mask::new(width, height)?);
                fill_mask(mask, extent, winding, shift);
            }
            (None, _) => {}
        }

        let mask = mask.as_ref();
        match self {
            Self::Rect(_) => fill_exactly(target, visible, &paint, mask),
            Self::Path(path, rule) => {
                target.fill_path(
                    &confine(path, shift, width, height)?,
                    &paint,
                    *rule,
                    identity,
                    mask,
                );
            }
            Self::Glyphs(_) => {
                let (left, right) = (visible.left().floor(), visible.right().ceil());
                let (top, bottom) = (visible.top().floor(), visible.bottom().ceil());
                let area = Rect::from_ltrb(left, top, right, bottom)?;
                target.fill_rect(area, &paint, identity, mask);
            }
        }
        Some(())
    }
}

/// The runs of pixels between two edges, each with how much of them is covered.
fn runs(start: f32, end: f32) -> impl Iterator<Item = (f32, f32, f32)> {
    let (inner_start, inner_end) = (start.ceil(), end.floor().max(start.ceil()));
    let runs = [
        (start.floor(), inner_start, inner_start.min(end) - start),
        (inner_start, inner_end, 1.0),
        (inner_end, end.ceil(), end - inner_end),
    ];
    runs.into_iter().filter(|(from, to, _)| from < to)
}

fn fill_exactly(target: &mut PixmapMut, rect: Rect, paint: &Paint, mask: Option<&Mask>) {
    for (top, bottom, down) in runs(rect.top(), rect.bottom()) {
        for (left, right, across) in runs(rect.left(), rect.right()) {
            let mut paint = paint.clone();
            paint.shader.apply_opacity(down * across);
            let erases = paint.blend_mode == BlendMode::DestinationOut && paint.shader.is_opaque();
            if erases && mask.is_none() {
                // The same result, with no blending.
                paint.blend_mode = BlendMode::Clear;
            }
            if let Some(part) = Rect::from_ltrb(left, top, right, bottom) {
                target.fill_rect(part, &paint, Transform::identity(), mask);
            }
        }
    }
}
