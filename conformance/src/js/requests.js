// XMLHttpRequest and fetch.
import { EventTarget, fire } from "./events.js";
import { Blob, isReachable, readBytes } from "./files.js";
import { later, queueTask } from "./loop.js";
import native from "./native.js";
import { resolve } from "./url.js";

const BODY_READERS = {
  text: (bytes) => native.decodeText(bytes),
  json: (bytes) => JSON.parse(native.decodeText(bytes)),
  arrayBuffer: (bytes) => bytes.slice().buffer,
  blob: (bytes) => new Blob([bytes]),
};

function get(url) {
  const bytes = readBytes(url);
  if (bytes) return { status: 200, statusText: "OK", bytes };
  return isReachable(resolve(url))
    ? { status: 404, statusText: "Not Found", bytes: new Uint8Array() }
    : null;
}

export function fetch(url) {
  return later(() => {
    const reply = get(url);
    if (!reply) throw new TypeError(`cannot fetch ${url}: this host has no network`);
    const { status, statusText, bytes } = reply;
    const readers = Object.entries(BODY_READERS).map(([name, read]) => [
      name,
      () => later(() => read(bytes)),
    ]);
    return {
      ok: status === 200,
      status,
      statusText,
      url: resolve(url),
      ...Object.fromEntries(readers),
    };
  });
}

export class XMLHttpRequest extends EventTarget {
  static DONE = 4;
  DONE = XMLHttpRequest.DONE;
  readyState = 0;
  status = 0;
  responseType = "";
  response = null;
  responseText = "";
  #url;
  #isAsync;

  open(_method, url, isAsync = true) {
    this.#url = url;
    this.#isAsync = isAsync;
    this.readyState = 1;
  }
  // Files have no headers, and text is always read as UTF-8.
  overrideMimeType() {}
  setRequestHeader() {}

  send() {
    if (this.#isAsync) queueTask(() => this.#receive());
    else if (!this.#receive()) throw new DOMException(`cannot load ${this.#url}`, "NetworkError");
  }

  #receive() {
    const reply = get(this.#url);
    this.readyState = XMLHttpRequest.DONE;
    if (reply) {
      const type = this.responseType.replace("buffer", "Buffer") || "text";
      this.status = reply.status;
      this.statusText = reply.statusText;
      this.response =
        type === "json" && reply.status !== 200 ? null : BODY_READERS[type](reply.bytes);
      if (type === "text") this.responseText = this.response;
    }
    for (const type of ["readystatechange", reply ? "load" : "error", "loadend"]) fire(this, type);
    return reply !== null;
  }
}
