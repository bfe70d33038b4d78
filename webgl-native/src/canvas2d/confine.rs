//! Brings in the far parts of a path, on which tiny-skia's fixed-point edges would overflow.

use tiny_skia::{FillRule, Mask, Path, PathBuilder, PathSegment, Point, Transform};
use webgl_api::glam::{DVec2, dvec2};

const MARGIN: f64 = 1024.0;
/// Enough halvings to take the largest `f32` down to the margin.
const MAX_DEPTH: u32 = 128;

/// `path` under `matrix`, or one that fills the same pixels of a picture of this size.
pub fn confine(path: &Path, matrix: Transform, width: u32, height: u32) -> Option<Path> {
    // tiny-skia would log a warning of its own for a path with no area.
    let has_area = |path: &Path| path.bounds().width().min(path.bounds().height()) > 1.0 / 4096.0;
    let path = path.clone().transform(matrix)?;
    let mut confined = Confined {
        builder: PathBuilder::new(),
        size: dvec2(width.into(), height.into()),
    };
    let wide = |point: Point| dvec2(point.x.into(), point.y.into());
    if path
        .points()
        .iter()
        .all(|&point| confined.is_near(wide(point)))
    {
        return Some(path).filter(has_area);
    }
    let (mut start, mut pen) = (DVec2::ZERO, DVec2::ZERO);
    for segment in path.segments().chain([PathSegment::Close]) {
        let points = match segment {
            PathSegment::MoveTo(_) | PathSegment::Close => vec![pen, start],
            PathSegment::LineTo(to) => vec![pen, wide(to)],
            PathSegment::QuadTo(via, to) => vec![pen, wide(via), wide(to)],
            PathSegment::CubicTo(a, b, to) => vec![pen, wide(a), wide(b), wide(to)],
        };
        pen = points[points.len() - 1];
        if !confined.builder.is_empty() {
            confined.add(&points, 0);
        }
        if let PathSegment::MoveTo(to) = segment {
            (start, pen) = (wide(to), wide(to));
            let to = confined.clamp(start).as_vec2();
            confined.builder.move_to(to.x, to.y);
        }
    }
    confined.builder.finish().filter(has_area)
}

struct Confined {
    builder: PathBuilder,
    size: DVec2,
}

impl Confined {
    fn clamp(&self, point: DVec2) -> DVec2 {
        point.clamp(DVec2::splat(-MARGIN), self.size + MARGIN)
    }

    fn is_near(&self, point: DVec2) -> bool {
        self.clamp(point) == point
    }

    /// Adds a Bézier curve, halved until each part is near the picture or wholly to one side of it.
    fn add(&mut self, points: &[DVec2], depth: u32) {
        let low = points.iter().fold(DVec2::INFINITY, |low, &it| low.min(it));
        let high = points
            .iter()
            .fold(DVec2::NEG_INFINITY, |high, &it| high.max(it));
        let is_aside = high.min_element() < 0.0 || low.cmpgt(self.size).any() || depth == MAX_DEPTH;
        if is_aside || (self.is_near(low) && self.is_near(high)) {
            let points: Vec<_> = points.iter().map(|&it| self.clamp(it).as_vec2()).collect();
            return match points[1..] {
                [a, b, to] if !is_aside => self.builder.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
                [via, to] if !is_aside => self.builder.quad_to(via.x, via.y, to.x, to.y),
                [.., to] => self.builder.line_to(to.x, to.y),
                [] => {}
            };
        }
        let (mut first, mut second) = (Vec::new(), points.to_vec());
        for length in (0..points.len()).rev() {
            first.push(second[0]);
            for index in 0..length {
                second[index] = second[index].midpoint(second[index + 1]);
            }
        }
        self.add(&first, depth + 1);
        self.add(&second, depth + 1);
    }
}

/// Adds to `mask` how much of each pixel `path` covers under `matrix`.
pub fn fill_mask(mask: &mut Mask, path: &Path, rule: FillRule, matrix: Transform) {
    if let Some(path) = confine(path, matrix, mask.width(), mask.height()) {
        mask.fill_path(&path, rule, true, Transform::identity());
    }
}
