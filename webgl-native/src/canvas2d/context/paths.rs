//! Building the path, and drawing it and rectangles.

use std::rc::Rc;

use tiny_skia::{FillRule, Mask, Path, Transform};
use webgl_api::glam::{Vec2, vec2};

use crate::canvas2d::arguments::{Keywords, Number, NumberList, finite};
use crate::canvas2d::canvas::CanvasRenderingContext2d;
use crate::canvas2d::confine::fill_mask;
use crate::canvas2d::mistakes::throw;
use crate::canvas2d::path::{CurrentPath, Ellipse, Pen, sweep};
use crate::canvas2d::shape::Shape;
use crate::canvas2d::surface::Clip;

const FILL_RULES: Keywords<FillRule> = Keywords(&[
    ("nonzero", FillRule::Winding),
    ("evenodd", FillRule::EvenOdd),
]);

#[track_caller]
fn fill_rule(call: &str, word: &str) -> Option<FillRule> {
    let rule = FILL_RULES.find(word);
    if let Err(problem) = &rule {
        throw(call, "TypeError", problem);
    }
    rule.ok()
}

#[track_caller]
pub(super) fn is_radius(call: &str, exception: &'static str, radius: f32) -> bool {
    if radius < 0.0 {
        throw(
            call,
            exception,
            format_args!("the radius {radius} is negative"),
        );
    }
    radius >= 0.0
}

impl CanvasRenderingContext2d {
    fn extend(&self, work: impl FnOnce(&mut Pen)) {
        self.with(|it| work(&mut it.path.pen(it.state.matrix)));
    }

    /// Forgets the path.
    #[doc(alias = "beginPath")]
    pub fn begin_path(&self) {
        self.with(|it| it.path = CurrentPath::default());
    }

    /// Joins the subpath's end to its start.
    #[doc(alias = "closePath")]
    pub fn close_path(&self) {
        self.extend(|pen| pen.close());
    }

    /// Starts a subpath.
    #[doc(alias = "moveTo")]
    #[track_caller]
    pub fn move_to(&self, x: impl Number, y: impl Number) {
        finite!("move_to"; x, y);
        self.extend(|pen| pen.move_to(vec2(x, y)));
    }

    /// Adds a straight line.
    #[doc(alias = "lineTo")]
    #[track_caller]
    pub fn line_to(&self, x: impl Number, y: impl Number) {
        finite!("line_to"; x, y);
        self.extend(|pen| pen.line_to(vec2(x, y)));
    }

    /// Adds a curve with one control point.
    #[doc(alias = "quadraticCurveTo")]
    #[track_caller]
    pub fn quadratic_curve_to(
        &self,
        x1: impl Number,
        y1: impl Number,
        x: impl Number,
        y: impl Number,
    ) {
        finite!("quadratic_curve_to"; x1, y1, x, y);
        self.extend(|pen| pen.quad_to([vec2(x1, y1), vec2(x, y)]));
    }

    /// Adds a curve with two control points.
    #[doc(alias = "bezierCurveTo")]
    #[track_caller]
    pub fn bezier_curve_to(
        &self,
        x1: impl Number,
        y1: impl Number,
        x2: impl Number,
        y2: impl Number,
        x: impl Number,
        y: impl Number,
    ) {
        finite!("bezier_curve_to"; x1, y1, x2, y2, x, y);
        self.extend(|pen| pen.cubic_to([vec2(x1, y1), vec2(x2, y2), vec2(x, y)]));
    }

    /// Adds a rectangle, as a closed subpath.
    #[track_caller]
    pub fn rect(&self, x: impl Number, y: impl Number, width: impl Number, height: impl Number) {
        finite!("rect"; x, y, width, height);
        self.extend(|pen| pen.rect(vec2(x, y), vec2(width, height)));
    }

    /// Adds a rectangle with round corners.
    #[doc(alias = "roundRect")]
    #[track_caller]
    pub fn round_rect(
        &self,
        x: impl Number,
        y: impl Number,
        width: impl Number,
        height: impl Number,
        radius: impl Number,
    ) {
        self.round_rect_with_radii(x, y, width, height, &[radius]);
    }

    /// [`round_rect`](Self::round_rect) with one to four radii, as in CSS's `border-radius`.
    #[doc(alias = "roundRect")]
    #[track_caller]
    pub fn round_rect_with_radii(
        &self,
        x: impl Number,
        y: impl Number,
        width: impl Number,
        height: impl Number,
        radii: impl NumberList,
    ) {
        let call = "round_rect";
        finite!(call; x, y, width, height);
        let radii = match radii.to_floats()[..] {
            [a] => [a; 4],
            [a, b] => [a, b, a, b],
            [a, b, c] => [a, b, c, b],
            [a, b, c, d] => [a, b, c, d],
            _ => return throw(call, "RangeError", "it takes from one to four radii"),
        };
        for radius in radii {
            finite!(call; radius);
            if !is_radius(call, "RangeError", radius) {
                return;
            }
        }
        self.extend(|pen| pen.round_rect(vec2(x, y), vec2(width, height), radii));
    }

    /// Adds a line to a circle, and then a part of it clockwise. Angles are radians.
    #[track_caller]
    pub fn arc(
        &self,
        x: impl Number,
        y: impl Number,
        radius: impl Number,
        start: impl Number,
        end: impl Number,
    ) {
        self.arc_with_anticlockwise(x, y, radius, start, end, false);
    }

    /// [`arc`](Self::arc), in either direction.
    #[track_caller]
    pub fn arc_with_anticlockwise(
        &self,
        x: impl Number,
        y: impl Number,
        radius: impl Number,
        start: impl Number,
        end: impl Number,
        anticlockwise: bool,
    ) {
        finite!("arc"; x, y, radius, start, end);
        if is_radius("arc", "IndexSizeError", radius) {
            self.ellipse_with_anticlockwise(x, y, radius, radius, 0, start, end, anticlockwise);
        }
    }

    /// As [`arc`](Self::arc), with two radii that are turned by `rotation`.
    #[track_caller]
    pub fn ellipse(
        &self,
        x: impl Number,
        y: impl Number,
        radius_x: impl Number,
        radius_y: impl Number,
        rotation: impl Number,
        start: impl Number,
        end: impl Number,
    ) {
        self.ellipse_with_anticlockwise(x, y, radius_x, radius_y, rotation, start, end, false);
    }

    /// [`ellipse`](Self::ellipse), in either direction.
    #[track_caller]
    pub fn ellipse_with_anticlockwise(
        &self,
        x: impl Number,
        y: impl Number,
        radius_x: impl Number,
        radius_y: impl Number,
        rotation: impl Number,
        start: impl Number,
        end: impl Number,
        anticlockwise: bool,
    ) {
        finite!("ellipse"; x, y, radius_x, radius_y, rotation, start, end);
        if is_radius("ellipse", "IndexSizeError", radius_x.min(radius_y)) {
            let (center, radii) = (vec2(x, y), vec2(radius_x, radius_y));
            let ellipse = Ellipse {
                center,
                radii,
                rotation,
            };
            self.extend(|pen| pen.arc(&ellipse, start, sweep(start, end, anticlockwise)));
        }
    }

    /// Adds a line towards the first point, and an arc that turns it towards the second.
    #[doc(alias = "arcTo")]
    #[track_caller]
    pub fn arc_to(
        &self,
        x1: impl Number,
        y1: impl Number,
        x2: impl Number,
        y2: impl Number,
        radius: impl Number,
    ) {
        finite!("arc_to"; x1, y1, x2, y2, radius);
        if is_radius("arc_to", "IndexSizeError", radius) {
            self.extend(|pen| pen.arc_to(vec2(x1, y1), vec2(x2, y2), radius));
        }
    }

    /// Fills the path.
    pub fn fill(&self) {
        self.fill_with_rule("nonzero");
    }

    /// Fills the path by the rule `"nonzero"` or `"evenodd"`.
    #[track_caller]
    pub fn fill_with_rule(&self, rule: impl AsRef<str>) {
        if let Some(rule) = fill_rule("fill", rule.as_ref()) {
            self.with(|it| {
                let shape = Shape::of(it.path.finish()?, rule);
                it.painter().fill(&shape)
            });
        }
    }

    /// Draws the path as a line.
    pub fn stroke(&self) {
        self.with(|it| it.path.finish().and_then(|path| it.painter().stroke(path)));
    }

    /// Keeps later drawing inside the path, until a [`restore`](Self::restore).
    pub fn clip(&self) {
        self.clip_with_rule("nonzero");
    }

    /// [`clip`](Self::clip) by the rule `"nonzero"` or `"evenodd"`.
    #[track_caller]
    pub fn clip_with_rule(&self, rule: impl AsRef<str>) {
        if let Some(rule) = fill_rule("clip", rule.as_ref()) {
            self.with(|it| {
                let clip = Clip::new(
                    &it.surface,
                    it.state.clip.as_deref(),
                    it.path.finish(),
                    rule,
                );
                it.state.clip = Some(Rc::new(clip));
            });
        }
    }

    /// Whether [`fill`](Self::fill) would cover a point, which is in the canvas's pixels.
    #[doc(alias = "isPointInPath")]
    #[track_caller]
    pub fn is_point_in_path(&self, x: impl Number, y: impl Number) -> bool {
        self.is_point_in_path_with_rule(x, y, "nonzero")
    }

    /// [`is_point_in_path`](Self::is_point_in_path) by the rule `"nonzero"` or `"evenodd"`.
    #[doc(alias = "isPointInPath")]
    #[track_caller]
    pub fn is_point_in_path_with_rule(
        &self,
        x: impl Number,
        y: impl Number,
        rule: impl AsRef<str>,
    ) -> bool {
        finite!("is_point_in_path"; x, y);
        let rule = fill_rule("is_point_in_path", rule.as_ref());
        let (Some(rule), Some(path), Some(mut mask)) =
            (rule, self.with(|it| it.path.finish()), Mask::new(1, 1))
        else {
            return false;
        };
        // One small pixel round the point, so that a point on an edge is inside.
        let zoom = Transform::from_translate(-x, -y).post_scale(64.0, 64.0);
        fill_mask(&mut mask, &path, rule, zoom.post_translate(0.5, 0.5));
        mask.data()[0] > 0
    }

    fn rect_path(&self, corner: Vec2, size: Vec2) -> Option<Path> {
        let mut path = CurrentPath::default();
        path.pen(self.with(|it| it.state.matrix)).rect(corner, size);
        path.finish()
    }

    /// Fills a rectangle, and leaves the path alone.
    #[doc(alias = "fillRect")]
    #[track_caller]
    pub fn fill_rect(
        &self,
        x: impl Number,
        y: impl Number,
        width: impl Number,
        height: impl Number,
    ) {
        finite!("fill_rect"; x, y, width, height);
        let path = self.rect_path(vec2(x, y), vec2(width, height));
        self.with(|it| it.painter().fill(&Shape::of(path?, FillRule::Winding)));
    }

    /// Draws a rectangle's outline, and leaves the path alone.
    #[doc(alias = "strokeRect")]
    #[track_caller]
    pub fn stroke_rect(
        &self,
        x: impl Number,
        y: impl Number,
        width: impl Number,
        height: impl Number,
    ) {
        finite!("stroke_rect"; x, y, width, height);
        let path = self.rect_path(vec2(x, y), vec2(width, height));
        self.with(|it| it.painter().stroke(path?));
    }

    /// Makes a rectangle transparent.
    #[doc(alias = "clearRect")]
    #[track_caller]
    pub fn clear_rect(
        &self,
        x: impl Number,
        y: impl Number,
        width: impl Number,
        height: impl Number,
    ) {
        finite!("clear_rect"; x, y, width, height);
        let path = self.rect_path(vec2(x, y), vec2(width, height));
        self.with(|it| it.painter().erase(Shape::of(path?, FillRule::Winding)));
    }
}
