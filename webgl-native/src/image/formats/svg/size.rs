//! The size of an SVG that does not state both sides.

use std::cmp::Reverse;

use resvg::usvg::roxmltree::Document;

/// What a browser gives a picture that has no size.
const DEFAULT: [f32; 2] = [300.0, 150.0];

/// The source with a width and a height as an `<img>` would have them, where it lacks one.
///
/// A side is left out if it follows from the other and the `viewBox`.
pub(super) fn with_size(document: &Document) -> String {
    let (root, mut source) = (document.root_element(), document.input_text().to_owned());
    let sides = ["width", "height"].map(|name| root.attribute_node(name));
    let is_stated = sides.map(|side| side.is_some_and(|it| is_absolute(it.value())));
    let added = match (is_stated, root.attribute("viewBox").and_then(ratio)) {
        ([false, false], Some(ratio)) => [Some(DEFAULT[0].min(DEFAULT[1] * ratio)), None],
        (_, Some(_)) => [None, None],
        (_, None) => [0, 1].map(|n| (!is_stated[n]).then_some(DEFAULT[n])),
    };

    let mut relative: Vec<_> = sides
        .iter()
        .flatten()
        .filter(|it| !is_absolute(it.value()))
        .collect();
    relative.sort_by_key(|side| Reverse(side.range().start));
    for side in relative {
        source.replace_range(side.range(), "");
    }
    let tag = root.range().start;
    let after_name = source[tag..].find(|c: char| c.is_whitespace() || "/>".contains(c));
    for (name, side) in ["width", "height"].into_iter().zip(added) {
        if let (Some(side), Some(at)) = (side, after_name) {
            source.insert_str(tag + at, &format!(" {name}='{side}'"));
        }
    }
    source
}

fn is_absolute(length: &str) -> bool {
    length.contains(|c: char| c.is_ascii_digit()) && !length.contains('%')
}

fn ratio(view_box: &str) -> Option<f32> {
    let numbers = view_box
        .split([',', ' ', '\t', '\n'])
        .filter(|it| !it.is_empty());
    match numbers
        .map(|it| it.parse().ok())
        .collect::<Option<Vec<f32>>>()?[..]
    {
        [_, _, width, height] if width > 0.0 && height > 0.0 => Some(width / height),
        _ => None,
    }
}
