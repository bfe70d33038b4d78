//! A few lines of SVG can ask for any amount of stack, memory and time.

use std::iter::successors;
use std::thread;

use resvg::usvg::{Group, Node, Paint, Rect, Tree};

use crate::image::error::{DecodeError, MAX_PIXELS};

const MAX_TAGS: usize = 200_000;
/// The most text that XML entities may stand for.
const MAX_EXPANSION: usize = 1 << 26;
const MAX_DEPTH: usize = 256;
/// The most that may be painted, in pixels, and what a shape counts for at least.
const MAX_WORK: f64 = 16.0 * MAX_PIXELS as f64;
const SHAPE_WORK: f64 = 8192.0;
/// A filter's step takes about as long as painting this many times.
const FILTER_WORK: f64 = 16.0;
/// How many canvases across the renderer lets a filter be.
const FILTER_REACH: f32 = 5.0;

const STACK: usize = 64 << 20;
const STACK_PER_TAG: usize = 16 << 10;

/// Counts the tags, and refuses entities that would add to them or swell the text.
pub(super) fn count_tags(source: &str) -> Result<usize, DecodeError> {
    let references = source.matches('&').count();
    for (at, _) in source.match_indices("<!ENTITY") {
        let rest = source[at..].trim_start_matches(|c| c != '"' && c != '\'');
        let value = rest
            .chars()
            .next()
            .and_then(|quote| rest.split(quote).nth(1));
        let is_plain = |value: &str| {
            !value.replace("&#", "").contains(['<', '&'])
                && value.len().saturating_mul(references) <= MAX_EXPANSION
        };
        if !value.is_some_and(is_plain) {
            return Err(DecodeError::Unsupported(
                "it has an XML entity that is not short, plain text".into(),
            ));
        }
    }
    match source.matches('<').count() {
        tags @ ..=MAX_TAGS => Ok(tags),
        _ => Err(DecodeError::Unsupported(format!(
            "it has more than {MAX_TAGS} tags"
        ))),
    }
}

/// The parser recurses for each tag that holds or refers to another, and an overflow cannot be
/// caught. The stack is only address space until it is used.
pub(super) fn with_stack<T: Send>(
    tags: usize,
    work: impl FnOnce() -> Result<T, DecodeError> + Send,
) -> Result<T, DecodeError> {
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK + tags * STACK_PER_TAG);
        builder
            .spawn_scoped(scope, work)?
            .join()
            .unwrap_or(Err(DecodeError::Panicked))
    })
}

/// Estimates the drawing before it starts, since it cannot be stopped.
pub(super) fn check_work(tree: &Tree) -> Result<(), DecodeError> {
    let size = tree.size();
    let mut estimate = Estimate {
        canvas: [size.width(), size.height()],
        work: 0.0,
    };
    estimate.add_group(tree.root(), 0, 0.0);
    match estimate.work <= MAX_WORK {
        true => Ok(()),
        false => Err(DecodeError::Unsupported("it is too complex to draw".into())),
    }
}

struct Estimate {
    canvas: [f32; 2],
    work: f64,
}

impl Estimate {
    /// The area of a box, of which no more than `reach` canvases each way are drawn.
    fn area(&self, bounds: Option<Rect>, reach: f32) -> f64 {
        let [width, height] = self.canvas.map(|side| side * reach);
        bounds.map_or(0.0, |it| {
            f64::from(it.width().min(width)) * f64::from(it.height().min(height))
        })
    }

    /// `held` is the pixels of the layers that are open around the group.
    fn add_group(&mut self, group: &Group, mut depth: usize, mut held: f64) {
        self.work += SHAPE_WORK;
        if group.should_isolate() {
            let steps: usize = group.filters().iter().map(|it| it.nodes().len()).sum();
            let masks = successors(group.mask(), |it| it.mask()).count()
                + successors(group.clip_path(), |it| it.clip_path()).count();
            let bounds = group.abs_layer_bounding_box().map(|it| it.to_rect());
            let layer = self.area(bounds, if steps > 0 { FILTER_REACH } else { 1.0 });
            self.work += layer * ((1 + masks) as f64 + FILTER_WORK * steps as f64);
            held += layer * (1 + masks + steps) as f64;
            depth += masks;
        }
        if depth > MAX_DEPTH || held > 2.0 * MAX_PIXELS as f64 {
            self.work = f64::INFINITY;
        }
        for node in group.children() {
            if self.work > MAX_WORK {
                return;
            }
            let mut held = held;
            match node {
                Node::Group(child) => self.add_group(child, depth + 1, held),
                _ => self.work += SHAPE_WORK + self.area(node.abs_stroke_bounding_box(), 1.0),
            }
            if let Node::Path(path) = node {
                let paints = [
                    path.fill().map(|it| it.paint()),
                    path.stroke().map(|it| it.paint()),
                ];
                for paint in paints {
                    // A pattern's tile is drawn whole, however little of it shows.
                    if let Some(Paint::Pattern(pattern)) = paint {
                        let (x, y) = path
                            .abs_transform()
                            .pre_concat(pattern.transform())
                            .get_scale();
                        let tile = f64::from(pattern.rect().width() * x)
                            * f64::from(pattern.rect().height() * y);
                        self.work += tile;
                        held += tile;
                    }
                }
            }
            node.subroots(|root| self.add_group(root, depth + 1, held));
        }
    }
}
