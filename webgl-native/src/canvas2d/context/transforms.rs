//! The current transform, and the stack of states.

use tiny_skia::Transform;

use crate::canvas2d::arguments::{Number, finite};
use crate::canvas2d::canvas::CanvasRenderingContext2d;

impl CanvasRenderingContext2d {
    /// Remembers the transform, the clip and every property, but not the path.
    pub fn save(&self) {
        self.with(|it| it.saved.push(it.state.clone()));
    }

    /// Goes back to the latest [`save`](Self::save) that is left, if there is one.
    pub fn restore(&self) {
        self.with(|it| it.saved.pop().map(|state| it.state = state));
    }

    /// Clears the canvas, and forgets the path and all state.
    pub fn reset(&self) {
        self.canvas().set_width(self.canvas().width());
    }

    fn concat(&self, matrix: Transform) {
        self.with(|it| it.state.matrix = it.state.matrix.pre_concat(matrix));
    }

    /// Moves the origin.
    #[track_caller]
    pub fn translate(&self, x: impl Number, y: impl Number) {
        finite!("translate"; x, y);
        self.concat(Transform::from_translate(x, y));
    }

    /// Scales what is drawn next.
    #[track_caller]
    pub fn scale(&self, x: impl Number, y: impl Number) {
        finite!("scale"; x, y);
        self.concat(Transform::from_scale(x, y));
    }

    /// Turns what is drawn next clockwise, by radians.
    #[track_caller]
    pub fn rotate(&self, angle: impl Number) {
        finite!("rotate"; angle);
        // No `f32` is exactly a right angle, and one that is meant as such keeps edges upright.
        let [sin, cos] =
            [angle.sin(), angle.cos()].map(|it| if it.abs() < 1e-6 { 0.0 } else { it });
        self.concat(Transform::from_row(cos, sin, -sin, cos, 0.0, 0.0));
    }

    /// Multiplies the transform by one that takes (x, y) to (a x + c y + e, b x + d y + f).
    #[track_caller]
    pub fn transform(
        &self,
        a: impl Number,
        b: impl Number,
        c: impl Number,
        d: impl Number,
        e: impl Number,
        f: impl Number,
    ) {
        finite!("transform"; a, b, c, d, e, f);
        self.concat(Transform::from_row(a, b, c, d, e, f));
    }

    /// Replaces the transform. The numbers are as for [`transform`](Self::transform).
    #[doc(alias = "setTransform")]
    #[track_caller]
    pub fn set_transform(
        &self,
        a: impl Number,
        b: impl Number,
        c: impl Number,
        d: impl Number,
        e: impl Number,
        f: impl Number,
    ) {
        finite!("set_transform"; a, b, c, d, e, f);
        self.with(|it| it.state.matrix = Transform::from_row(a, b, c, d, e, f));
    }

    /// Makes coordinates the canvas's pixels again.
    #[doc(alias = "resetTransform")]
    pub fn reset_transform(&self) {
        self.with(|it| it.state.matrix = Transform::identity());
    }

    /// The transform's numbers, from a to f.
    #[doc(alias = "getTransform")]
    pub fn get_transform(&self) -> [f32; 6] {
        let Transform {
            sx,
            ky,
            kx,
            sy,
            tx,
            ty,
        } = self.with(|it| it.state.matrix);
        [sx, ky, kx, sy, tx, ty]
    }
}
