// The document, and loading a page into it.
import { HTMLCanvasElement } from "./canvas.js";
import {
  Element,
  elementById,
  HTMLElement,
  HTMLTemplateElement,
  reflect,
  SVGElement,
} from "./element.js";
import { fire } from "./events.js";
import { readBytes } from "./files.js";
import { HTMLInputElement, HTMLOptionElement, HTMLSelectElement } from "./forms.js";
import { HTMLImageElement, HTMLVideoElement, loadingImages } from "./images.js";
import { isTaskDue, runNextTask, runTask } from "./loop.js";
import { appendMarkup, HTML, lineCounter, Parser, SVG } from "./markup.js";
import native from "./native.js";
import { Text } from "./nodes.js";
import { HTMLScriptElement } from "./scripts.js";
import { DocumentFragment, ParentNode } from "./selectors.js";
import { HTMLTableElement, HTMLTableRowElement, HTMLTableSectionElement } from "./tables.js";

/** Kept so that resolving a URL needs no search of the tree. */
const baseElements = [];

class HTMLBaseElement extends HTMLElement {
  _inserted() {
    if (!baseElements.includes(this)) baseElements.push(this);
  }
}
reflect(HTMLBaseElement, { href: "href" });

const ELEMENT_TYPES = new Map([
  ["base", HTMLBaseElement],
  ["canvas", HTMLCanvasElement],
  ["img", HTMLImageElement],
  ["input", HTMLInputElement],
  ["option", HTMLOptionElement],
  ["script", HTMLScriptElement],
  ["select", HTMLSelectElement],
  ["table", HTMLTableElement],
  ["tbody", HTMLTableSectionElement],
  ["template", HTMLTemplateElement],
  ["textarea", HTMLInputElement],
  ["tfoot", HTMLTableSectionElement],
  ["thead", HTMLTableSectionElement],
  ["tr", HTMLTableRowElement],
  ["video", HTMLVideoElement],
]);

export class Document extends ParentNode {
  nodeType = 9;
  readyState = "loading";
  characterSet = "UTF-8";
  compatMode = "CSS1Compat";
  currentScript = null;
  defaultView = globalThis;
  hidden = false;
  visibilityState = "visible";
  _focused = null;
  _hasFocus = true;
  #written = "";

  constructor(url) {
    super();
    this.URL = url;
  }
  get documentElement() {
    return this.firstElementChild;
  }
  get head() {
    return this.#part("head");
  }
  get body() {
    return this.#part("body");
  }
  #part(tag) {
    return this.documentElement?.childNodes.find((child) => child.localName === tag) ?? null;
  }
  get location() {
    return location;
  }
  _baseUrl() {
    const base = baseElements.find((it) => it.isConnected && it.hasAttribute("href"));
    return base ? (native.parseUrl(base.href, this.URL) ?? this.URL) : this.URL;
  }
  get #titleElement() {
    return this._descendants("title").find((title) => title instanceof HTMLElement);
  }
  get title() {
    return this.#titleElement?.textContent.trim() ?? "";
  }
  set title(text) {
    (this.#titleElement ?? this.head.appendChild(new HTMLElement("title"))).textContent = text;
  }
  createElement(tag) {
    const name = String(tag).toLowerCase();
    return new (ELEMENT_TYPES.get(name) ?? HTMLElement)(name);
  }
  createElementNS(namespace, tag) {
    if (namespace === HTML) return this.createElement(tag);
    return new (namespace === SVG ? SVGElement : Element)(String(tag), namespace);
  }
  importNode(node, deep) {
    return node.cloneNode(deep);
  }
  createDocumentFragment() {
    return new DocumentFragment();
  }
  /** Comments are not kept, so an empty text takes the place of one. */
  createComment() {
    return new Text("");
  }
  createTextNode(text) {
    return new Text(text);
  }
  hasFocus() {
    return this._hasFocus;
  }
  get activeElement() {
    return this._focused?.isConnected ? this._focused : this.body;
  }
  getElementById(id) {
    return elementById(String(id));
  }
  getElementsByName(name) {
    return this._descendants("*").filter((element) => element.name === name);
  }
  write(...markup) {
    if (this.readyState === "loading") this.#written += markup.join("");
    else appendMarkup(this.body, markup.join(""));
  }

  /** Parses the page and runs its scripts, waits for the files they ask for, and fires `load`. */
  _load() {
    const bytes = readBytes(this.URL);
    if (bytes === null) throw new Error(`cannot read ${this.URL}`);
    this.characterSet = native.pageEncoding(bytes);
    const markup = native.decodeText(bytes, this.characterSet);
    const [parser, countLinesBefore] = [new Parser(this, markup), lineCounter(markup)];
    const deferred = [];
    for (let script; (script = parser.nextScript()); this.#written = "") {
      script._linesBefore = countLinesBefore(script.textContent);
      // One in a template runs when it, or a copy, is put into the document.
      if (!script.isConnected) script._isClaimed = false;
      else if (script._isDeferred) deferred.push(script);
      else runTask(() => script._run());
      if (this.#written) parser.insert(this.#written);
    }
    this.readyState = "interactive";
    for (const script of deferred) runTask(() => script._run());
    runTask(() => fire(this, "DOMContentLoaded", { bubbles: true }));
    for (const image of loadingImages) {
      while (!image.complete && image.isConnected && isTaskDue()) runNextTask();
    }
    this.readyState = "complete";
    runTask(() => fire(globalThis, "load"));
  }
}
