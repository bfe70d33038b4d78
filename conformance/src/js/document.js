// The document, and loading a page into it.
import { HTMLCanvasElement } from "./canvas.js";
import { elementById, HTMLElement, HTMLTemplateElement } from "./element.js";
import { fire } from "./events.js";
import { readText } from "./files.js";
import { HTMLInputElement, HTMLOptionElement, HTMLSelectElement } from "./forms.js";
import { HTMLImageElement, HTMLVideoElement, loadingImages } from "./images.js";
import { isTaskDue, runTask, step } from "./loop.js";
import { appendMarkup, Parser } from "./markup.js";
import { Text } from "./nodes.js";
import { HTMLScriptElement } from "./scripts.js";
import { DocumentFragment, ParentNode } from "./selectors.js";

const ELEMENT_TYPES = new Map([
  ["canvas", HTMLCanvasElement],
  ["img", HTMLImageElement],
  ["input", HTMLInputElement],
  ["option", HTMLOptionElement],
  ["script", HTMLScriptElement],
  ["select", HTMLSelectElement],
  ["template", HTMLTemplateElement],
  ["textarea", HTMLInputElement],
  ["video", HTMLVideoElement],
]);

export class Document extends ParentNode {
  nodeType = 9;
  readyState = "loading";
  currentScript = null;
  defaultView = globalThis;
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
  get title() {
    return this.getElementsByTagName("title")[0]?.textContent.trim() ?? "";
  }
  set title(text) {
    (
      this.getElementsByTagName("title")[0] ?? this.head.appendChild(new HTMLElement("title"))
    ).textContent = text;
  }
  createElement(tag) {
    const name = String(tag).toLowerCase();
    return new (ELEMENT_TYPES.get(name) ?? HTMLElement)(name);
  }
  createElementNS(_namespace, tag) {
    return this.createElement(tag);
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
    const markup = readText(this.URL);
    if (markup === null) throw new Error(`cannot read ${this.URL}`);
    const parser = new Parser(this, markup);
    const deferred = [];
    for (let script; (script = parser.nextScript()); this.#written = "") {
      if (script._isDeferred) deferred.push(script);
      else runTask(() => script._run());
      if (this.#written) parser.insert(this.#written);
    }
    this.readyState = "interactive";
    for (const script of deferred) runTask(() => script._run());
    runTask(() => fire(this, "DOMContentLoaded", { bubbles: true }));
    for (const image of loadingImages) {
      while (!image.complete && image.isConnected && isTaskDue()) step();
    }
    this.readyState = "complete";
    runTask(() => fire(globalThis, "load"));
  }
}
