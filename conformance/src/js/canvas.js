// The canvas element and OffscreenCanvas.
import { createContext2d } from "./context2d.js";
import { HTMLElement } from "./element.js";
import { EventTarget } from "./events.js";
import { Blob, readBytes } from "./files.js";
import { later, queueTask } from "./loop.js";
import native from "./native.js";
import { createWebGlContext } from "./webgl.js";

const DEFAULT_SIZE = { width: 300, height: 150 };
const CONTEXT_KINDS = new Map([
  ["2d", "2d"],
  ["webgl", "webgl"],
  ["experimental-webgl", "webgl"],
  ["webgl2", "webgl2"],
]);

export const contextRequests = { madeWebGl: false, wasDeniedWebGl: false };

/** How many WebGL canvases there have been. The one numbered `loan.number` is to be a window's. */
export const webGlCanvases = { count: 0, loan: null };

function createWebGlCanvas(number, { width, height }) {
  const { loan } = webGlCanvases;
  if (loan?.number !== number) return native.createCanvas(width, height);
  native.resizeCanvas(loan.picture, width, height);
  return loan.picture;
}

/** A canvas's pixels, and the one context that may draw on them. */
class Backing {
  #kind = null;
  #context = null;
  #picture = null;
  #size;

  constructor(owner, width, height) {
    this.owner = owner;
    this.#size = { width, height };
  }

  get isWebGl() {
    return this.#kind === "webgl" || this.#kind === "webgl2";
  }

  /** A WebGL context can resize its own canvas. */
  get size() {
    if (!this.isWebGl) return this.#size;
    const [width, height] = native.pictureSize(this.#picture);
    return { width, height };
  }

  resize(axis, length) {
    this.#size = { ...this.size, [axis]: length };
    if (this.isWebGl)
      native.resizeCanvas(this.#picture, this.#size.width, this.#size.height);
    else if (this.#context) native.resizeSurface(this.#context, this.#size.width, this.#size.height);
  }

  get hasContext() {
    return this.#context !== null;
  }

  getContext(name, options) {
    name = String(name);
    const context = this.#contextOfKind(CONTEXT_KINDS.get(name), options);
    if (name.includes("webgl")) contextRequests[context ? "madeWebGl" : "wasDeniedWebGl"] = true;
    return context;
  }

  #contextOfKind(kind, options) {
    if (this.#kind || !kind) return kind === this.#kind ? this.#context : null;
    if (kind === "2d") {
      this.#picture = native.createSurface(this.size.width, this.size.height);
      this.#context = createContext2d(this.owner, this.#picture);
    } else {
      this.number = ++webGlCanvases.count;
      this.#picture = createWebGlCanvas(this.number, this.size);
      this.#context = createWebGlContext(this.owner, this.#picture, kind === "webgl2", options);
    }
    if (this.#context) this.#kind = kind;
    return this.#context;
  }

  picture() {
    return this.#context ? this.#picture : native.createSurface(this.size.width, this.size.height);
  }

  toDataURL(type, quality) {
    if (this.size.width === 0 || this.size.height === 0) return "data:,";
    return native.pictureToDataUrl(
      this.picture(),
      String(type).toLowerCase() === "image/jpeg",
      quality >= 0 && quality <= 1 ? quality : 0.92,
    );
  }

  toBlob(type, quality) {
    const url = this.toDataURL(type, quality);
    return url === "data:,"
      ? null
      : new Blob([readBytes(url)], { type: url.slice("data:".length, url.indexOf(";")) });
  }
}

export class HTMLCanvasElement extends HTMLElement {
  _backing = new Backing(this, DEFAULT_SIZE.width, DEFAULT_SIZE.height);

  _attributeChanged(name) {
    if (!Object.hasOwn(DEFAULT_SIZE, name)) return;
    const length = parseInt(this.getAttribute(name), 10);
    this._backing.resize(name, length >= 0 && length < 2 ** 31 ? length : DEFAULT_SIZE[name]);
  }
  _setLength(axis, length) {
    this.setAttribute(axis, length);
  }
  toDataURL(type, quality) {
    return this._backing.toDataURL(type, quality);
  }
  toBlob(callback, type, quality) {
    const blob = this._backing.toBlob(type, quality);
    queueTask(() => callback(blob));
  }
}

export class OffscreenCanvas extends EventTarget {
  constructor(width, height) {
    super();
    this._backing = new Backing(this, width >>> 0, height >>> 0);
  }
  _setLength(axis, length) {
    this._backing.resize(axis, length);
  }
  convertToBlob(options) {
    const blob = this._backing.toBlob(options?.type, options?.quality);
    return later(() => blob);
  }
}

for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
  for (const axis of Object.keys(DEFAULT_SIZE)) {
    Object.defineProperty(prototype, axis, {
      get() {
        return this._backing.size[axis];
      },
      set(length) {
        this._setLength(axis, length >>> 0);
      },
    });
  }
  prototype.getContext = function (name, options) {
    return this._backing.getContext(name, options);
  };
  prototype._picture = function () {
    return this._backing.picture();
  };
}
