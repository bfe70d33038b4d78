// Between HTML text and the tree. Rust parses it, and says what to do in steps.
import native from "./native.js";
import { Text } from "./nodes.js";

export const HTML = "http://www.w3.org/1999/xhtml";
export const SVG = "http://www.w3.org/2000/svg";

const VOID = new Set("area base br col embed hr img input link meta source track wbr".split(" "));
const RAW_TEXT = new Set(["script", "style"]);

function insert(parent, node, reference) {
  const previous = reference ? reference.previousSibling : parent.lastChild;
  if (node instanceof Text && previous instanceof Text) previous.data += node.data;
  else parent.insertBefore(node, reference);
}

/** Each takes the nodes by number, and then its arguments. */
const STEPS = {
  element(nodes, id, name, namespace) {
    nodes[id] ??= document.createElementNS(namespace, name);
    if (name === "script") nodes[id]._isClaimed = true;
    if (name === "img") nodes[id]._isHeld = true;
  },
  quirks: () => (document.compatMode = "BackCompat"),
  attribute(nodes, id, name, value) {
    if (nodes[id].hasAttribute?.(name) === false) nodes[id].setAttribute(name, value);
  },
  text: (nodes, id, data) => (nodes[id] = new Text(data)),
  content: (nodes, id, template) => (nodes[id] = nodes[template]._content),
  append: (nodes, parent, id) => nodes[parent] && insert(nodes[parent], nodes[id], null),
  before(nodes, sibling, id, otherwise) {
    const parent = nodes[sibling].parentNode;
    insert(parent ?? nodes[otherwise], nodes[id], parent && nodes[sibling]);
  },
  remove: (nodes, id) => nodes[id].remove(),
  moveChildren: (nodes, from, to) => nodes[to].append(...nodes[from].childNodes),
};

/** Builds nodes under `root`. It stops at the end of each script, which may write more markup. */
export class Parser {
  #parser;
  #nodes;

  constructor(root, markup) {
    const isFragment = root !== document;
    const context = isFragment ? (root.localName ?? "template") : null;
    this.#parser = native.createParser(context, root.namespaceURI ?? HTML);
    this.#nodes = isFragment ? [null, root] : [root];
    this.insert(markup);
  }

  insert(markup) {
    native.insertMarkup(this.#parser, markup);
  }

  /** Parses up to the end of a script and returns it, or returns null at the end of the markup. */
  nextScript() {
    for (const [step, first, second, third] of native.parseToScript(this.#parser)) {
      if (step === "script") return this.#nodes[first];
      STEPS[step](this.#nodes, first, second, third);
    }
    return null;
  }
}

/** Is given the text of each script in turn, and counts the lines of `markup` that come before it. */
export function lineCounter(markup) {
  const text = markup.replace(/\r\n?/g, "\n");
  let [position, lines] = [0, 0];
  return (source) => {
    const start = source ? text.indexOf(`>${source}</`, position) : -1;
    // A script that another wrote is not in the page.
    if (start < 0) return 0;
    lines += text.slice(position, start).split("\n").length - 1;
    position = start + 1;
    return lines;
  };
}

/** Appends the nodes of `markup` to `parent`. As in a browser, its scripts do not run. */
export function appendMarkup(parent, markup) {
  const parser = new Parser(parent, markup);
  while (parser.nextScript());
}

const ESCAPES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
const escape = (text, special) => text.replace(special, (character) => ESCAPES[character]);

/** As XML, an element names its namespace unless `declared`, which is its parent's, is the same. */
export function outerMarkup(node, isXml = false, declared = null) {
  if (node instanceof Text) return escape(node.data, /[&<>]/g);
  const attributes = node
    .getAttributeNames()
    .map((name) => ` ${name}="${escape(node.getAttribute(name), /[&<>"]/g)}"`);
  if (isXml && node.namespaceURI !== declared && !node.hasAttribute("xmlns"))
    attributes.unshift(` xmlns="${node.namespaceURI}"`);
  if (isXml && !node.hasAttribute("xmlns:xlink") && node.hasAttribute("xlink:href"))
    attributes.unshift(' xmlns:xlink="http://www.w3.org/1999/xlink"');
  const isVoid = !isXml && node.namespaceURI === HTML && VOID.has(node.localName);
  const rest = isVoid ? "" : `${innerMarkup(node, isXml)}</${node.localName}>`;
  return `<${node.localName}${attributes.join("")}>${rest}`;
}

export const innerMarkup = (element, isXml = false) =>
  !isXml && element.namespaceURI === HTML && RAW_TEXT.has(element.localName)
    ? element.textContent
    : (element._content ?? element).childNodes
        .map((child) => outerMarkup(child, isXml, element.namespaceURI))
        .join("");

/** How a page makes an image file of its inline SVG. */
export class XMLSerializer {
  serializeToString(node) {
    return outerMarkup(node, true);
  }
}
