// What all elements share: attributes, ids, classes, markup and a size.
import { fire } from "./events.js";
import { clientSize, outerSize } from "./layout.js";
import { appendMarkup, HTML, innerMarkup, outerMarkup } from "./markup.js";
import { Node } from "./nodes.js";
import { DocumentFragment, ParentNode } from "./selectors.js";
import { CSSStyleDeclaration } from "./styles.js";
import { FocusEvent, handlerProperties, pointer } from "./uievents.js";

/** For each id, weak references to the elements that have had it. */
const elementsById = new Map();
/** Sits behind the window, so that an element's id works as a global variable. */
export const namedElements = {};

export function elementById(id) {
  for (const reference of elementsById.get(id) ?? []) {
    const element = reference.deref();
    if (element?.id === id && element.isConnected) return element;
  }
  return null;
}

const collectedElements = new FinalizationRegistry(({ id, reference }) => {
  elementsById.get(id).delete(reference);
  if (elementsById.get(id).size > 0) return;
  elementsById.delete(id);
  delete namedElements[id];
});

function registerId(element, id) {
  if (!elementsById.has(id)) elementsById.set(id, new Set());
  const reference = new WeakRef(element);
  elementsById.get(id).add(reference);
  collectedElements.register(element, { id, reference });
  if (!(id in globalThis)) defineNamedElement(id);
}

function defineNamedElement(id) {
  Object.defineProperty(namedElements, id, {
    configurable: true,
    get: () => elementById(id) ?? undefined,
    set: (value) =>
      Object.defineProperty(globalThis, id, {
        value,
        writable: true,
        enumerable: true,
        configurable: true,
      }),
  });
}

/** Gives `type` a string property for each of these attributes. */
export function reflect(type, attributesByProperty) {
  for (const [property, attribute] of Object.entries(attributesByProperty)) {
    Object.defineProperty(type.prototype, property, {
      get() {
        return this.getAttribute(attribute) ?? "";
      },
      set(value) {
        this.setAttribute(attribute, value);
      },
    });
  }
}

export class Element extends ParentNode {
  #attributes = null;
  #style = null;

  constructor(localName, namespaceURI = HTML) {
    super();
    this.localName = localName;
    this.namespaceURI = namespaceURI;
  }
  get nodeType() {
    return Node.ELEMENT_NODE;
  }
  get tagName() {
    return this.namespaceURI === HTML ? this.localName.toUpperCase() : this.localName;
  }
  get nodeName() {
    return this.tagName;
  }

  /** Outside HTML, the case of a name counts. */
  #key(name) {
    return this.namespaceURI === HTML ? name.toLowerCase() : name;
  }
  getAttributeNames() {
    return [...(this.#attributes?.keys() ?? [])];
  }
  getAttribute(name) {
    return this.#attributes?.get(this.#key(name)) ?? null;
  }
  hasAttribute(name) {
    return this.getAttribute(name) !== null;
  }
  setAttribute(name, value) {
    name = this.#key(name);
    value = String(value);
    if (name === "id" && value !== this.id) registerId(this, value);
    (this.#attributes ??= new Map()).set(name, value);
    if (name === "style") this.#style = null;
    else if (name.startsWith("on")) {
      const owner = this.localName === "body" ? globalThis : this;
      owner[name] = (event) => new Function("event", value).call(owner, event);
    }
    this._attributeChanged?.(name);
  }
  setAttributeNS(_namespace, name, value) {
    this.setAttribute(name, value);
  }
  removeAttribute(name) {
    if (this.#attributes?.delete(this.#key(name))) this._attributeChanged?.(this.#key(name));
  }
  get dataset() {
    const attribute = (key) => "data-" + String(key).replace(/[A-Z]/g, "-$&");
    return new Proxy(this, {
      get: (element, key) => element.getAttribute(attribute(key)) ?? undefined,
      set: (element, key, value) => (element.setAttribute(attribute(key), value), true),
    });
  }
  get classList() {
    const names = () => this.className.split(/\s+/).filter(Boolean);
    const list = {
      contains: (name) => names().includes(name),
      add: (...added) => void (this.className = [...new Set([...names(), ...added])].join(" ")),
      remove: (...removed) =>
        void (this.className = names()
          .filter((name) => !removed.includes(name))
          .join(" ")),
      toggle: (name, on = !list.contains(name)) => (list[on ? "add" : "remove"](name), on),
    };
    return list;
  }
  get style() {
    return (this.#style ??= new CSSStyleDeclaration(this.getAttribute("style") ?? ""));
  }
  set style(text) {
    this.setAttribute("style", text);
  }

  get innerHTML() {
    return innerMarkup(this);
  }
  set innerHTML(value) {
    const markup = String(value ?? "");
    this._deferChildren(markup, () => appendMarkup(this, markup));
    // An id must be known at once, to be found.
    if (/id\s*=/i.test(markup)) this.hasChildNodes();
  }
  get outerHTML() {
    return outerMarkup(this);
  }
  cloneNode(deep) {
    const copy = document.createElementNS(this.namespaceURI, this.localName);
    this.#attributes?.forEach((value, name) => copy.setAttribute(name, value));
    return this._copyChildrenTo(copy, deep);
  }

  get clientWidth() {
    return clientSize(this, "width");
  }
  get clientHeight() {
    return clientSize(this, "height");
  }
  get offsetWidth() {
    return Math.round(outerSize(this).width);
  }
  get offsetHeight() {
    return Math.round(outerSize(this).height);
  }
  get offsetLeft() {
    return 0;
  }
  getBoundingClientRect() {
    const { width, height } = outerSize(this);
    return { x: 0, y: 0, left: 0, top: 0, right: width, bottom: height, width, height };
  }
  click() {
    fire(this, "click", { bubbles: true, cancelable: true });
  }
  get tabIndex() {
    return parseInt(this.getAttribute("tabindex") ?? -1);
  }
  set tabIndex(index) {
    this.setAttribute("tabindex", index | 0);
  }
  focus() {
    if (document._focused === this) return;
    document._focused?.blur();
    document._focused = this;
    this._announceFocus(true);
  }
  blur() {
    if (document._focused !== this) return;
    document._focused = null;
    this._announceFocus(false);
  }
  _announceFocus(hasFocus) {
    this.dispatchEvent(new FocusEvent(hasFocus ? "focus" : "blur"));
    this.dispatchEvent(new FocusEvent(hasFocus ? "focusin" : "focusout", { bubbles: true }));
  }
  setPointerCapture(id) {
    if (id === pointer.id && pointer.buttons) pointer.captor = this;
  }
  releasePointerCapture(id) {
    if (this.hasPointerCapture(id)) pointer.captor = null;
  }
  hasPointerCapture(id) {
    return id === pointer.id && pointer.captor === this;
  }
}
// Pages add these up to find where the mouse is in an element.
const ORIGIN = { clientLeft: 0, clientTop: 0, scrollLeft: 0, scrollTop: 0, offsetParent: null };
Object.assign(Element.prototype, handlerProperties, ORIGIN);

export class HTMLElement extends Element {}

/** It is in the tree, and is not drawn. */
export class SVGElement extends Element {}

/** Its markup makes nodes that are outside the document. */
export class HTMLTemplateElement extends HTMLElement {
  _content = Object.assign(new DocumentFragment(), { _isInert: true });

  get content() {
    return this._content;
  }
  get innerHTML() {
    return innerMarkup(this);
  }
  set innerHTML(markup) {
    this._content.replaceChildren();
    appendMarkup(this._content, String(markup ?? ""));
  }
  cloneNode(deep) {
    const copy = super.cloneNode(deep);
    this._content._copyChildrenTo(copy._content, deep);
    return copy;
  }
}

reflect(Element, { id: "id", className: "class" });
reflect(HTMLElement, { name: "name", type: "type" });
for (const [alias, owner, original] of [
  ["innerText", Node, "textContent"],
  ["text", Node, "textContent"],
  ["offsetTop", Element, "offsetLeft"],
]) {
  Object.defineProperty(
    HTMLElement.prototype,
    alias,
    Object.getOwnPropertyDescriptor(owner.prototype, original),
  );
}
