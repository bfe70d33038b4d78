// Between HTML text and the tree. The tokens come from Rust.
import native from "./native.js";
import { Text } from "./nodes.js";

const VOID = new Set("area base br col embed hr img input link meta source track wbr".split(" "));
const RAW_TEXT = new Set(["script", "style"]);
const CLOSED_BY_NEXT = new Set("dd dt li option p td th tr".split(" "));
const IN_HEAD = new Set("base link meta script style title".split(" "));

/** Builds nodes under `root`. It stops at the end of each script, which may write more markup. */
export class Parser {
  #tokens = []; // The next is the last.
  #open;

  constructor(root, markup) {
    this.#open = [root];
    this.insert(markup);
  }

  insert(markup) {
    this.#tokens = this.#tokens.concat(native.tokenize(markup).reverse());
  }

  /** Parses up to the end of a script and returns it, or returns null at the end of the markup. */
  nextScript() {
    while (this.#tokens.length > 0) {
      const { text, start, attributes, end } = this.#tokens.pop();
      if (start) this.#start(start, attributes);
      else if (text) this.#text(text);
      else if (end) {
        const closed = this.#end(end);
        if (closed?.localName === "script") return closed;
      }
    }
    return null;
  }

  /** A document's top-level content goes in its head until something needs a body. */
  #parent(needsBody) {
    const parent = this.#open.at(-1);
    if (parent !== document) return parent;
    if (needsBody && !document.body)
      document.documentElement.appendChild(document.createElement("body"));
    return document.body ?? document.head;
  }

  #text(text) {
    const parent = this.#parent(text.trim() !== "");
    if (parent.lastChild instanceof Text) parent.lastChild.data += text;
    else parent.appendChild(new Text(text));
  }

  #start(name, attributes) {
    if (CLOSED_BY_NEXT.has(name) && this.#open.at(-1).localName === name) this.#open.pop();
    const parent = this.#parent(name !== "html" && name !== "head" && !IN_HEAD.has(name));
    const existing = { html: document.documentElement, head: document.head, body: document.body };
    const isNew = !Object.hasOwn(existing, name);
    const element = isNew ? document.createElement(name) : existing[name];
    if (name === "script") element._isClaimed = true;
    for (const [key, value] of attributes) element.setAttribute(key, value);
    if (!isNew) return;
    parent.appendChild(element);
    if (!VOID.has(name)) this.#open.push(element);
  }

  #end(name) {
    const index = this.#open.findLastIndex((element) => element.localName === name);
    return index > 0 ? this.#open.splice(index)[0] : null;
  }
}

/** Appends the nodes of `markup` to `parent`. As in a browser, its scripts do not run. */
export function appendMarkup(parent, markup) {
  if (RAW_TEXT.has(parent.localName)) return parent.append(markup);
  const parser = new Parser(parent, markup);
  while (parser.nextScript());
}

const ESCAPES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
const escape = (text, special) => text.replace(special, (character) => ESCAPES[character]);

function outerMarkup(node) {
  if (node instanceof Text) return escape(node.data, /[&<>]/g);
  const attributes = node
    .getAttributeNames()
    .map((name) => ` ${name}="${escape(node.getAttribute(name), /[&"]/g)}"`);
  const rest = VOID.has(node.localName) ? "" : `${innerMarkup(node)}</${node.localName}>`;
  return `<${node.localName}${attributes.join("")}>${rest}`;
}

export const innerMarkup = (element) =>
  RAW_TEXT.has(element.localName)
    ? element.textContent
    : element.childNodes.map(outerMarkup).join("");
