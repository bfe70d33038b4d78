//! What an SVG may and may not do.

use std::fmt::Write;

use webgl_native::prelude::*;

use crate::fixture;

const SMALL: &str = "width='20' height='20'";

fn source(attributes: &str, body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' {attributes}>{body}</svg>")
}

fn svg(attributes: &str, body: &str) -> Result<Image> {
    Image::from_bytes(source(attributes, body).as_bytes())
}

#[track_caller]
fn assert_refused(image: Result<Image>, cause: &str) {
    let error = image.unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
}

fn embedded(source: &str) -> String {
    let mut url = "data:image/svg+xml,".to_owned();
    source
        .bytes()
        .for_each(|byte| write!(url, "%{byte:02X}").unwrap());
    format!("<image width='20' height='20' href='{url}'/>")
}

fn is_blank(image: &Image) -> bool {
    image.data().iter().all(|&byte| byte == 0)
}

#[test]
fn one_without_a_size_gets_that_of_chromiums_img_and_fills_it() -> Result {
    for (attributes, size) in [
        ("", (300, 150)),
        ("width='20'", (20, 150)),
        ("viewBox='0 0 10 10'", (150, 150)),
        ("viewBox='0,0,30,10'", (300, 100)),
        ("height='100%' viewBox='0 0 10 10' width='100%'", (150, 150)),
    ] {
        let image = svg(attributes, "<rect width='100%' height='100%' fill='lime'/>")?;
        assert_eq!((image.width(), image.height()), size, "{attributes}");
        assert!(
            image.data().chunks(4).all(|it| it == [0, 255, 0, 255]),
            "{attributes}"
        );
    }
    Ok(())
}

#[test]
fn it_reads_no_other_file() -> Result {
    for name in ["files/rgba.png", "unusual/files/sized.svg"] {
        let path = fixture(name).display().to_string();
        for body in [
            format!("<image width='20' height='20' href='{path}'/>"),
            format!("<image width='20' height='20' href='file://{path}'/>"),
            format!(
                "<filter id='f'><feImage href='{path}'/></filter><rect width='20' height='20' filter='url(#f)'/>"
            ),
        ] {
            assert!(is_blank(&svg(SMALL, &body)?), "{body}");
            assert!(
                is_blank(&svg(SMALL, &embedded(&source(SMALL, &body)))?),
                "{body}"
            );
        }
    }
    let square = source(SMALL, "<rect width='9' height='9'/>");
    assert!(!is_blank(&svg(SMALL, &embedded(&square))?));
    Ok(())
}

#[test]
fn text_is_never_silently_left_out() {
    let image = svg(SMALL, "<text y='16' font-family='No Such Font'>W</text>");
    match image {
        _ if !cfg!(feature = "svg-text") => assert_refused(image, "the `svg-text` feature"),
        Ok(image) => assert!(!is_blank(&image)),
        Err(_) => assert_refused(image, "no font is installed"),
    }
}

#[test]
fn mistakes_are_named() {
    assert_refused(svg(SMALL, "<g>"), "its XML is broken");
    assert_refused(Image::from_bytes(b"<svg width='1' height='1'/>"), "xmlns");
}

#[test]
fn huge_ones_are_refused() {
    let wide = "width='1e6' height='1'";
    assert_refused(svg(wide, ""), "the limit is 16384");
    assert_refused(
        svg(SMALL, &embedded(&source(wide, ""))),
        "the limit is 16384",
    );
    assert_refused(svg(SMALL, &"<g/>".repeat(200_000)), "200000 tags");
    let pattern = "<pattern id='p' width='1e5' height='1e5' patternUnits='userSpaceOnUse'>\
        <rect width='1' height='1'/></pattern><rect width='9' height='9' fill='url(#p)'/>";
    assert_refused(svg(SMALL, pattern), "too complex");
    let layers =
        "<g opacity='.5'>".repeat(9) + "<rect width='100%' height='100%'/>" + &"</g>".repeat(9);
    assert_refused(svg("width='16384' height='16384'", &layers), "too complex");
}

#[test]
fn deep_ones_do_not_overflow_the_stack() {
    assert_refused(svg(SMALL, &"<g>".repeat(100_000)), "its XML is broken");
    let masks = (0..3000).map(|n| {
        format!(
            "<mask id='m{n}' mask='url(#m{})'><rect width='9' height='9'/></mask>",
            n + 1
        )
    });
    let body = masks.collect::<String>() + "<rect width='9' height='9' mask='url(#m0)'/>";
    assert_refused(svg(SMALL, &body), "too complex");
}

#[test]
fn entities_cannot_multiply() {
    let long = format!("<!ENTITY a '{}'>", "x".repeat(10_000));
    for entities in [
        "<!ENTITY b 'x'><!ENTITY a '&b;&b;'>",
        "<!ENTITY a '<g/>'>",
        &long,
    ] {
        let file = format!("<!DOCTYPE svg [{entities}]>") + &source(SMALL, &"&a;".repeat(10_000));
        assert_refused(Image::from_bytes(file.as_bytes()), "XML entity");
    }
}
