// Form fields, from which tutorials read their settings.
import { HTMLElement, reflect } from "./element.js";
import { fire } from "./events.js";

/** A property that follows the markup until a script assigns it. */
function field(type, property, initial, convert) {
  const assigned = new WeakMap();
  Object.defineProperty(type.prototype, property, {
    get() {
      return assigned.get(this) ?? initial(this);
    },
    set(value) {
      assigned.set(this, convert(value));
    },
  });
}

export class HTMLInputElement extends HTMLElement {
  click() {
    const toggles = this.type === "checkbox";
    if (toggles) this.checked = !this.checked;
    super.click();
    if (toggles) for (const type of ["input", "change"]) fire(this, type, { bubbles: true });
  }
  get valueAsNumber() {
    return parseFloat(this.value);
  }
}

function initialValue(input) {
  if (input.hasAttribute("value")) return input.getAttribute("value");
  if (input.type === "range")
    return String((Number(input.min || 0) + Number(input.max || 100)) / 2);
  return input.type === "checkbox" || input.type === "radio" ? "on" : input.textContent;
}

reflect(HTMLInputElement, { min: "min", max: "max", step: "step" });
field(HTMLInputElement, "value", initialValue, String);
field(HTMLInputElement, "checked", (input) => input.hasAttribute("checked"), Boolean);

export class HTMLOptionElement extends HTMLElement {}
field(
  HTMLOptionElement,
  "value",
  (option) => option.getAttribute("value") ?? option.textContent.trim(),
  String,
);
field(HTMLOptionElement, "selected", (option) => option.hasAttribute("selected"), Boolean);

export class HTMLSelectElement extends HTMLElement {
  get options() {
    return this.getElementsByTagName("option");
  }
  get value() {
    return this.options[this.selectedIndex]?.value ?? "";
  }
  set value(value) {
    this.selectedIndex = this.options.findIndex((option) => option.value === String(value));
  }
  add(option) {
    this.appendChild(option);
  }
}
field(
  HTMLSelectElement,
  "selectedIndex",
  (select) =>
    Math.max(
      0,
      select.options.findLastIndex((option) => option.selected),
    ),
  Number,
);
