//! From an SVG's source to its pixels.

use std::io::Cursor;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use image::{ImageFormat, RgbaImage};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::roxmltree::{Document, ParsingOptions};
use resvg::usvg::{ImageHrefResolver, ImageKind, Options, Resolvers, Tree};

use super::{limits, size};
use crate::image::error::{DecodeError, MAX_PIXELS, check_size};
use crate::image::formats::common::Decoded;

const NAMESPACE: &str = "http://www.w3.org/2000/svg";

/// Decodes a picture that an SVG holds as a `data:` URL.
type DecodeEmbedded<'a> = &'a (dyn Fn(&[u8]) -> Result<RgbaImage, DecodeError> + Sync);

pub(in crate::image) fn read(bytes: &[u8], decode: DecodeEmbedded) -> Result<Decoded, DecodeError> {
    let parser = Parser {
        decode,
        embedded_pixels: AtomicUsize::new(0),
        refusal: OnceLock::new(),
    };
    let tree = parser.parse(bytes)?;
    if let Some(refusal) = parser.refusal.into_inner() {
        return Err(refusal);
    }
    limits::with_stack(0, move || {
        let [width, height] = pixel_size(&tree);
        let mut pixmap = Pixmap::new(width, height).ok_or(DecodeError::Empty)?;
        resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());
        let image = RgbaImage::from_raw(width, height, pixmap.take_demultiplied());
        image.map(Decoded::plain).ok_or(DecodeError::Empty)
    })
}

fn pixel_size(tree: &Tree) -> [u32; 2] {
    [tree.size().width(), tree.size().height()].map(|side| side.round() as u32)
}

struct Parser<'a> {
    decode: DecodeEmbedded<'a>,
    embedded_pixels: AtomicUsize,
    /// Why a picture within cannot be drawn, though a browser might draw it.
    refusal: OnceLock<DecodeError>,
}

impl Parser<'_> {
    fn parse(&self, bytes: &[u8]) -> Result<Tree, DecodeError> {
        let (source, ..) = encoding_rs::UTF_8.decode(bytes);
        limits::with_stack(limits::count_tags(&source)?, || {
            let xml = ParsingOptions {
                allow_dtd: true,
                ..ParsingOptions::default()
            };
            let document = Document::parse_with_options(&source, xml)
                .map_err(|why| DecodeError::broken(format!("its XML is broken: {why}")))?;
            check_content(&document)?;
            let options = Options {
                font_size: 16.0,
                ..Options::default()
            };
            let resolvers = Resolvers {
                image_href: ImageHrefResolver {
                    resolve_data: Box::new(|kind, bytes, _, _| self.embed(kind, &bytes)),
                    // The default reads any file that the SVG names.
                    resolve_string: Box::new(|_, _, _| None),
                },
                #[cfg(feature = "svg-text")]
                font: &*super::fonts::FONTS,
            };
            let tree = Tree::from_str(&size::with_size(&document), &options, &resolvers)
                .map_err(DecodeError::broken)?;
            let [width, height] = pixel_size(&tree);
            check_size(width, height)?;
            limits::check_work(&tree).map(|()| tree)
        })
    }

    /// A broken picture is left out, as in a browser.
    fn embed(&self, media_type: &str, bytes: &[u8]) -> Option<ImageKind> {
        if self.refusal.get().is_some() {
            return None;
        }
        let picture = match media_type {
            "image/svg+xml" => self.parse(bytes).map(ImageKind::SVG),
            _ => self.embed_pixels(bytes),
        };
        match picture {
            Ok(picture) => return Some(picture),
            Err(
                DecodeError::UnknownFormat
                | DecodeError::Truncated
                | DecodeError::Empty
                | DecodeError::Broken(_),
            ) => {}
            Err(refusal) => drop(self.refusal.set(refusal)),
        }
        None
    }

    /// The renderer's own decoders know neither our limits, nor profiles, nor orientation.
    fn embed_pixels(&self, bytes: &[u8]) -> Result<ImageKind, DecodeError> {
        let image = (self.decode)(bytes)?;
        let pixels = image.len() / 4;
        if (self.embedded_pixels.fetch_add(pixels, Ordering::Relaxed) + pixels) as u64 > MAX_PIXELS
        {
            self.refusal.get_or_init(|| {
                DecodeError::Unsupported("the pictures in it have too many pixels".into())
            });
        }
        let mut png = Cursor::new(Vec::new());
        image.write_to(&mut png, ImageFormat::Png)?;
        Ok(ImageKind::PNG(Arc::new(png.into_inner())))
    }
}

fn check_content(document: &Document) -> Result<(), DecodeError> {
    if !document.root_element().has_tag_name((NAMESPACE, "svg")) {
        return Err(DecodeError::broken(format!(
            "it does not start with <svg xmlns=\"{NAMESPACE}\">"
        )));
    }
    if !document
        .descendants()
        .any(|node| node.has_tag_name((NAMESPACE, "text")))
    {
        return Ok(());
    }
    cfg_select! {
        feature = "svg-text" => super::fonts::check_installed(),
        _ => Err(DecodeError::LeftOut {
            what: "an SVG image with text",
            feature: "svg-text",
        }),
    }
}
