//! The page's elements, as `selectors` asks about them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::num::NonZero;
use std::ptr::NonNull;

use rquickjs::function::This;
use rquickjs::{Coerced, Error, FromJs, Function, Object, Result};
use selectors::OpaqueElement;
use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::bloom::BloomFilter;
use selectors::matching::{ElementSelectorFlags, MatchingContext};

use super::syntax::{Name, Syntax};

/// Numbers the elements that one search has come across, as it needs handles that are `Copy`.
#[derive(Debug, Default)]
pub struct Tree<'js> {
    objects: RefCell<Vec<Object<'js>>>,
    indices: RefCell<HashMap<Object<'js>, usize>>,
    /// Once a script has thrown, no more is asked.
    failure: RefCell<Option<Error>>,
}

impl<'js> Tree<'js> {
    pub fn element(&self, object: Object<'js>) -> Element<'_, 'js> {
        let mut objects = self.objects.borrow_mut();
        let mut indices = self.indices.borrow_mut();
        let index = *indices.entry(object).or_insert_with_key(|object| {
            objects.push(object.clone());
            objects.len() - 1
        });
        Element { tree: self, index }
    }

    pub fn take_failure(&self) -> Option<Error> {
        self.failure.take()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Element<'a, 'js> {
    tree: &'a Tree<'js>,
    index: usize,
}

impl<'js> Element<'_, 'js> {
    fn ask<T>(&self, question: impl FnOnce(Object<'js>) -> Result<Option<T>>) -> Option<T> {
        if self.tree.failure.borrow().is_some() {
            return None;
        }
        let object = self.tree.objects.borrow()[self.index].clone();
        let fail = |error| self.tree.failure.replace(Some(error));
        question(object).map_err(fail).ok()?
    }

    fn property<T: FromJs<'js>>(&self, name: &str) -> Option<T> {
        self.ask(|object| object.get(name))
    }

    fn attribute(&self, name: &str) -> Option<String> {
        self.ask(|object| {
            let get: Function = object.get("getAttribute")?;
            get.call((This(object), name))
        })
    }

    fn relative(&self, property: &str) -> Option<Self> {
        Some(self.tree.element(self.property(property)?))
    }

    fn tag(&self) -> Option<String> {
        self.property("localName")
    }
}

/// Answers to questions about what the host does not have: shadow trees, links and so on.
macro_rules! never {
    ($($method:ident($($type:ty),*);)*) => {$(
        fn $method(&self, $(_: $type),*) -> bool {
            false
        }
    )*};
}

impl selectors::Element for Element<'_, '_> {
    type Impl = Syntax;

    fn opaque(&self) -> OpaqueElement {
        let address = NonZero::<usize>::MIN.saturating_add(self.index);
        OpaqueElement::from_ptr(NonNull::without_provenance(address))
    }

    fn parent_element(&self) -> Option<Self> {
        self.relative("parentElement")
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.relative("previousElementSibling")
    }

    fn next_sibling_element(&self) -> Option<Self> {
        self.relative("nextElementSibling")
    }

    fn first_element_child(&self) -> Option<Self> {
        self.relative("firstElementChild")
    }

    fn has_local_name(&self, name: &Name) -> bool {
        self.tag().is_some_and(|tag| tag == name.0)
    }

    fn is_same_type(&self, other: &Self) -> bool {
        self.tag() == other.tag()
    }

    fn has_id(&self, id: &Name, _: CaseSensitivity) -> bool {
        self.attribute("id").is_some_and(|own| own == id.0)
    }

    fn has_class(&self, class: &Name, _: CaseSensitivity) -> bool {
        let classes = self.attribute("class").unwrap_or_default();
        classes.split_ascii_whitespace().any(|own| own == class.0)
    }

    fn attr_matches(
        &self,
        _: &NamespaceConstraint<&Name>,
        name: &Name,
        test: &AttrSelectorOperation<&Name>,
    ) -> bool {
        self.attribute(&name.0).is_some_and(|it| test.eval_str(&it))
    }

    fn match_non_ts_pseudo_class(&self, state: &Name, _: &mut MatchingContext<Syntax>) -> bool {
        let property = match self.tag().as_deref() {
            Some("option") if state.0 == "checked" => "selected",
            _ => &state.0,
        };
        let holds = self.property::<Coerced<bool>>(property);
        holds.map_or_else(|| self.attribute(property).is_some(), |holds| holds.0)
    }

    fn is_empty(&self) -> bool {
        self.first_element_child().is_none() && self.property("textContent") == Some(String::new())
    }

    fn is_root(&self) -> bool {
        self.tag().as_deref() == Some("html") && self.parent_element().is_none()
    }

    fn is_html_element_in_html_document(&self) -> bool {
        self.property::<String>("namespaceURI")
            .is_some_and(|it| *it == *html5ever::ns!(html))
    }

    fn containing_shadow_host(&self) -> Option<Self> {
        None
    }

    fn imported_part(&self, _: &Name) -> Option<Name> {
        None
    }

    fn apply_selector_flags(&self, _: ElementSelectorFlags) {}

    never! {
        add_element_unique_hashes(&mut BloomFilter);
        has_custom_state(&Name);
        has_namespace(&Name);
        is_html_slot_element();
        is_link();
        is_part(&Name);
        is_pseudo_element();
        match_pseudo_element(&Name, &mut MatchingContext<Syntax>);
        parent_node_is_shadow_root();
    }
}
