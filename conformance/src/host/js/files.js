// Where a URL's bytes come from: a data URL, a blob, or a file under the root folder. There is no network.
import { later } from "./loop.js";
import native from "./native.js";
import { decode, resolve, URL } from "./url.js";

export class TextDecoder {
  decode(bytes) {
    return native.decodeText(bytes);
  }
}

export class TextEncoder {
  encode(text = "") {
    return native.encodeText(text);
  }
}

function bytesOf(part) {
  if (part instanceof Blob) return part._bytes;
  if (part instanceof ArrayBuffer) return new Uint8Array(part);
  if (ArrayBuffer.isView(part))
    return new Uint8Array(part.buffer, part.byteOffset, part.byteLength);
  return native.encodeText(part);
}

export class Blob {
  constructor(parts = [], options) {
    const chunks = Array.from(parts, bytesOf);
    this.type = options?.type ?? "";
    this.size = chunks.reduce((size, chunk) => size + chunk.length, 0);
    this._bytes = new Uint8Array(this.size);
    chunks.reduce((offset, chunk) => (this._bytes.set(chunk, offset), offset + chunk.length), 0);
  }
  arrayBuffer() {
    return later(() => this._bytes.slice().buffer);
  }
  text() {
    return later(() => native.decodeText(this._bytes));
  }
}

const blobsByUrl = new Map();
let blobUrls = 0;

URL.createObjectURL = (blob) => {
  const url = `blob:${++blobUrls}`;
  blobsByUrl.set(url, blob);
  return url;
};
URL.revokeObjectURL = (url) => void blobsByUrl.delete(url);

export const isReachable = (url) =>
  ["data:", "blob:", location.origin].includes(new URL(url, document.URL).origin);

function load(url) {
  const { protocol, pathname, href } = new URL(url, document.URL);
  if (!isReachable(url)) throw new Error("this host has no network; put a copy beside the page");
  if (protocol === "data:") return native.readDataUrl(href);
  if (protocol !== "blob:") return native.readFile(decode(pathname));
  if (!blobsByUrl.has(href)) throw new Error("there is no such blob");
  return blobsByUrl.get(href)._bytes;
}

/** The bytes at `url`, or null after saying on the console why there are none. */
export function readBytes(url) {
  try {
    return load(url);
  } catch (error) {
    native.reportConsole(`cannot load ${resolve(url).slice(0, 200)}: ${error.message}`);
    return null;
  }
}

export function readText(url) {
  const bytes = readBytes(url);
  return bytes && native.decodeText(bytes);
}
