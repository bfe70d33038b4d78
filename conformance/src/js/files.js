// Where a URL's bytes come from: a data URL, a blob, or a file under the root folder. There is no network.
import { later } from "./loop.js";
import native from "./native.js";
import { resolve, URL } from "./url.js";

export class TextDecoder {
  constructor(label = "utf-8") {
    this.encoding = native.encodingName(label)?.toLowerCase();
    if (!this.encoding) throw new RangeError(`"${label}" is not an encoding`);
  }
  decode(bytes = new Uint8Array()) {
    return native.decodeText(bytes, this.encoding);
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

export const isReachable = (url) => /^(data|blob):/.test(url) || native.isServed(url);

function load(url) {
  if (url.startsWith("data:")) return native.readDataUrl(url);
  if (!url.startsWith("blob:")) return native.readFile(url);
  if (!blobsByUrl.has(url)) throw new Error("there is no such blob");
  return blobsByUrl.get(url)._bytes;
}

/** An absolute URL as messages give it. */
export const nameOf = (url) =>
  url.replaceAll("/..%2F", "/..").replace("http://localhost/..", "..").slice(0, 200);

/** The bytes at `url`, or null after reporting why there are none. */
export function readBytes(url, isScript = false) {
  const absolute = resolve(url);
  try {
    return load(absolute);
  } catch (error) {
    const isNeeded = isScript || error.name === "SecurityError";
    const report = isNeeded ? native.reportMissing : native.reportConsole;
    report(`cannot load ${nameOf(absolute)}: ${error.message}`);
    return null;
  }
}

export function readText(url, { isScript, encoding }) {
  const bytes = readBytes(url, isScript);
  return bytes && native.decodeText(bytes, encoding);
}
