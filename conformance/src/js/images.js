// The img and video elements.
import { HTMLElement } from "./element.js";
import { fire } from "./events.js";
import { nameOf, readBytes } from "./files.js";
import { later, queueTask } from "./loop.js";
import native from "./native.js";
import { resolve } from "./url.js";
import { setLoading } from "./webgl.js";

/** In the order in which they will finish. */
export const loadingImages = new Set();

function decodeOrReport(bytes, url) {
  try {
    return native.decodeImage(bytes);
  } catch (error) {
    native.reportConsole(`cannot load ${nameOf(url)}: ${error.message}`);
    return null;
  }
}

export class HTMLImageElement extends HTMLElement {
  /** Whether the parser made it, and it has yet to be anywhere but in a template. */
  _isHeld = false;
  complete = true;
  naturalWidth = 0;
  naturalHeight = 0;
  #picture = null;
  #requests = 0;

  get src() {
    return this.hasAttribute("src") ? resolve(this.getAttribute("src")) : "";
  }
  set src(url) {
    this.setAttribute("src", url);
  }
  get width() {
    return parseInt(this.getAttribute("width") ?? this.naturalWidth);
  }
  set width(width) {
    this.setAttribute("width", width >>> 0);
  }
  get height() {
    return parseInt(this.getAttribute("height") ?? this.naturalHeight);
  }
  set height(height) {
    this.setAttribute("height", height >>> 0);
  }

  decode() {
    return later(() => {
      if (!this.complete) return this.decode();
      if (!this.#picture) throw new DOMException("the image cannot be decoded", "EncodingError");
    });
  }

  _inserted() {
    if (!this._isHeld || this.getRootNode()._isInert) return;
    this._isHeld = false;
    if (this.hasAttribute("src")) this._attributeChanged("src");
  }

  _attributeChanged(name) {
    if (name !== "src" || this._isHeld) return;
    const url = this.src;
    const request = ++this.#requests;
    const bytes = this.getAttribute("src") ? readBytes(url) : null;
    this.complete = false;
    loadingImages.delete(this);
    loadingImages.add(this);
    setLoading(true);
    queueTask(() => {
      if (request !== this.#requests) return;
      loadingImages.delete(this);
      setLoading(loadingImages.size > 0);
      this.#picture = bytes && decodeOrReport(bytes, url);
      [this.naturalWidth, this.naturalHeight] = this.#picture
        ? native.pictureSize(this.#picture)
        : [0, 0];
      this.complete = true;
      fire(this, this.#picture ? "load" : "error");
    });
  }

  _picture() {
    return this.#picture ?? native.createSurface(0, 0);
  }
}

export function Image(width, height) {
  const image = new HTMLImageElement("img");
  if (width !== undefined) image.width = width;
  if (height !== undefined) image.height = height;
  return image;
}
Image.prototype = HTMLImageElement.prototype;

/** A video element in a browser with no codecs: it is a source of pixels, but never has any. */
export class HTMLVideoElement extends HTMLElement {
  canPlayType() {
    return "";
  }
  _picture() {
    return native.createSurface(0, 0);
  }
}
