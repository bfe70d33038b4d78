//! CSS colours.

use tiny_skia::{Color, ColorU8};

use super::mistakes::quoted;

/// The colour, with 8 bits in each channel, or what is wrong with it.
pub fn parse(css: &str) -> Result<ColorU8, String> {
    let mut word = css.trim().to_ascii_lowercase();
    // CSS closes what is left open at the end.
    if word.contains('(') && !word.contains(')') {
        word.push(')');
    }
    let refuse = |advice| Err(format!("{} is not a CSS colour; {advice}", quoted(css)));
    if word == "currentcolor" {
        return Ok(Color::BLACK.to_color_u8());
    }
    // The parser takes these three forms, and a browser does not.
    if !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return refuse("hexadecimal digits need a # before them");
    }
    if word.contains('(') && (word.contains("nan") || word.contains("inf")) {
        return refuse("one of its numbers is not finite");
    }
    match csscolorparser::parse(&word) {
        Ok(color) if !word.starts_with("hsv") => {
            let [red, green, blue, alpha] = color.clamp().to_rgba8();
            Ok(ColorU8::from_rgba(red, green, blue, alpha))
        }
        _ => refuse("write one like \"red\", \"#f80\" or \"rgba(255, 128, 0, 0.5)\""),
    }
}

pub fn widen(color: ColorU8) -> Color {
    Color::from_rgba8(color.red(), color.green(), color.blue(), color.alpha())
}

/// As a browser gives a colour back.
pub fn serialize(color: ColorU8) -> String {
    let (red, green, blue) = (color.red(), color.green(), color.blue());
    if color.is_opaque() {
        return format!("#{red:02x}{green:02x}{blue:02x}");
    }
    // Two decimals, unless they would name another of the 256 levels.
    let level = f64::from(color.alpha());
    let [short, long] = [100.0, 1000.0].map(|steps| (level / 255.0 * steps).round() / steps);
    let is_exact = (short * 255.0).round() == level;
    let alpha = if is_exact { short } else { long };
    format!("rgba({red}, {green}, {blue}, {alpha})")
}
