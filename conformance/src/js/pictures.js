// ImageData and ImageBitmap. Every source of pixels has `_picture()`, which gives Rust's handle on them.
import { Blob } from "./files.js";
import { later } from "./loop.js";
import native from "./native.js";

const hasPicture = (source) => typeof source?._picture === "function";

export function pictureOf(source) {
  if (!hasPicture(source))
    throw new TypeError("the source is not an image, a canvas, an ImageData or an ImageBitmap");
  return source._picture();
}
Object.assign(native.hooks, { hasPicture, pictureOf });

export class ImageData {
  constructor(...args) {
    const given = args[0] instanceof Uint8ClampedArray ? args.shift() : null;
    const width = args[0] >>> 0;
    const height = (args[1] ?? given?.length / 4 / width) >>> 0;
    if (width === 0 || height === 0 || (given && given.length !== width * height * 4)) {
      throw new DOMException(`the data cannot make a ${width}x${height} picture`, "IndexSizeError");
    }
    Object.assign(this, {
      width,
      height,
      data: given ?? new Uint8ClampedArray(width * height * 4),
      colorSpace: "srgb",
    });
    Object.freeze(this);
  }
  _picture() {
    if (this.data.length === 0)
      throw new DOMException("the ImageData's buffer is detached", "InvalidStateError");
    return native.pictureFromPixels(this.width, this.height, this.data);
  }
}

export class ImageBitmap {
  #picture;

  constructor(picture) {
    if (!picture) throw new TypeError("Illegal constructor");
    this.#picture = picture;
    [this.width, this.height] = native.pictureSize(picture);
  }
  close() {
    this.#picture = null;
    this.width = this.height = 0;
  }
  _picture() {
    if (!this.#picture) throw new DOMException("the ImageBitmap is closed", "InvalidStateError");
    return this.#picture;
  }
}

function decodeBlob(blob) {
  try {
    return native.decodeImage(blob._bytes);
  } catch (error) {
    throw new DOMException(error.message, "InvalidStateError");
  }
}

function makeBitmap(source, crop, options) {
  const picture = source instanceof Blob ? decodeBlob(source) : pictureOf(source);
  const size = native.pictureSize(picture);
  if (size.includes(0)) throw new DOMException("the source has no picture", "InvalidStateError");
  const region = crop ?? [0, 0, ...size];
  const { resizeWidth, resizeHeight } = options;
  const width = resizeWidth ?? Math.ceil((region[2] * (resizeHeight ?? region[3])) / region[3]);
  const height = resizeHeight ?? Math.ceil((region[3] * width) / region[2]);
  return new ImageBitmap(
    native.freezePicture(
      picture,
      ...region,
      width,
      height,
      options.imageOrientation === "flipY",
      options.premultiplyAlpha !== "none",
      options.colorSpaceConversion !== "none",
    ),
  );
}

export async function createImageBitmap(source, ...args) {
  const crop = args.length >= 4 ? args.splice(0, 4) : null;
  const bitmap = makeBitmap(source, crop, args[0] ?? {});
  return later(() => bitmap);
}
