// As much CSS as gives an element a size, since pages size their canvas from `clientWidth`.
import { readText } from "./files.js";

export const viewport = { width: 1280, height: 720 };

class Style {
  setProperty(name, value) {
    this[name.replace(/-(\w)/g, (_, letter) => letter.toUpperCase())] = value;
  }
}

export function parseDeclarations(text) {
  const style = new Style();
  for (const [, name, value] of text.matchAll(/([\w-]+)\s*:\s*([^;]*)/g))
    style.setProperty(name, value.trim());
  return style;
}

function sheetText(element) {
  if (element.localName === "style") return element.textContent;
  return element.getAttribute("rel") === "stylesheet"
    ? (readText(element.getAttribute("href")) ?? "")
    : "";
}

/** The value that the page's style sheets give `property`. The last rule that matches wins. */
function sheetValue(element, property) {
  const sheets = [...document._descendants("link"), ...document._descendants("style")].map(
    sheetText,
  );
  const rules = sheets
    .join("\n")
    .replace(/\/\*[^]*?\*\/|@import[^;]*;|@[^{]*\{(?:[^{}]|\{[^{}]*\})*\}/g, "");
  let value;
  for (const [, selectors, body] of rules.matchAll(/([^{}]+)\{([^{}]*)\}/g)) {
    const declared = parseDeclarations(body)[property];
    const plain = selectors.split(",").filter((selector) => /^[\w\s#.*>-]+$/.test(selector));
    if (declared && plain.some((selector) => document.querySelectorAll(selector).includes(element)))
      value = declared;
  }
  return value;
}

/** The "width" or "height" of `element` in pixels, or undefined where CSS does not set it. */
export function cssSize(element, axis) {
  const value = element.style[axis] || sheetValue(element, axis);
  const [, number, unit] = /^([\d.]+)(px|%|vw|vh)/.exec(value) ?? [];
  if (!unit) return undefined;
  const container = () =>
    (element.parentElement && cssSize(element.parentElement, axis)) ?? viewport[axis];
  const hundred =
    unit === "%" ? container() : { px: 100, vw: viewport.width, vh: viewport.height }[unit];
  return Math.round((number * hundred) / 100);
}
