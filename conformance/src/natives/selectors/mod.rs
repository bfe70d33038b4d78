//! Matches CSS selectors against the page's elements, with Servo's `selectors`.

mod element;
mod syntax;

use rquickjs::{Object, Result};
use selectors::Element as _;
use selectors::context::{
    MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode,
    SelectorCaches,
};
use selectors::matching::matches_selector_list;

use crate::engine::call::{Native, natives};
use element::Tree;
use syntax::{Selectors, parse};

pub const NATIVES: &[Native] = natives! { call;
    // Null if the selector is not valid.
    specificity(text: String) => parse(&text).and_then(|list| list.slice().iter().map(|it| it.specificity()).max());
    // Null if the selectors are not valid.
    matching(text: String, candidates: Vec<Object>, scope: Option<Object>) =>
        parse(&text).map(|selectors| matching(&selectors, candidates, scope)).transpose()?;
};

fn matching<'js>(
    selectors: &Selectors,
    mut candidates: Vec<Object<'js>>,
    scope: Option<Object<'js>>,
) -> Result<Vec<Object<'js>>> {
    let tree = Tree::default();
    let mut caches = SelectorCaches::default();
    let mut context = MatchingContext::new(
        MatchingMode::Normal,
        None,
        &mut caches,
        QuirksMode::NoQuirks,
        NeedsSelectorFlags::No,
        MatchingForInvalidation::No,
    );
    context.scope_element = scope.map(|scope| tree.element(scope).opaque());
    candidates
        .retain(|it| matches_selector_list(selectors, tree.element(it.clone()), &mut context));
    tree.take_failure().map_or(Ok(candidates), Err)
}
