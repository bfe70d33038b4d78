// Script elements, classic and module.
import { HTMLElement } from "./element.js";
import { fire } from "./events.js";
import { readText } from "./files.js";
import { guarded, queueTask, reportError } from "./loop.js";
import native from "./native.js";
import { resolve } from "./url.js";

const CLASSIC_TYPE = /^((text|application)\/(x-)?(java|ecma)script[\d.]*)?$/i;
const importMap = new Map();
let inlineModules = 0;

native.hooks.readModule = (url) => readText(url, { isScript: true });
native.hooks.resolveModule = (base, specifier) => {
  for (const [name, target] of importMap) {
    if (name === specifier || (name.endsWith("/") && specifier.startsWith(name))) {
      return resolve(target + specifier.slice(name.length));
    }
  }
  // Code that is in the page, or was given as a string, has no URL of its own.
  return (base === document.URL ? null : native.parseUrl(specifier, base)) ?? resolve(specifier);
};

export class HTMLScriptElement extends HTMLElement {
  /** Whether something has taken on running this script. None runs twice. */
  _isClaimed = false;
  /** How many lines of the page come before this script's text, so that its own count from the top. */
  _linesBefore = 0;

  get src() {
    return this.hasAttribute("src") ? resolve(this.getAttribute("src")) : "";
  }
  set src(url) {
    this.setAttribute("src", url);
    this._inserted();
  }
  get _isDeferred() {
    return this.#kind === "module" || (this.hasAttribute("src") && this.hasAttribute("defer"));
  }

  get #textInPlace() {
    return "\n".repeat(this._linesBefore) + this.text;
  }
  get #kind() {
    return this.type.trim().toLowerCase();
  }
  get #isClassic() {
    const language = this.getAttribute("language");
    const type = this.getAttribute("type") ?? (language ? `text/${language}` : "");
    return CLASSIC_TYPE.test(type.trim()) && !this.hasAttribute("nomodule");
  }

  cloneNode(deep) {
    return Object.assign(super.cloneNode(deep), { _isClaimed: this._isClaimed });
  }

  _inserted() {
    if (this._isClaimed || !this.isConnected || !(this.src || this.text)) return;
    this._isClaimed = true;
    if (this.src || this._isDeferred) queueTask(() => this._run());
    else this._run();
  }

  _run() {
    if (this.#kind === "importmap") {
      const entries = Object.entries(JSON.parse(this.text).imports ?? {});
      for (const [name, target] of entries.sort().reverse()) importMap.set(name, target);
    }
    const isModule = this.#kind === "module";
    if (!isModule && !this.#isClassic) return;
    // Only a classic script is read in this encoding: `import` reads a module as UTF-8.
    const encoding = native.encodingName(this.getAttribute("charset")) ?? document.characterSet;
    const source = this.src ? readText(this.src, { isScript: true, encoding }) : this.#textInPlace;
    if (source === null) return void fire(this, "error");
    guarded(() => (isModule ? this.#runModule(source) : this.#runClassic(source)));
    if (this.src) fire(this, "load");
  }

  #runModule(source) {
    const done = this.src
      ? import(this.src)
      : native.evaluateModule(source, `${document.baseURI}#${++inlineModules}`);
    done.catch(reportError);
  }

  #runClassic(source) {
    const outer = document.currentScript;
    document.currentScript = this;
    try {
      native.evaluate(source, this.src || document.URL);
    } finally {
      document.currentScript = outer;
    }
  }
}
