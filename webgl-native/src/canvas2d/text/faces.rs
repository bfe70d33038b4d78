//! Font files: the DejaVu family, which is built in, and those that the program adds.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use harfrust::{Buffer, ShapeOptions, ShaperFont};
use skrifa::attribute::Style;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{
    DrawSettings, Engine, GlyphStyles, HintingInstance, HintingOptions, OutlinePen, SmoothMode,
};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use tiny_skia::{Path, PathBuilder};

use super::font::Font;
use crate::Result;

/// Past this many, a face forgets its outlines, since a program may use ever new sizes.
const MAX_CACHED_GLYPHS: usize = 4096;

type File = Arc<dyn AsRef<[u8]> + Send + Sync>;

pub struct Face {
    file: File,
    shaper: harfrust::Font,
    hinting_styles: OnceCell<GlyphStyles>,
    hinter: RefCell<Option<HintingInstance>>,
    /// By glyph, the bits of the size, and whether it is hinted.
    outlines: RefCell<HashMap<(u32, u32, bool), Option<Path>>>,
}

/// A face's heights, in ems.
pub struct Heights {
    pub ascent: f32,
    pub descent: f32,
    /// How much of the em square is above the baseline.
    pub em_ascent: f32,
}

thread_local! {
    static BUILT_IN: [OnceCell<Rc<Face>>; 12] = Default::default();
    static ADDED: RefCell<Vec<(String, Rc<Face>)>> = RefCell::default();
}

/// Lets this thread's 2D canvases use a TrueType or OpenType file, under the name `family`.
///
/// Several files may share a name, for bold and italic. Whatever its name, an added font also
/// supplies the characters that the chosen one lacks, as DejaVu lacks Chinese. Of a collection,
/// the first font is used.
///
/// # Errors
/// The file is not a font with outlines. WOFF files are not read.
#[doc(alias = "FontFace", alias = "font-face")]
pub fn add_font(family: &str, file: impl AsRef<[u8]> + Send + Sync + 'static) -> Result {
    let problem =
        || format!("the file for {family:?} is not a TrueType or OpenType font with outlines");
    let face = Face::new(Arc::new(file)).ok_or_else(problem)?;
    ADDED.with_borrow_mut(|added| added.push((family.to_lowercase(), Rc::new(face))));
    Ok(())
}

#[derive(Clone, Copy)]
enum Generic {
    Sans,
    Serif,
    Mono,
}

fn generic(family: &str) -> Option<Generic> {
    let kinds: [(_, &[_]); 3] = [
        (
            Generic::Mono,
            &["mono", "courier", "consol", "menlo", "monaco"],
        ),
        (
            Generic::Sans,
            &[
                "sans",
                "arial",
                "helvetica",
                "verdana",
                "tahoma",
                "system-ui",
            ],
        ),
        (
            Generic::Serif,
            &[
                "serif", "times", "georgia", "garamond", "palatino", "cambria",
            ],
        ),
    ];
    let is_named = |parts: &[&str]| parts.iter().any(|part| family.contains(part));
    kinds
        .iter()
        .find(|kind| is_named(kind.1))
        .map(|kind| kind.0)
}

fn built_in(generic: Generic, is_bold: bool, is_italic: bool) -> Rc<Face> {
    use dejavu::{sans, sans_mono as mono, serif};
    type Getter = fn() -> &'static [u8];
    const FILES: [[Getter; 4]; 3] = [
        [sans::regular, sans::oblique, sans::bold, sans::bold_oblique],
        [
            serif::regular,
            serif::italic,
            serif::bold,
            serif::bold_italic,
        ],
        [mono::regular, mono::oblique, mono::bold, mono::bold_oblique],
    ];
    let index = 4 * generic as usize + 2 * usize::from(is_bold) + usize::from(is_italic);
    let load = || Face::new(Arc::new(FILES.as_flattened()[index]())).expect("DejaVu is valid");
    BUILT_IN.with(|faces| faces[index].get_or_init(|| Rc::new(load())).clone())
}

/// The faces to look for each character in, in order. There is at least one.
pub fn faces_for(font: &Font) -> Vec<Rc<Face>> {
    let styled = |generic| built_in(generic, font.weight >= 600, font.is_italic);
    let distance = |face: &&Rc<Face>| {
        let attributes = face.font().attributes();
        let is_italic = attributes.style != Style::Normal;
        (
            is_italic != font.is_italic,
            font.weight.abs_diff(attributes.weight.value() as u16),
        )
    };
    ADDED.with_borrow(|added| {
        let named = |family: &String| {
            let family = family.to_lowercase();
            // The latest wins a tie.
            let files = added
                .iter()
                .rev()
                .filter(|it| it.0 == family)
                .map(|it| &it.1);
            (files.min_by_key(distance).cloned()).or_else(|| generic(&family).map(styled))
        };
        let last_resorts = [styled(Generic::Sans), built_in(Generic::Sans, false, false)];
        (font.families.iter().filter_map(named))
            .chain(last_resorts)
            .chain(added.iter().map(|it| it.1.clone()))
            .collect()
    })
}

impl Face {
    fn new(file: File) -> Option<Self> {
        let font = FontRef::from_index((*file).as_ref(), 0).ok()?;
        font.outline_glyphs().format()?;
        Some(Self {
            shaper: harfrust::Font::new(file.clone(), 0).filter(|it| it.units_per_em() > 0)?,
            file,
            hinting_styles: OnceCell::new(),
            hinter: RefCell::default(),
            outlines: RefCell::default(),
        })
    }

    fn font(&self) -> FontRef<'_> {
        FontRef::from_index((*self.file).as_ref(), 0).expect("it was read before")
    }

    pub fn has(&self, character: char) -> bool {
        ShaperFont::new(&self.shaper)
            .nominal_glyph(character.into())
            .is_some()
    }

    pub fn heights(&self) -> Heights {
        let font = self.font();
        let metrics = font.metrics(Size::new(1.0), LocationRef::default());
        let typographic = (font.os2().ok()).map(|it| {
            (
                f32::from(it.s_typo_ascender()),
                f32::from(it.s_typo_descender()),
            )
        });
        let (above, below) =
            (typographic.filter(|it| it.0 > 0.0)).unwrap_or((metrics.ascent, metrics.descent));
        Heights {
            ascent: metrics.ascent,
            descent: -metrics.descent,
            em_ascent: above / (above - below),
        }
    }

    /// Gives `place` each glyph from left to right, and its offset and advance in ems.
    pub fn shape(&self, text: &str, mut place: impl FnMut(u32, [f32; 2], f32)) {
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.guess_segment_properties();
        if harfrust::shape(
            &ShaperFont::new(&self.shaper),
            &mut buffer,
            ShapeOptions::new(),
        )
        .is_ok()
        {
            let ems = |units: i32| units as f32 / f32::from(self.shaper.units_per_em());
            for (info, at) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
                place(
                    info.glyph_id,
                    [at.x_offset, -at.y_offset].map(ems),
                    ems(at.x_advance),
                );
            }
        }
    }

    /// A glyph in pixels, with y downwards. Hinting fits only heights to the pixel grid.
    pub fn outline(&self, glyph: u32, size: f32, is_hinted: bool) -> Option<Path> {
        let mut outlines = self.outlines.borrow_mut();
        if outlines.len() >= MAX_CACHED_GLYPHS {
            outlines.clear();
        }
        let draw = || self.draw(GlyphId::new(glyph), Size::new(size), is_hinted);
        outlines
            .entry((glyph, size.to_bits(), is_hinted))
            .or_insert_with(draw)
            .clone()
    }

    fn draw(&self, glyph: GlyphId, size: Size, is_hinted: bool) -> Option<Path> {
        let (outlines, location) = (self.font().outline_glyphs(), LocationRef::default());
        let mut hinter = self.hinter.borrow_mut();
        if is_hinted && hinter.as_ref().is_none_or(|it| it.size() != size) {
            let styles = self
                .hinting_styles
                .get_or_init(|| GlyphStyles::new(&outlines));
            let options = HintingOptions {
                engine: Engine::Auto(Some(styles.clone())),
                target: SmoothMode::Light.into(),
            };
            *hinter = HintingInstance::new(&outlines, size, location, options).ok();
        }
        let settings = match &*hinter {
            Some(hinter) if is_hinted => DrawSettings::hinted(hinter, false),
            _ => DrawSettings::unhinted(size, location),
        };
        let mut pen = FlippingPen(PathBuilder::new());
        outlines.get(glyph)?.draw(settings, &mut pen).ok()?;
        pen.0.finish()
    }
}

struct FlippingPen(PathBuilder);

impl OutlinePen for FlippingPen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, -y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, -y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, -y1, x, -y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, -y1, x2, -y2, x, -y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
