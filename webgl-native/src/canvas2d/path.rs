//! The current path. Each point is transformed as it is added.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use tiny_skia::{Path, PathBuilder, Point, Transform};
use webgl_api::glam::{Vec2, vec2};

#[derive(Default)]
pub struct CurrentPath {
    builder: PathBuilder,
    /// Where the last subpath starts and ends, if there is one.
    ends: Option<(Point, Point)>,
}

/// Adds to a path through a transform.
pub struct Pen<'a> {
    path: &'a mut CurrentPath,
    matrix: Transform,
}

pub struct Ellipse {
    pub center: Vec2,
    pub radii: Vec2,
    pub rotation: f32,
}

impl CurrentPath {
    pub fn pen(&mut self, matrix: Transform) -> Pen<'_> {
        Pen { path: self, matrix }
    }

    pub fn finish(&self) -> Option<Path> {
        self.builder.clone().finish()
    }
}

/// The signed angle that an arc turns through.
pub fn sweep(start: f32, end: f32, anticlockwise: bool) -> f32 {
    let sign = if anticlockwise { -1.0 } else { 1.0 };
    let forward = sign * (end - start);
    // As in browsers, going back by whole turns gives a whole turn, and not none.
    let backward = TAU + forward % TAU;
    sign * if forward < 0.0 {
        backward
    } else {
        forward.min(TAU)
    }
}

impl Pen<'_> {
    fn place(&self, at: Vec2) -> Point {
        let mut point = Point::from_xy(at.x, at.y);
        self.matrix.map_point(&mut point);
        point
    }

    /// Starts a subpath at `first` if there is none, and notes that it now ends at `last`.
    fn extend(&mut self, first: Point, last: Point) -> &mut PathBuilder {
        let CurrentPath { builder, ends } = &mut *self.path;
        let (_, end) = ends.get_or_insert_with(|| {
            builder.move_to(first.x, first.y);
            (first, first)
        });
        *end = last;
        builder
    }

    pub fn move_to(&mut self, to: Vec2) {
        let to = self.place(to);
        self.path.ends = None;
        self.extend(to, to);
    }

    pub fn line_to(&mut self, to: Vec2) {
        if self.path.ends.is_none() {
            return self.move_to(to);
        }
        let to = self.place(to);
        self.extend(to, to).line_to(to.x, to.y);
    }

    pub fn quad_to(&mut self, points: [Vec2; 2]) {
        let [via, to] = points.map(|point| self.place(point));
        self.extend(via, to).quad_to(via.x, via.y, to.x, to.y);
    }

    pub fn cubic_to(&mut self, points: [Vec2; 3]) {
        let [a, b, to] = points.map(|point| self.place(point));
        self.extend(a, to).cubic_to(a.x, a.y, b.x, b.y, to.x, to.y);
    }

    pub fn close(&mut self) {
        if let Some((start, _)) = self.path.ends {
            self.extend(start, start).close();
        }
    }

    pub fn rect(&mut self, corner: Vec2, size: Vec2) {
        self.move_to(corner);
        for along in [Vec2::X, Vec2::ONE, Vec2::Y] {
            self.line_to(corner + along * size);
        }
        self.close();
    }

    /// `radii` go round from the first corner. They shrink together until they fit.
    pub fn round_rect(&mut self, corner: Vec2, size: Vec2, radii: [f32; 4]) {
        let room = |side: usize| size.abs()[side % 2] / (radii[side] + radii[(side + 1) % 4]);
        let scale = (0..4).map(room).fold(1.0, f32::min);
        self.move_to(corner + Vec2::X * size.signum() * radii[0] * scale);
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
        for index in [1, 2, 3, 0] {
            let radii = size.signum() * radii[index] * scale;
            let ellipse = Ellipse {
                center: corner + corners[index] * size + (1.0 - 2.0 * corners[index]) * radii,
                radii,
                rotation: 0.0,
            };
            self.arc(&ellipse, PI + index as f32 * FRAC_PI_2, FRAC_PI_2);
        }
        self.close();
        self.move_to(corner);
    }

    /// A line to the arc's start, and then the arc as cubic curves.
    pub fn arc(&mut self, ellipse: &Ellipse, start: f32, sweep: f32) {
        let (start, turn) = (start % TAU, Vec2::from_angle(ellipse.rotation));
        let point = |angle: f32, along: f32| {
            let unit = Vec2::from_angle(angle).rotate(vec2(1.0, along));
            ellipse.center + turn.rotate(unit * ellipse.radii)
        };
        // A line too short to see would still get joins, at angles that are only rounding.
        let first = self.place(point(start, 0.0));
        if (self.path.ends).is_none_or(|(_, end)| end.distance(first) > 1e-3) {
            self.line_to(point(start, 0.0));
        }
        if ellipse.radii == Vec2::ZERO {
            return;
        }
        let count = (sweep.abs() / FRAC_PI_4).ceil();
        let step = sweep / count;
        let reach = 4.0 / 3.0 * (step / 4.0).tan();
        for index in 0..count as u8 {
            let [from, to] = [index, index + 1].map(|n| start + f32::from(n) * step);
            let is_round = sweep.abs() == TAU && f32::from(index + 1) == count;
            let to = if is_round { start } else { to };
            self.cubic_to([point(from, reach), point(to, -reach), point(to, 0.0)]);
        }
    }

    /// Rounds the corner between the lines to `corner` and on to `next`.
    pub fn arc_to(&mut self, corner: Vec2, next: Vec2, radius: f32) {
        let (Some((_, mut last)), Some(inverse)) = (self.path.ends, self.matrix.invert()) else {
            return self.line_to(corner);
        };
        inverse.map_point(&mut last);
        let [back, on] = [vec2(last.x, last.y), next].map(|it| (it - corner).normalize_or_zero());
        let sine = back.perp_dot(on);
        if radius == 0.0 || sine.abs() < 1.0 / 4096.0 {
            return self.line_to(corner);
        }
        let ellipse = Ellipse {
            center: corner + (back + on) * radius / sine.abs(),
            radii: Vec2::splat(radius),
            rotation: 0.0,
        };
        let start = (-sine.signum() * back.perp()).to_angle();
        self.arc(&ellipse, start, (-sine).atan2(-back.dot(on)));
    }
}
