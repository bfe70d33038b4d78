// The tree: nodes and their children.
import { EventTarget } from "./events.js";

const asNode = (item) => (item instanceof Node ? item : new Text(item));
const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;

export class Node extends EventTarget {
  static ELEMENT_NODE = 1;
  static TEXT_NODE = 3;
  static DOCUMENT_FRAGMENT_NODE = 11;
  parentNode = null;
  #children = [];
  #unparsed = null;

  get childNodes() {
    const unparsed = this.#unparsed;
    this.#unparsed = null;
    unparsed?.parse();
    return this.#children;
  }
  get children() {
    return this.childNodes.filter(isElement);
  }
  get firstChild() {
    return this.childNodes[0] ?? null;
  }
  get lastChild() {
    return this.childNodes.at(-1) ?? null;
  }
  get nextSibling() {
    return this.#sibling(1);
  }
  get previousSibling() {
    return this.#sibling(-1);
  }
  get firstElementChild() {
    return this.childNodes.find(isElement) ?? null;
  }
  get nextElementSibling() {
    return this.#sibling(1, isElement);
  }
  get previousElementSibling() {
    return this.#sibling(-1, isElement);
  }
  get parentElement() {
    return this.parentNode?.nodeType === Node.ELEMENT_NODE ? this.parentNode : null;
  }
  get ownerDocument() {
    return document;
  }
  get baseURI() {
    return document._baseUrl();
  }
  get isConnected() {
    return document.contains(this);
  }
  get textContent() {
    return this.childNodes.map((child) => child.textContent).join("");
  }
  set textContent(text) {
    this.replaceChildren(...(text === "" || text === null ? [] : [String(text)]));
  }

  #sibling(direction, counts) {
    const siblings = this.parentNode?.childNodes ?? [];
    let index = siblings.indexOf(this) + direction;
    while (counts && siblings[index] && !counts(siblings[index])) index += direction;
    return siblings[index] ?? null;
  }
  #indexOf(child) {
    const index = this.childNodes.indexOf(child);
    if (index < 0) throw new DOMException("the node is not a child of this one", "NotFoundError");
    return index;
  }
  getRootNode() {
    return this.parentNode?.getRootNode() ?? this;
  }
  hasChildNodes() {
    return this.childNodes.length > 0;
  }
  contains(node) {
    while (node && node !== this) node = node.parentNode;
    return node === this;
  }
  insertBefore(node, reference) {
    if (!(node instanceof Node)) throw new TypeError("only a node can be inserted");
    if (node.contains(this))
      throw new DOMException("a node cannot hold itself", "HierarchyRequestError");
    if (node.nodeType === Node.DOCUMENT_FRAGMENT_NODE) {
      for (const child of [...node.childNodes]) this.insertBefore(child, reference);
      return node;
    }
    if (reference === node) reference = node.nextSibling;
    node.remove();
    if (reference) this.childNodes.splice(this.#indexOf(reference), 0, node);
    else this.childNodes.push(node);
    node.parentNode = this;
    node._inserted?.();
    if (node.#children.length > 0 && this.isConnected)
      for (const element of node._descendants("img", "script")) element._inserted?.();
    return node;
  }
  prepend(...items) {
    const first = this.firstChild;
    for (const item of items) this.insertBefore(asNode(item), first);
  }
  appendChild(node) {
    return this.insertBefore(node, null);
  }
  append(...items) {
    for (const item of items) this.appendChild(asNode(item));
  }
  removeChild(child) {
    this.childNodes.splice(this.#indexOf(child), 1);
    child.parentNode = null;
    return child;
  }
  replaceChild(node, old) {
    this.insertBefore(node, old);
    return this.removeChild(old);
  }
  replaceChildren(...items) {
    this.#unparsed = null;
    for (const child of this.#children.splice(0)) child.parentNode = null;
    this.append(...items);
  }
  remove() {
    this.parentNode?.removeChild(this);
  }

  _copyChildrenTo(copy, deep) {
    if (deep) copy.append(...this.childNodes.map((child) => child.cloneNode(true)));
    return copy;
  }
  /** Puts off parsing until the children are asked for: tests log markup that nothing reads. */
  _deferChildren(markup, parse) {
    this.replaceChildren();
    this.#unparsed = { markup, parse };
  }
  /** The elements below this node that have one of `tags` ("*" for any), in document order. */
  _descendants(...tags) {
    return this.#collect(tags[0] === "*" ? null : tags, []);
  }
  #collect(tags, found) {
    const markup = tags && this.#unparsed?.markup.toLowerCase();
    if (markup && !tags.some((tag) => markup.includes("<" + tag.toLowerCase()))) return found;
    for (const child of this.childNodes) {
      if (child.nodeType !== Node.ELEMENT_NODE) continue;
      if (!tags || tags.includes(child.localName)) found.push(child);
      child.#collect(tags, found);
    }
    return found;
  }
}

export class Text extends Node {
  constructor(data) {
    super();
    this.data = String(data);
  }
  get nodeType() {
    return Node.TEXT_NODE;
  }
  get nodeName() {
    return "#text";
  }
  get textContent() {
    return this.data;
  }
  set textContent(text) {
    this.data = String(text);
  }
  cloneNode() {
    return new Text(this.data);
  }
}
Object.defineProperty(
  Text.prototype,
  "nodeValue",
  Object.getOwnPropertyDescriptor(Text.prototype, "textContent"),
);
