//! The binding of the 2D context. It converts as WebIDL says; every rule is the library's.

use std::any::Any;
use std::rc::Rc;

use rquickjs::{Function, Object, Result, Value};
use webgl_native::canvas2d::{
    CanvasGradient, CanvasPattern, CanvasRenderingContext2d, ImageData, Style, TextMetrics,
    take_exception,
};

use super::pictures::Picture;
use crate::engine::buffers::{Source, Typed};
use crate::engine::call::{self, Argument, Call, Native, Reply, natives};
use crate::engine::environment::hook;
use crate::engine::{memory, opaque};

const CONTEXT: &str = "CanvasRenderingContext2D";

pub const NATIVES: &[Native] = natives! { call;
    defineContext2d(define_attribute: Function) => {
        let context = prototype(call, CONTEXT)?;
        call::define(&context, METHODS)?;
        call::define(&context, OVERLOADS)?;
        call::define(&prototype(call, "CanvasGradient")?, GRADIENT_METHODS)?;
        call::define(&prototype(call, "CanvasPattern")?, PATTERN_METHODS)?;
        for [get, set] in ATTRIBUTES {
            let functions = (get.to_function(call.ctx())?, set.to_function(call.ctx())?);
            define_attribute.call::<_, ()>((context.clone(), get.name, functions.0, functions.1))?;
        }
    };
    createContext2d(surface: Rc<Picture>) => match &*surface {
        Picture::Surface(canvas) => wrap(call, canvas.get_context(), CONTEXT)?,
        _ => return Err(call.wrong_type("a 2D canvas")),
    };
    resizeSurface(context: Rc<CanvasRenderingContext2d>, width: u32, height: u32) => {
        context.canvas().set_size(width, height);
        memory::charge_pixels(call.ctx(), width, height, 4)
    };
};

fn this(call: &Call) -> Result<Rc<CanvasRenderingContext2d>> {
    call.this()
}

/// Makes a table of methods of `$type`, from entries such as `jsName => rust_name(ArgumentType);`.
macro_rules! forward {
    ($receiver:ty; $($name:ident => $method:ident($($type:ty),*);)*) => {
        &[$(Native {
            name: stringify!($name),
            length: <[&str]>::len(&[$(stringify!($type)),*]),
            run: |call| call.reply(Checked(call.this::<$receiver>()?.$method($(call.next::<$type>()?),*))),
        }),*]
    };
}

const METHODS: &[Native] = forward! { CanvasRenderingContext2d;
    save => save();
    restore => restore();
    reset => reset();
    translate => translate(f32, f32);
    scale => scale(f32, f32);
    rotate => rotate(f32);
    transform => transform(f32, f32, f32, f32, f32, f32);
    _setTransform => set_transform(f32, f32, f32, f32, f32, f32);
    resetTransform => reset_transform();
    beginPath => begin_path();
    closePath => close_path();
    moveTo => move_to(f32, f32);
    lineTo => line_to(f32, f32);
    quadraticCurveTo => quadratic_curve_to(f32, f32, f32, f32);
    bezierCurveTo => bezier_curve_to(f32, f32, f32, f32, f32, f32);
    arcTo => arc_to(f32, f32, f32, f32, f32);
    rect => rect(f32, f32, f32, f32);
    stroke => stroke();
    fillRect => fill_rect(f32, f32, f32, f32);
    strokeRect => stroke_rect(f32, f32, f32, f32);
    clearRect => clear_rect(f32, f32, f32, f32);
    getLineDash => get_line_dash();
    createLinearGradient => create_linear_gradient(f32, f32, f32, f32);
    createRadialGradient => create_radial_gradient(f32, f32, f32, f32, f32, f32);
    createConicGradient => create_conic_gradient(f32, f32, f32);
    measureText => measure_text(String);
    _getImageData => get_image_data(i32, i32, i32, i32);
};

const GRADIENT_METHODS: &[Native] = forward! { CanvasGradient;
    addColorStop => add_color_stop(f32, String);
};

const PATTERN_METHODS: &[Native] = forward! { CanvasPattern;
    _setTransform => set_transform(f32, f32, f32, f32, f32, f32);
};

#[allow(clippy::unit_arg)]
const OVERLOADS: &[Native] = natives! { call;
    _getTransform() => this(call)?.get_transform().to_vec();
    setLineDash(lengths: Vec<f32>) => this(call)?.set_line_dash(&lengths);
    _roundRect(x: f32, y: f32, width: f32, height: f32, radii: Vec<f32>) =>
        Checked(this(call)?.round_rect_with_radii(x, y, width, height, &radii));
    arc(x: f32, y: f32, radius: f32, start: f32, end: f32) =>
        Checked(this(call)?.arc_with_anticlockwise(x, y, radius, start, end, call.next()?));
    ellipse(x: f32, y: f32, rx: f32, ry: f32, turn: f32, start: f32, end: f32) =>
        Checked(this(call)?.ellipse_with_anticlockwise(x, y, rx, ry, turn, start, end, call.next()?));
    fill() => Checked(this(call)?.fill_with_rule(rule(call)?));
    clip() => Checked(this(call)?.clip_with_rule(rule(call)?));
    isPointInPath(x: f32, y: f32) => Checked(this(call)?.is_point_in_path_with_rule(x, y, rule(call)?));
    fillText(text: String, x: f32, y: f32) =>
        this(call)?.fill_text_with_max_width(text, x, y, max_width(call)?);
    strokeText(text: String, x: f32, y: f32) =>
        this(call)?.stroke_text_with_max_width(text, x, y, max_width(call)?);
    _createPattern(picture: Rc<Picture>, repetition: String) => {
        memory::charge_pixels(call.ctx(), picture.size().0, picture.size().1, 4);
        Checked(this(call)?.create_pattern(picture.source(), repetition))
    };
    _drawImage(picture: Rc<Picture>) => {
        let (context, image) = (this(call)?, picture.source());
        match numbers(call)?[..] {
            [x, y] => context.draw_image(image, x, y),
            [x, y, width, height] => context.draw_image_with_size(image, x, y, width, height),
            [sx, sy, sw, sh, x, y, width, height, ..] =>
                context.draw_image_with_source_rect(image, sx, sy, sw, sh, x, y, width, height),
            _ => return Err(call.type_error("takes 3, 5 or 9 arguments")),
        }
    };
    _putImageData(bytes: Source, width: u32, x: i32, y: i32) => {
        let image = ImageData::with_data(bytes.with_bytes(|it| it.to_vec()), width);
        Checked(match numbers(call)?[..] {
            [] => this(call)?.put_image_data(&image, x, y),
            [left, top, width, height, ..] =>
                this(call)?.put_image_data_with_dirty_rect(&image, x, y, left, top, width, height),
            _ => return Err(call.type_error("takes 3 or 7 arguments")),
        })
    };
};

/// Makes getters and setters from entries such as `jsName: Type => get, set;`.
macro_rules! attributes {
    ($($name:ident: $type:ty => $get:ident, $set:ident;)*) => {
        &[$([
            Native { name: stringify!($name), length: 0, run: |call| call.reply(this(call)?.$get()) },
            Native { name: stringify!($name), length: 1, run: |call| call.reply(this(call)?.$set(call.next::<$type>()?)) },
        ]),*]
    };
}

const ATTRIBUTES: &[[Native; 2]] = attributes! {
    fillStyle: Style => fill_style, set_fill_style;
    strokeStyle: Style => stroke_style, set_stroke_style;
    globalAlpha: f32 => global_alpha, set_global_alpha;
    globalCompositeOperation: String => global_composite_operation, set_global_composite_operation;
    imageSmoothingEnabled: bool => image_smoothing_enabled, set_image_smoothing_enabled;
    lineWidth: f32 => line_width, set_line_width;
    lineCap: String => line_cap, set_line_cap;
    lineJoin: String => line_join, set_line_join;
    miterLimit: f32 => miter_limit, set_miter_limit;
    lineDashOffset: f32 => line_dash_offset, set_line_dash_offset;
    shadowColor: String => shadow_color, set_shadow_color;
    shadowBlur: f32 => shadow_blur, set_shadow_blur;
    shadowOffsetX: f32 => shadow_offset_x, set_shadow_offset_x;
    shadowOffsetY: f32 => shadow_offset_y, set_shadow_offset_y;
    font: String => font, set_font;
    textAlign: String => text_align, set_text_align;
    textBaseline: String => text_baseline, set_text_baseline;
};

fn rule(call: &Call) -> Result<String> {
    Ok((call.next::<Option<String>>()?).unwrap_or_else(|| "nonzero".into()))
}

fn max_width(call: &Call) -> Result<f32> {
    Ok(call.next::<Option<f32>>()?.unwrap_or(f32::MAX))
}

fn numbers(call: &Call) -> Result<Vec<f32>> {
    (0..call.remaining()).map(|_| call.next()).collect()
}

fn prototype<'js>(call: &Call<'_, 'js>, interface: &str) -> Result<Object<'js>> {
    hook::<Object>(call.ctx(), "prototypes2d")?.get(interface)
}

fn wrap<'js>(call: &Call<'_, 'js>, value: impl Any, interface: &str) -> Result<Value<'js>> {
    Ok(opaque::wrap(Rc::new(value), prototype(call, interface)?)?.into_value())
}

/// The result of a call that may have left an exception to throw.
struct Checked<T>(T);

impl<'js, T: Reply<'js>> Reply<'js> for Checked<T> {
    fn into_reply(self, call: &Call<'_, 'js>) -> Result<Value<'js>> {
        let Some(exception) = take_exception() else {
            return call.reply(self.0);
        };
        let make: Function = hook(call.ctx(), "makeException")?;
        Err(call
            .ctx()
            .throw(make.call((exception.name, exception.message))?))
    }
}

/// Where a context holds the gradients and patterns that it was last given, to give them back.
const RECENT_STYLES: [opaque::Slot; 2] = [[0, 0], [0, 1]];

fn style_in(value: &Value) -> Option<Style> {
    let gradient = opaque::unwrap::<CanvasGradient>(value).map(|it| Style::Gradient((*it).clone()));
    gradient
        .or_else(|| opaque::unwrap::<CanvasPattern>(value).map(|it| Style::Pattern((*it).clone())))
}

impl<'js> Argument<'js> for Style {
    fn convert(value: Value<'js>, call: &Call<'_, 'js>) -> Result<Self> {
        let Some(style) = style_in(&value) else {
            return String::convert(value, call).map(Self::Color);
        };
        let (context, [latest, previous]) = (call.params.this(), RECENT_STYLES);
        opaque::hold(&context, previous, opaque::held(&context, latest));
        opaque::hold(&context, latest, Some(value));
        Ok(style)
    }
}

impl<'js> Reply<'js> for Style {
    fn into_reply(self, call: &Call<'_, 'js>) -> Result<Value<'js>> {
        let recent = RECENT_STYLES.map(|slot| opaque::held(&call.params.this(), slot));
        let same = recent
            .into_iter()
            .flatten()
            .find(|it| style_in(it).as_ref() == Some(&self));
        match (same, self) {
            (Some(same), _) => Ok(same),
            (_, Self::Color(css)) => call.reply(css),
            (_, Self::Gradient(gradient)) => call.reply(gradient),
            (_, Self::Pattern(pattern)) => call.reply(pattern),
        }
    }
}

impl<'js> Reply<'js> for CanvasGradient {
    fn into_reply(self, call: &Call<'_, 'js>) -> Result<Value<'js>> {
        wrap(call, self, "CanvasGradient")
    }
}

impl<'js> Reply<'js> for CanvasPattern {
    fn into_reply(self, call: &Call<'_, 'js>) -> Result<Value<'js>> {
        wrap(call, self, "CanvasPattern")
    }
}

impl<'js> Reply<'js> for ImageData {
    fn into_reply(self, call: &Call<'_, 'js>) -> Result<Value<'js>> {
        call.reply(Typed(self.data.into_vec()))
    }
}

impl<'js> Reply<'js> for TextMetrics {
    fn into_reply(self, call: &Call<'_, 'js>) -> Result<Value<'js>> {
        let metrics = Object::new(call.ctx().clone())?;
        for (name, value) in [
            ("width", self.width),
            ("actualBoundingBoxLeft", self.actual_bounding_box_left),
            ("actualBoundingBoxRight", self.actual_bounding_box_right),
            ("actualBoundingBoxAscent", self.actual_bounding_box_ascent),
            ("actualBoundingBoxDescent", self.actual_bounding_box_descent),
            ("fontBoundingBoxAscent", self.font_bounding_box_ascent),
            ("fontBoundingBoxDescent", self.font_bounding_box_descent),
        ] {
            metrics.set(name, value)?;
        }
        Ok(metrics.into_value())
    }
}
