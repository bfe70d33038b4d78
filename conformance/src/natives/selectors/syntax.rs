//! The selectors that the host knows: those about the tree and attributes, and a few states.

use std::fmt;

use cssparser::{ParseError, ToCss};
use precomputed_hash::PrecomputedHash;
use selectors::parser::{self, ParseRelative, SelectorParseErrorKind};
use selectors::{SelectorImpl, SelectorList};

pub type Selectors = SelectorList<Syntax>;

/// The pseudo-classes that hold when the element's property or attribute of that name does.
const STATES: [&str; 2] = ["checked", "disabled"];

pub fn parse(text: &str) -> Option<Selectors> {
    SelectorList::parse(
        &Syntax,
        &mut cssparser::Parser::new(text),
        ParseRelative::No,
    )
    .ok()
}

#[derive(Clone, Debug)]
pub struct Syntax;

impl SelectorImpl for Syntax {
    type ExtraMatchingData<'a> = ();
    type AttrValue = Name;
    type Identifier = Name;
    type LocalName = Name;
    type NamespaceUrl = Name;
    type NamespacePrefix = Name;
    type BorrowedNamespaceUrl = Name;
    type BorrowedLocalName = Name;
    type NonTSPseudoClass = Name;
    type PseudoElement = Name;
}

impl parser::Parser<'_> for Syntax {
    type Impl = Self;
    type Error = SelectorParseErrorKind;

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_has(&self) -> bool {
        true
    }

    fn parse_non_ts_pseudo_class(&self, name: &str) -> Result<Name, ParseError<Self::Error>> {
        let state = STATES.into_iter().find(|it| it.eq_ignore_ascii_case(name));
        let unknown = SelectorParseErrorKind::UnsupportedPseudoClassOrElement;
        state.map(Name::from).ok_or(ParseError::custom(unknown))
    }
}

/// Any name or value in a selector.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Name(pub String);

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl ToCss for Name {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        cssparser::serialize_identifier(&self.0, out)
    }
}

// Only a Bloom filter would gain from a better hash, and we use none.
impl PrecomputedHash for Name {
    fn precomputed_hash(&self) -> u32 {
        0
    }
}

impl parser::PseudoElement for Name {}

impl parser::NonTSPseudoClass for Name {
    fn is_active_or_hover(&self) -> bool {
        false
    }

    fn is_user_action_state(&self) -> bool {
        false
    }
}
