// As much CSS as gives an element a size, since pages size their canvas from `clientWidth`.
import { EventTarget } from "./events.js";
import { readText } from "./files.js";
import { queueTask } from "./loop.js";
import native from "./native.js";

export const viewport = { width: 1280, height: 720 };

const camelCase = (name) => name.replace(/-(\w)/g, (_, letter) => letter.toUpperCase());

class Style {
  getPropertyValue(name) {
    return this[camelCase(name)] ?? "";
  }
  setProperty(name, value) {
    this[camelCase(name)] = value;
  }
}

export function parseDeclarations(text) {
  const style = new Style();
  for (const [, name, value] of text.matchAll(/([\w-]+)\s*:\s*([^;]*)/g))
    style.setProperty(name, value.trim());
  return style;
}

const IGNORED = /\/\*[^]*?\*\/|@import[^;]*;|@[^{]*\{(?:[^{}]|\{[^{}]*\})*\}/g;
const parsedSheets = new WeakMap();

/** The rules of a style or link element, leaving out at-rules and selectors that the host lacks. */
function rulesOf(sheet) {
  const href = sheet.getAttribute("rel") === "stylesheet" && sheet.getAttribute("href");
  const source = href || sheet.textContent;
  if (parsedSheets.get(sheet)?.source !== source) {
    const text = (href ? (readText(href) ?? "") : source).replace(IGNORED, "");
    const rules = [...text.matchAll(/([^{}]+)\{([^{}]*)\}/g)].map(([, selectors, body]) => ({
      selectors: selectors.split(",").filter(native.isSelector),
      style: parseDeclarations(body),
    }));
    parsedSheets.set(sheet, { source, rules });
  }
  return parsedSheets.get(sheet).rules;
}

/** The value that the page's style sheets give `property`. The last rule that matches wins. */
function sheetValue(element, property) {
  const rules = [...document._descendants("link"), ...document._descendants("style")].flatMap(
    rulesOf,
  );
  const applies = ({ selectors, style }) =>
    style[property] && selectors.some((selector) => element.matches(selector));
  return rules.findLast(applies)?.style[property];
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

export const getComputedStyle = (element) =>
  Object.assign(new Style(), element.style, {
    width: `${element.clientWidth}px`,
    height: `${element.clientHeight}px`,
  });

/** No query matches, and none ever changes. */
export const matchMedia = (media) =>
  Object.assign(new EventTarget(), { media, matches: false, addListener() {} });

/** The window keeps its size, so each element is reported once. */
export class ResizeObserver {
  #callback;
  #observed = new Set();

  constructor(callback) {
    this.#callback = callback;
  }
  observe(target) {
    this.#observed.add(target);
    queueTask(() => {
      const contentRect = target.getBoundingClientRect();
      const contentBoxSize = [{ inlineSize: contentRect.width, blockSize: contentRect.height }];
      if (this.#observed.has(target))
        this.#callback([{ target, contentRect, contentBoxSize }], this);
    });
  }
  disconnect() {
    this.#observed.clear();
  }
}
