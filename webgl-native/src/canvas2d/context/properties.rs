//! The properties that are a number or a word. A bad value leaves the old one.

use tiny_skia::{BlendMode, LineCap, LineJoin};

use crate::canvas2d::arguments::{Keywords, Number, NumberList, finite};
use crate::canvas2d::canvas::CanvasRenderingContext2d;
use crate::canvas2d::mistakes::ignore;
use crate::canvas2d::text::{Align, Baseline};

macro_rules! numbers {
    ($(#[doc = $doc:literal] $alias:literal $get:ident $set:ident: $($field:ident).+ $([$index:literal])?
        $(, $is_allowed:expr, $allowed:literal)?;)*) => {
        impl CanvasRenderingContext2d {$(
            #[doc = $doc]
            #[doc(alias = $alias)]
            pub fn $get(&self) -> f32 {
                self.with(|it| it.state.$($field).+ $([$index])?)
            }

            #[doc = concat!("Sets [`", stringify!($get), "`](Self::", stringify!($get), ").")]
            $(#[doc = concat!("It must be ", $allowed, ".")])?
            #[doc(alias = $alias)]
            #[track_caller]
            pub fn $set(&self, value: impl Number) {
                finite!(stringify!($set); value);
                $(if !$is_allowed(value) {
                    return ignore(stringify!($set), format_args!("{value} is not {}", $allowed));
                })?
                self.with(|it| it.state.$($field).+ $([$index])? = value);
            }
        )*}
    };
}

numbers! {
    /// The opacity of all that is drawn; 1 at first.
    "globalAlpha" global_alpha set_global_alpha: alpha, |it| (0.0..=1.0).contains(&it), "from 0 to 1";
    /// The width of lines; 1 at first.
    "lineWidth" line_width set_line_width: line.width, |it| it > 0.0, "above 0";
    /// The longest mitre, in line widths; 10 at first.
    "miterLimit" miter_limit set_miter_limit: line.miter_limit, |it| it > 0.0, "above 0";
    /// How far into its dashes a line starts.
    "lineDashOffset" line_dash_offset set_line_dash_offset: dash_offset;
    /// How blurred shadows are, in the canvas's pixels. Above 256 it counts as 256.
    "shadowBlur" shadow_blur set_shadow_blur: shadow_blur, |it| it >= 0.0, "0 or more";
    /// How far to the right shadows fall, in the canvas's pixels.
    "shadowOffsetX" shadow_offset_x set_shadow_offset_x: shadow_offset[0];
    /// How far down shadows fall, in the canvas's pixels.
    "shadowOffsetY" shadow_offset_y set_shadow_offset_y: shadow_offset[1];
}

macro_rules! words {
    ($(#[doc = $doc:literal] $alias:literal $get:ident $set:ident: $($field:ident).+, $type:ident {
        $($word:literal $value:ident)*
    })*) => {
        impl CanvasRenderingContext2d {$(
            #[doc = $doc]
            #[doc(alias = $alias)]
            pub fn $get(&self) -> &'static str {
                let words = Keywords(&[$(($word, $type::$value)),*]);
                words.word(self.with(|it| it.state.$($field).+))
            }

            #[doc = concat!("Sets [`", stringify!($get), "`](Self::", stringify!($get), ") to one of")]
            #[doc = concat!($(" `", $word, "`",)* ".")]
            #[doc(alias = $alias)]
            #[track_caller]
            pub fn $set(&self, word: impl AsRef<str>) {
                let words = Keywords(&[$(($word, $type::$value)),*]);
                if let Some(value) = words.find_or_ignore(stringify!($set), word.as_ref()) {
                    self.with(|it| it.state.$($field).+ = value);
                }
            }
        )*}
    };
}

words! {
    /// The shape of a line's ends; `butt` at first.
    "lineCap" line_cap set_line_cap: line.line_cap, LineCap { "butt" Butt "round" Round "square" Square }
    /// The shape of a line's corners; `miter` at first.
    "lineJoin" line_join set_line_join: line.line_join, LineJoin { "miter" Miter "round" Round "bevel" Bevel }
    /// Which part of a text is at its x; `start` at first.
    "textAlign" text_align set_text_align: text.align, Align {
        "start" Start "end" End "left" Left "right" Right "center" Center
    }
    /// Which line of a text is at its y; `alphabetic` at first.
    "textBaseline" text_baseline set_text_baseline: text.baseline, Baseline {
        "alphabetic" Alphabetic "top" Top "hanging" Hanging "middle" Middle
        "ideographic" Ideographic "bottom" Bottom
    }
    /// How drawing combines with what is there; `source-over` at first.
    "globalCompositeOperation" global_composite_operation set_global_composite_operation: blend_mode, BlendMode {
        "source-over" SourceOver "source-in" SourceIn "source-out" SourceOut "source-atop" SourceAtop
        "destination-over" DestinationOver "destination-in" DestinationIn
        "destination-out" DestinationOut "destination-atop" DestinationAtop
        "lighter" Plus "copy" Source "xor" Xor
        "multiply" Multiply "screen" Screen "overlay" Overlay "darken" Darken "lighten" Lighten
        "color-dodge" ColorDodge "color-burn" ColorBurn "hard-light" HardLight "soft-light" SoftLight
        "difference" Difference "exclusion" Exclusion
        "hue" Hue "saturation" Saturation "color" Color "luminosity" Luminosity
    }
}

impl CanvasRenderingContext2d {
    /// Whether images and patterns are filtered; true at first.
    #[doc(alias = "imageSmoothingEnabled")]
    pub fn image_smoothing_enabled(&self) -> bool {
        self.with(|it| it.state.is_smooth)
    }

    /// Sets [`image_smoothing_enabled`](Self::image_smoothing_enabled).
    #[doc(alias = "imageSmoothingEnabled")]
    pub fn set_image_smoothing_enabled(&self, is_enabled: bool) {
        self.with(|it| it.state.is_smooth = is_enabled);
    }

    /// The lengths of dashes and gaps, in turn.
    #[doc(alias = "getLineDash")]
    pub fn get_line_dash(&self) -> Vec<f32> {
        self.with(|it| it.state.dash.clone())
    }

    /// Sets the lengths of dashes and gaps. An odd number is repeated, and `&[]` is a solid line.
    #[doc(alias = "setLineDash")]
    #[track_caller]
    pub fn set_line_dash(&self, lengths: impl NumberList) {
        let lengths = lengths.to_floats();
        if let Some(bad) = lengths
            .iter()
            .find(|it| !(0.0..f32::INFINITY).contains(*it))
        {
            return ignore("set_line_dash", format_args!("{bad} is not a length"));
        }
        self.with(|it| it.state.dash = lengths.repeat(1 + lengths.len() % 2));
    }
}
