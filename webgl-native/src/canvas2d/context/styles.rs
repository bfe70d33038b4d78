//! The properties that take a colour, and making gradients and patterns.

use tiny_skia::{IntRect, Pixmap};

use super::paths::is_radius;
use crate::canvas2d::arguments::{Keywords, Number, finite};
use crate::canvas2d::canvas::CanvasRenderingContext2d;
use crate::canvas2d::color;
use crate::canvas2d::mistakes::{explain, ignore, throw};
use crate::canvas2d::source::CanvasImageSource;
use crate::canvas2d::style::{CanvasGradient, CanvasPattern, Geometry, Ink, IntoStyle, Style};

const REPETITIONS: Keywords<[bool; 2]> = Keywords(&[
    ("repeat", [true, true]),
    ("repeat-x", [true, false]),
    ("repeat-y", [false, true]),
    ("no-repeat", [false, false]),
]);

impl CanvasRenderingContext2d {
    /// What shapes and text are filled with; black at first.
    #[doc(alias = "fillStyle")]
    pub fn fill_style(&self) -> Style {
        self.with(|it| it.state.fill.style())
    }

    /// Sets [`fill_style`](Self::fill_style) to a CSS colour, a gradient or a pattern.
    #[doc(alias = "fillStyle")]
    #[track_caller]
    pub fn set_fill_style(&self, style: impl IntoStyle) {
        match Ink::new(style.to_style()) {
            Ok(ink) => self.with(|it| it.state.fill = ink),
            Err(problem) => ignore("set_fill_style", problem),
        }
    }

    /// What lines are drawn with; black at first.
    #[doc(alias = "strokeStyle")]
    pub fn stroke_style(&self) -> Style {
        self.with(|it| it.state.stroke.style())
    }

    /// Sets [`stroke_style`](Self::stroke_style) to a CSS colour, a gradient or a pattern.
    #[doc(alias = "strokeStyle")]
    #[track_caller]
    pub fn set_stroke_style(&self, style: impl IntoStyle) {
        match Ink::new(style.to_style()) {
            Ok(ink) => self.with(|it| it.state.stroke = ink),
            Err(problem) => ignore("set_stroke_style", problem),
        }
    }

    /// The colour of shadows; transparent at first.
    #[doc(alias = "shadowColor")]
    pub fn shadow_color(&self) -> String {
        color::serialize(self.with(|it| it.state.shadow_color))
    }

    /// Sets [`shadow_color`](Self::shadow_color) to a CSS colour.
    #[doc(alias = "shadowColor")]
    #[track_caller]
    pub fn set_shadow_color(&self, color: impl AsRef<str>) {
        match color::parse(color.as_ref()) {
            Ok(color) => self.with(|it| it.state.shadow_color = color),
            Err(problem) => ignore("set_shadow_color", problem),
        }
    }

    /// A gradient from one point to another.
    #[doc(alias = "createLinearGradient")]
    #[track_caller]
    pub fn create_linear_gradient(
        &self,
        x0: impl Number,
        y0: impl Number,
        x1: impl Number,
        y1: impl Number,
    ) -> CanvasGradient {
        finite!("create_linear_gradient"; x0, y0, x1, y1);
        CanvasGradient::new(Geometry::Linear((x0, y0).into(), (x1, y1).into()))
    }

    /// A gradient from one circle to another.
    #[doc(alias = "createRadialGradient")]
    #[track_caller]
    pub fn create_radial_gradient(
        &self,
        x0: impl Number,
        y0: impl Number,
        r0: impl Number,
        x1: impl Number,
        y1: impl Number,
        r1: impl Number,
    ) -> CanvasGradient {
        let call = "create_radial_gradient";
        finite!(call; x0, y0, r0, x1, y1, r1);
        if !is_radius(call, "IndexSizeError", r0.min(r1)) {
            return CanvasGradient::default();
        }
        CanvasGradient::new(Geometry::Radial(
            ((x0, y0).into(), r0),
            ((x1, y1).into(), r1),
        ))
    }

    /// A gradient that goes clockwise round a point, from an angle in radians.
    #[doc(alias = "createConicGradient")]
    #[track_caller]
    pub fn create_conic_gradient(
        &self,
        angle: impl Number,
        x: impl Number,
        y: impl Number,
    ) -> CanvasGradient {
        finite!("create_conic_gradient"; angle, x, y);
        CanvasGradient::new(Geometry::Conic((x, y).into(), angle))
    }

    /// A pattern of `image` as it is now, which is to `"repeat"` (or `""`), `"repeat-x"`,
    /// `"repeat-y"` or `"no-repeat"`.
    #[doc(alias = "createPattern")]
    #[track_caller]
    pub fn create_pattern(
        &self,
        image: &(impl CanvasImageSource + ?Sized),
        repetition: impl AsRef<str>,
    ) -> CanvasPattern {
        let call = "create_pattern";
        let word = Some(repetition.as_ref()).filter(|word| !word.is_empty());
        let repeats = match REPETITIONS.find(word.unwrap_or("repeat")) {
            Ok(repeats) => repeats,
            Err(problem) => {
                throw(call, "SyntaxError", problem);
                return CanvasPattern::default();
            }
        };
        let (width, height) = image.size();
        let tile = IntRect::from_xywh(0, 0, width, height)
            .and_then(|whole| Pixmap::from_vec(image.part(whole)?, whole.size()));
        if tile.is_none() {
            explain(
                call,
                "the pattern paints nothing, as its image has no pixels; has it loaded?",
            );
        }
        CanvasPattern::new(tile, repeats)
    }
}
