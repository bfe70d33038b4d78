// Finding elements: by tag, by class, and by the CSS selectors that pages commonly use.
import { Node } from "./nodes.js";

const SIMPLE = /([#.]?)([\w-]+)|\*|\[([\w-]+)(?:=["']?([^\]"']*)["']?)?\]|(:checked)/gy;

/** The test for a selector with no combinator, such as `input.big[type=range]`. */
function compound(text) {
  const parts = [...text.matchAll(SIMPLE)];
  if (parts.map((part) => part[0]).join("") !== text) {
    throw new DOMException(`this host does not support the selector "${text}"`, "SyntaxError");
  }
  return (element) =>
    parts.every(([, sigil, name, attribute, value, checked]) => {
      if (checked) return element.checked;
      if (value !== undefined) return element.getAttribute(attribute) === value;
      if (attribute) return element.hasAttribute(attribute);
      if (sigil === "#") return element.id === name;
      if (sigil === ".") return element.classList.contains(name);
      return !name || element.localName === name.toLowerCase();
    });
}

/** The test for compounds that are joined by spaces and `>`. */
function complex(words) {
  const last = compound(words.pop());
  if (words.length === 0) return last;
  const parentOnly = words.at(-1) === ">" && words.pop();
  const before = complex(words);
  const above = (element) =>
    element !== null && (before(element) || (!parentOnly && above(element.parentElement)));
  return (element) => last(element) && above(element.parentElement);
}

function anyOf(selectors) {
  const words = (selector) => selector.match(/>|(?:\[[^\]]*\]|[^\s>])+/g) ?? [" "];
  const tests = selectors.split(",").map(words).map(complex);
  return (element) => tests.some((test) => test(element));
}

const asCollection = (elements) =>
  Object.defineProperty(elements, "item", { value: (index) => elements[index] ?? null });

/** A node that can be searched: an element or the document. */
export class ParentNode extends Node {
  getElementsByTagName(name) {
    return asCollection(this._descendants(name.toLowerCase()));
  }
  getElementsByClassName(names) {
    return this.querySelectorAll("." + names.trim().split(/\s+/).join("."));
  }
  querySelectorAll(selectors) {
    return asCollection(this._descendants("*").filter(anyOf(selectors)));
  }
  matches(selectors) {
    return anyOf(selectors)(this);
  }
  querySelector(selectors) {
    return this.querySelectorAll(selectors).item(0);
  }
}

export class DocumentFragment extends ParentNode {
  nodeType = Node.DOCUMENT_FRAGMENT_NODE;

  cloneNode(deep) {
    return this._copyChildrenTo(new DocumentFragment(), deep);
  }
}
