// The 2D context's interfaces. Rust supplies their members, from the library's 2D canvas.
import native from "./native.js";
import { ImageData, pictureOf } from "./pictures.js";

class Interface {
  constructor() {
    throw new TypeError("Illegal constructor");
  }
}

class CanvasGradient extends Interface {}

const matrixOf = ({ a = 1, b = 0, c = 0, d = 1, e = 0, f = 0 } = {}) => [a, b, c, d, e, f];

class CanvasPattern extends Interface {
  setTransform(matrix) {
    this._setTransform(...matrixOf(matrix));
  }
}

class CanvasRenderingContext2D extends Interface {
  setTransform(...args) {
    this._setTransform(...(args.length > 1 ? args : matrixOf(args[0])));
  }
  getTransform() {
    const [a, b, c, d, e, f] = this._getTransform();
    return { a, b, c, d, e, f };
  }
  roundRect(x, y, width, height, radii = 0) {
    this._roundRect(x, y, width, height, typeof radii === "object" ? radii : [radii]);
  }
  drawImage(source, ...args) {
    this._drawImage(pictureOf(source), ...args);
  }
  createPattern(source, repetition) {
    return this._createPattern(pictureOf(source), repetition ?? "");
  }
  createImageData(width, height) {
    return width instanceof ImageData
      ? new ImageData(width.width, width.height)
      : new ImageData(Math.abs(width), Math.abs(height));
  }
  getImageData(x, y, width, height) {
    const { buffer } = this._getImageData(x, y, width, height);
    return new ImageData(new Uint8ClampedArray(buffer), Math.abs(width));
  }
  putImageData(image, ...args) {
    if (!(image instanceof ImageData)) throw new TypeError("putImageData takes an ImageData");
    this._putImageData(image.data, image.width, ...args);
  }
}

export const context2dInterfaces = { CanvasGradient, CanvasPattern, CanvasRenderingContext2D };

native.hooks.prototypes2d = Object.fromEntries(
  Object.entries(context2dInterfaces).map(([name, type]) => [name, type.prototype]),
);
native.hooks.makeException = (name, message) =>
  ["RangeError", "TypeError"].includes(name)
    ? new globalThis[name](message)
    : new DOMException(message, name);
native.defineContext2d((prototype, name, get, set) =>
  Object.defineProperty(prototype, name, { get, set, enumerable: true, configurable: true }),
);

export const createContext2d = (canvas, surface) =>
  Object.defineProperty(native.createContext2d(surface), "canvas", { value: canvas });
