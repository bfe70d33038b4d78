// Finding elements: by tag, by class, and by CSS selectors, which Rust matches.
import native from "./native.js";
import { Node } from "./nodes.js";

function matching(selectors, candidates, scope) {
  const found = native.matching(selectors, candidates, scope.localName ? scope : null);
  if (found) return found;
  throw new DOMException(`this host does not support the selector "${selectors}"`, "SyntaxError");
}

export const asCollection = (elements) =>
  Object.defineProperty(elements, "item", { value: (index) => elements[index] ?? null });

/** A node that can be searched: an element or the document. */
export class ParentNode extends Node {
  getElementsByTagName(name) {
    return asCollection(this._descendants(name, name.toLowerCase()));
  }
  getElementsByClassName(names) {
    const wanted = names.trim().split(/\s+/);
    const hasAll = ({ classList }) => wanted.every(classList.contains);
    return asCollection(this._descendants("*").filter(hasAll));
  }
  querySelectorAll(selectors) {
    return asCollection(matching(selectors, this._descendants("*"), this));
  }
  matches(selectors) {
    return matching(selectors, [this], this).length > 0;
  }
  closest(selectors) {
    return this.matches(selectors) ? this : (this.parentElement?.closest(selectors) ?? null);
  }
  querySelector(selectors) {
    return this.querySelectorAll(selectors).item(0);
  }
}

export class DocumentFragment extends ParentNode {
  nodeType = Node.DOCUMENT_FRAGMENT_NODE;

  getElementById(id) {
    return this._descendants("*").find((element) => element.id === String(id)) ?? null;
  }
  cloneNode(deep) {
    return this._copyChildrenTo(new DocumentFragment(), deep);
  }
}
