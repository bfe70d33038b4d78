//! Parses HTML with html5ever, into steps that `markup.js` carries out on the tree.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252, X_USER_DEFINED};
use html5ever::driver::parse_fragment_for_element;
use html5ever::interface::{ElementFlags, NodeOrText, QuirksMode, TreeSink};
use html5ever::tendril::StrTendril;
use html5ever::{Attribute, LocalName, ParseOpts, QualName, TokenizerResult, ns, parse_document};
use rquickjs::Object;

use crate::engine::buffers::Source;
use crate::engine::call::{Native, natives};
use crate::engine::opaque;

type Parser = html5ever::Parser<Steps>;
/// The name of one of the steps in `markup.js`, and then its arguments.
type Step = Vec<String>;

/// The document, or nothing for a fragment, whose root is the first node to be made.
const TOP: u32 = 0;
/// Comments are not kept, and a fragment's context is only consulted.
const NO_NODE: u32 = u32::MAX;

pub const NATIVES: &[Native] = natives! { call;
    pageEncoding(page: Source) => page.with_bytes(|it| declared_encoding(it)).unwrap_or(UTF_8).name();
    createParser(context: Option<String>, namespace: String) =>
        opaque::wrap(Rc::new(new_parser(context, &namespace)), Object::new(call.ctx().clone())?)?;
    insertMarkup(parser: Rc<Parser>, markup: String) => if !markup.is_empty() {
        parser.input_buffer.push_front(markup.into());
    };
    parseToScript(parser: Rc<Parser>) => parse_to_script(&parser);
};

/// What a byte order mark says, or else the first `<meta>` that names an encoding.
fn declared_encoding(page: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(page) {
        return Some(encoding);
    }
    let parser = new_parser(None, "");
    (parser.input_buffer).push_back(String::from_utf8_lossy(page).as_ref().into());
    loop {
        match parser.tokenizer.feed(&parser.input_buffer) {
            TokenizerResult::Done => return None,
            TokenizerResult::Script(_) => {}
            // HTML overrules the labels that a page which reads as ASCII cannot mean.
            TokenizerResult::EncodingIndicator(label) => {
                match Encoding::for_label(label.as_bytes()) {
                    Some(encoding) if encoding == X_USER_DEFINED => return Some(WINDOWS_1252),
                    Some(encoding) => return Some(encoding.output_encoding()),
                    None => {}
                }
            }
        }
    }
}

/// A parser for a document, or for the inside of an element with the tag `context`.
fn new_parser(context: Option<String>, namespace: &str) -> Parser {
    let (steps, options) = (Steps::default(), ParseOpts::default());
    let Some(tag) = context else {
        return parse_document(steps, options);
    };
    let name = QualName::new(None, namespace.into(), tag.into());
    let context = Node { id: NO_NODE, name };
    parse_fragment_for_element(steps, options, context, true, None)
}

/// The steps up to the end of a script, which has the last of them, or else of the markup.
fn parse_to_script(parser: &Parser) -> Vec<Step> {
    let steps = &parser.tokenizer.sink.sink;
    loop {
        match parser.tokenizer.feed(&parser.input_buffer) {
            TokenizerResult::Script(script) => break steps.push("script", &[script.id], []),
            TokenizerResult::Done => break parser.tokenizer.end(),
            // The text is decoded already.
            TokenizerResult::EncodingIndicator(_) => {}
        }
    }
    steps.list.take()
}

#[derive(Clone)]
struct Node {
    id: u32,
    name: QualName,
}

impl Node {
    fn unnamed(id: u32) -> Self {
        let name = QualName::new(None, ns!(), LocalName::default());
        Self { id, name }
    }
}

#[derive(Default)]
struct Steps {
    list: RefCell<Vec<Step>>,
    last_id: Cell<u32>,
}

impl Steps {
    fn push(&self, name: &str, nodes: &[u32], texts: impl IntoIterator<Item = String>) {
        if !nodes.contains(&NO_NODE) {
            let ids = nodes.iter().map(u32::to_string);
            let step = [name.to_owned()].into_iter().chain(ids).chain(texts);
            self.list.borrow_mut().push(step.collect());
        }
    }

    fn create(&self, step: &str, nodes: &[u32], texts: &[&str]) -> u32 {
        self.last_id.update(|id| id + 1);
        let id = self.last_id.get();
        let texts = texts.iter().map(|&text| text.to_owned());
        self.push(step, &[&[id], nodes].concat(), texts);
        id
    }

    fn id_of(&self, child: NodeOrText<Node>) -> u32 {
        match child {
            NodeOrText::AppendNode(node) => node.id,
            NodeOrText::AppendText(text) => self.create("text", &[], &[&text]),
        }
    }
}

impl TreeSink for Steps {
    type Handle = Node;
    type Output = ();
    type ElemName<'a> = &'a QualName;

    fn get_document(&self) -> Node {
        Node::unnamed(TOP)
    }

    fn elem_name<'a>(&'a self, element: &'a Node) -> &'a QualName {
        &element.name
    }

    fn same_node(&self, one: &Node, other: &Node) -> bool {
        one.id == other.id
    }

    fn create_element(&self, name: QualName, attributes: Vec<Attribute>, _: ElementFlags) -> Node {
        let id = self.create("element", &[], &[&name.local, &name.ns]);
        let element = Node { id, name };
        self.add_attrs_if_missing(&element, attributes);
        element
    }

    fn add_attrs_if_missing(&self, element: &Node, attributes: Vec<Attribute>) {
        for Attribute { name, value } in attributes {
            let name = match name.prefix.filter(|prefix| !prefix.is_empty()) {
                Some(prefix) => format!("{prefix}:{}", name.local),
                None => name.local.to_string(),
            };
            self.push("attribute", &[element.id], [name, value.into()]);
        }
    }

    fn get_template_contents(&self, template: &Node) -> Node {
        Node::unnamed(self.create("content", &[template.id], &[]))
    }

    fn append(&self, parent: &Node, child: NodeOrText<Node>) {
        self.push("append", &[parent.id, self.id_of(child)], []);
    }

    fn append_before_sibling(&self, sibling: &Node, child: NodeOrText<Node>) {
        self.push("before", &[sibling.id, self.id_of(child), TOP], []);
    }

    fn append_based_on_parent_node(&self, table: &Node, otherwise: &Node, child: NodeOrText<Node>) {
        self.push("before", &[table.id, self.id_of(child), otherwise.id], []);
    }

    fn remove_from_parent(&self, node: &Node) {
        self.push("remove", &[node.id], []);
    }

    fn reparent_children(&self, old: &Node, new: &Node) {
        self.push("moveChildren", &[old.id, new.id], []);
    }

    fn create_comment(&self, _: StrTendril) -> Node {
        Node::unnamed(NO_NODE)
    }

    fn create_pi(&self, _: StrTendril, _: StrTendril) -> Node {
        Node::unnamed(NO_NODE)
    }

    fn allow_declarative_shadow_roots(&self, _: &Node) -> bool {
        false
    }

    fn append_doctype_to_document(&self, _: StrTendril, _: StrTendril, _: StrTendril) {}

    fn set_quirks_mode(&self, mode: QuirksMode) {
        if mode == QuirksMode::Quirks {
            self.push("quirks", &[], []);
        }
    }

    fn parse_error(&self, _: Cow<'static, str>) {}

    fn finish(self) {}
}
