// Tables, in which tutorials lay out their settings and read-outs.
import { HTMLElement } from "./element.js";
import { asCollection } from "./selectors.js";

const childrenNamed = (parent, ...tags) =>
  asCollection(parent.children.filter((child) => tags.includes(child.localName)));

function checkIndex(index, last) {
  if (index < -1 || index > last)
    throw new DOMException(`${index} is past the end`, "IndexSizeError");
}

/** Makes a `tag` the item at `index`. The last place, which -1 means too, is in `lastParent()`. */
function insertAt(items, index, tag, lastParent) {
  checkIndex(index, items.length);
  const parent = items[index]?.parentNode ?? lastParent();
  return parent.insertBefore(document.createElement(tag), items[index]);
}

function deleteAt(items, index) {
  checkIndex(index, items.length - 1);
  items.at(index)?.remove();
}

export class HTMLTableElement extends HTMLElement {
  get tHead() {
    return childrenNamed(this, "thead").item(0);
  }
  get tBodies() {
    return childrenNamed(this, "tbody");
  }
  get tFoot() {
    return childrenNamed(this, "tfoot").item(0);
  }
  get rows() {
    const parts = [["thead"], ["tbody", "tr"], ["tfoot"]].flatMap((tags) =>
      childrenNamed(this, ...tags),
    );
    return asCollection(parts.flatMap((part) => part.rows ?? part));
  }
  createTHead() {
    return this.tHead ?? this.insertBefore(document.createElement("thead"), this.firstChild);
  }
  createTBody() {
    return this.appendChild(document.createElement("tbody"));
  }
  insertRow(index = -1) {
    const { rows } = this;
    const lastParent = () => rows.at(-1)?.parentNode ?? this.tBodies.at(-1) ?? this.createTBody();
    return insertAt(rows, index, "tr", lastParent);
  }
  deleteRow(index) {
    deleteAt(this.rows, index);
  }
}

export class HTMLTableSectionElement extends HTMLElement {
  get rows() {
    return childrenNamed(this, "tr");
  }
  insertRow(index = -1) {
    return insertAt(this.rows, index, "tr", () => this);
  }
  deleteRow(index) {
    deleteAt(this.rows, index);
  }
}

export class HTMLTableRowElement extends HTMLElement {
  get cells() {
    return childrenNamed(this, "td", "th");
  }
  get rowIndex() {
    return this.closest("table")?.rows.indexOf(this) ?? -1;
  }
  insertCell(index = -1) {
    return insertAt(this.cells, index, "td", () => this);
  }
  deleteCell(index) {
    deleteAt(this.cells, index);
  }
}
