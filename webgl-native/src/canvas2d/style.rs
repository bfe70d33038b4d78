//! Colours, gradients and patterns, as `fillStyle` and `strokeStyle` hold them.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::Rc;

use tiny_skia::{
    Color, ColorU8, FilterQuality, GradientStop, LinearGradient, PathBuilder, Pattern, Pixmap,
    Point, RadialGradient, Rect, Shader, SpreadMode, SweepGradient, Transform,
};

use super::arguments::{Number, finite};
use super::color;
use super::mistakes::throw;
use super::shape::Brush;

/// A fill or stroke style, as a context gives it back.
#[derive(Clone, Debug, PartialEq)]
pub enum Style {
    /// A CSS colour.
    Color(String),
    /// A gradient.
    Gradient(CanvasGradient),
    /// A pattern.
    Pattern(CanvasPattern),
}

/// A CSS colour string, a gradient, a pattern or a [`Style`], borrowed or not.
#[diagnostic::on_unimplemented(
    message = "a style is a CSS colour such as \"#f80\", a gradient or a pattern, not `{Self}`"
)]
pub trait IntoStyle {
    /// The style. A colour is checked when it is set.
    fn to_style(&self) -> Style;
}

macro_rules! styles {
    ($value:ident; $($type:ty => $style:expr,)*) => {$(
        impl IntoStyle for $type {
            fn to_style(&self) -> Style {
                let $value = self.to_owned();
                $style
            }
        }
    )*};
}

styles! { value;
    str => Style::Color(value),
    String => Style::Color(value),
    CanvasGradient => Style::Gradient(value),
    CanvasPattern => Style::Pattern(value),
    Style => value,
}

impl<T: IntoStyle + ?Sized> IntoStyle for &T {
    fn to_style(&self) -> Style {
        (**self).to_style()
    }
}

/// A style whose colour has been parsed.
#[derive(Clone)]
pub(super) enum Ink {
    Color(ColorU8),
    Gradient(CanvasGradient),
    Pattern(CanvasPattern),
}

impl Ink {
    pub fn new(style: Style) -> Result<Self, String> {
        Ok(match style {
            Style::Color(css) => Self::Color(color::parse(&css)?),
            Style::Gradient(gradient) => Self::Gradient(gradient),
            Style::Pattern(pattern) => Self::Pattern(pattern),
        })
    }

    pub fn style(&self) -> Style {
        match self {
            Self::Color(color) => Style::Color(color::serialize(*color)),
            Self::Gradient(gradient) => gradient.to_style(),
            Self::Pattern(pattern) => pattern.to_style(),
        }
    }

    pub fn brush(&self, matrix: Transform, is_smooth: bool) -> Brush<'_> {
        let brush = match self {
            Self::Color(color) => Some(Shader::SolidColor(color::widen(*color)).into()),
            Self::Gradient(gradient) => gradient.shader(matrix).map(Brush::from),
            Self::Pattern(pattern) => pattern.brush(matrix, is_smooth),
        };
        brush.unwrap_or(Shader::SolidColor(Color::TRANSPARENT).into())
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Geometry {
    Linear(Point, Point),
    Radial((Point, f32), (Point, f32)),
    Conic(Point, f32),
}

/// Colours that change along a line, between two circles or round a point.
///
/// Clones are the same gradient. The default paints nothing.
#[derive(Clone, Debug, Default)]
pub struct CanvasGradient {
    geometry: Option<Geometry>,
    stops: Rc<RefCell<Vec<(f32, ColorU8)>>>,
}

impl CanvasGradient {
    pub(super) fn new(geometry: Geometry) -> Self {
        let (geometry, stops) = (Some(geometry), Rc::default());
        Self { geometry, stops }
    }

    /// Gives the gradient a CSS colour at `offset`, from 0 to 1, even if it is already in use.
    #[doc(alias = "addColorStop")]
    #[track_caller]
    pub fn add_color_stop(&self, offset: impl Number, color: impl AsRef<str>) {
        let (call, offset) = ("add_color_stop", offset.narrow());
        if !(0.0..=1.0).contains(&offset) {
            let problem = format_args!("the offset {offset} is not from 0 to 1");
            return throw(call, "IndexSizeError", problem);
        }
        match color::parse(color.as_ref()) {
            Ok(color) => {
                let mut stops = self.stops.borrow_mut();
                let index = stops.partition_point(|stop| stop.0 <= offset);
                stops.insert(index, (offset, color));
            }
            Err(problem) => throw(call, "SyntaxError", problem),
        }
    }

    fn shader(&self, matrix: Transform) -> Option<Shader<'static>> {
        let stop = |&(offset, color): &_| GradientStop::new(offset, color::widen(color));
        let (stops, pad) = (
            self.stops.borrow().iter().map(stop).collect(),
            SpreadMode::Pad,
        );
        match self.geometry? {
            Geometry::Linear(start, end) if start != end => {
                LinearGradient::new(start, end, stops, pad, matrix)
            }
            Geometry::Radial(start, end) if start != end => {
                RadialGradient::new(start.0, start.1, end.0, end.1, stops, pad, matrix)
            }
            Geometry::Conic(center, angle) => {
                let turn = Transform::from_rotate_at(angle.to_degrees(), center.x, center.y);
                SweepGradient::new(center, 0.0, 360.0, stops, pad, matrix.pre_concat(turn))
            }
            _ => None,
        }
    }
}

impl PartialEq for CanvasGradient {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.stops, &other.stops)
    }
}

/// A copy of a picture, to fill shapes with.
///
/// Clones are the same pattern. The default paints nothing.
#[derive(Clone, Default)]
pub struct CanvasPattern(Rc<Tile>);

#[derive(Default)]
struct Tile {
    image: Option<Pixmap>,
    repeats: [bool; 2],
    matrix: Cell<Transform>,
}

impl CanvasPattern {
    pub(super) fn new(image: Option<Pixmap>, repeats: [bool; 2]) -> Self {
        let matrix = Cell::default();
        Self(Rc::new(Tile {
            image,
            repeats,
            matrix,
        }))
    }

    /// Places the picture by a matrix, in the order of the context's `set_transform`.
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
        self.0.matrix.set(Transform::from_row(a, b, c, d, e, f));
    }

    fn brush(&self, matrix: Transform, is_smooth: bool) -> Option<Brush<'_>> {
        const FAR: f32 = 1e6;
        let (image, place) = (
            self.0.image.as_ref()?,
            matrix.pre_concat(self.0.matrix.get()),
        );
        place.invert()?;
        let span = |repeats, side: u32| {
            if repeats {
                (-FAR, FAR)
            } else {
                (0.0, side as f32)
            }
        };
        let (left, right) = span(self.0.repeats[0], image.width());
        let (top, bottom) = span(self.0.repeats[1], image.height());
        let extent = PathBuilder::from_rect(Rect::from_ltrb(left, top, right, bottom)?);
        let spread = match self.0.repeats {
            [false, false] => SpreadMode::Pad,
            _ => SpreadMode::Repeat,
        };
        Some(Brush {
            shader: image_shader(image, spread, place, is_smooth),
            extent: Some(extent.transform(place)?).filter(|_| self.0.repeats != [true; 2]),
        })
    }
}

impl PartialEq for CanvasPattern {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for CanvasPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("CanvasPattern")
    }
}

pub(super) fn image_shader(
    image: &Pixmap,
    spread: SpreadMode,
    mut place: Transform,
    is_smooth: bool,
) -> Shader<'_> {
    // tiny-skia does not filter an image that is only moved, even by part of a pixel.
    if is_smooth && place.is_translate() && (place.tx.fract(), place.ty.fract()) != (0.0, 0.0) {
        place.sx += 2.0 * f32::EPSILON;
    }
    let quality = match is_smooth {
        true => FilterQuality::Bilinear,
        false => FilterQuality::Nearest,
    };
    Pattern::new(image.as_ref(), spread, quality, 1.0, place)
}
