// Which CSS declarations apply to an element.
import { readText } from "./files.js";
import native from "./native.js";

const camelCase = (name) => name.replace(/-(\w)/g, (_, letter) => letter.toUpperCase());

export class CSSStyleDeclaration {
  constructor(text = "") {
    this.cssText = text;
  }
  get cssText() {
    const hyphenated = (name) => name.replace(/[A-Z]/g, "-$&").toLowerCase();
    return Object.entries(this)
      .map(([name, value]) => `${hyphenated(name)}: ${value};`)
      .join(" ");
  }
  set cssText(text) {
    for (const name of Object.keys(this)) delete this[name];
    for (const [, name, value] of String(text).matchAll(/([\w-]+)\s*:\s*([^;]*)/g))
      this.setProperty(name.toLowerCase(), value.trim());
  }
  getPropertyValue(name) {
    return this[camelCase(name)] ?? "";
  }
  setProperty(name, value) {
    this[camelCase(name)] = value;
  }
  removeProperty(name) {
    delete this[camelCase(name)];
  }
}

const IGNORED = /\/\*[^]*?\*\/|@(?:import|charset)[^;]*;|@[^{]*\{(?:[^{}]|\{[^{}]*\})*\}/g;
const parsedSheets = new WeakMap();

function parseSheet(text) {
  const blocks = [...text.replace(IGNORED, "").matchAll(/([^{}]+)\{([^{}]*)\}/g)];
  const rules = blocks.flatMap(([, selectors, body]) => {
    const style = new CSSStyleDeclaration(body);
    return selectors
      .split(",")
      .map((selector) => ({ selector, specificity: native.specificity(selector), style }));
  });
  return rules.filter((rule) => rule.specificity !== null);
}

/** The rules of a style or link element, leaving out at-rules and selectors that the host lacks. */
function rulesOf(sheet) {
  const href =
    sheet.getAttribute("rel")?.toLowerCase() === "stylesheet" && sheet.getAttribute("href");
  const source = href || sheet.textContent;
  if (parsedSheets.get(sheet)?.source !== source) {
    const text = href ? (readText(href, { encoding: document.characterSet }) ?? "") : source;
    parsedSheets.set(sheet, { source, rules: parseSheet(text) });
  }
  return parsedSheets.get(sheet).rules;
}

const SIDES = ["Top", "Right", "Bottom", "Left"];
const BORDER_STYLE = /^(none|hidden|dotted|dashed|solid|double|groove|ridge|inset|outset)$/;
const BORDER_WIDTH = /^([\d.]|thin$|medium$|thick$)/;

/** A declaration as the longhands that it sets, if it is a shorthand that bears on a size. */
function longhands(name, value) {
  const words = value.replace(/\(.*?\)/g, "").split(/\s+/);
  const [, prefix, suffix = ""] = /^(margin|padding|border(?=.))(Width|Style)?$/.exec(name) ?? [];
  if (prefix) {
    const [top, right = top, bottom = top, left = right] = words;
    return [top, right, bottom, left].map((word, i) => [prefix + SIDES[i] + suffix, word]);
  }
  return SIDES.filter((side) => name === "border" || name === "border" + side).flatMap((side) => [
    [`border${side}Width`, words.find((word) => BORDER_WIDTH.test(word)) ?? "medium"],
    [`border${side}Style`, words.find((word) => BORDER_STYLE.test(word)) ?? "none"],
  ]);
}

const IMPORTANT = /\s*!\s*important$/i;

/** Gives a function for the declared values of an element. It is good until the page changes. */
export function cascade() {
  const rules = document._descendants("link", "style").flatMap(rulesOf);
  rules.sort((one, other) => one.specificity - other.specificity);
  const known = new Map();

  return function styleOf(element) {
    if (known.has(element)) return known.get(element);
    const declarations = [
      ...(element.localName === "body" ? [{ margin: "8px" }] : []),
      ...rules.filter(({ selector }) => element.matches(selector)).map(({ style }) => style),
      element.style,
    ].flatMap(Object.entries);
    declarations.sort(([, one], [, other]) => IMPORTANT.test(one) - IMPORTANT.test(other));

    const style = new CSSStyleDeclaration();
    for (const [name, declared] of declarations) {
      const value = String(declared ?? "").replace(IMPORTANT, "");
      if (!value) continue;
      for (const [part, word] of [[name, value], ...longhands(name, value)]) {
        const parent = word === "inherit" && element.parentElement;
        style[part] = parent ? styleOf(parent)[part] : word;
      }
    }
    known.set(element, style);
    return style;
  };
}
