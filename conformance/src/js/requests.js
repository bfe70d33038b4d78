// XMLHttpRequest and fetch. Every request is a GET, and files have no headers.
import { EventTarget, fire } from "./events.js";
import { Blob, isReachable, readBytes } from "./files.js";
import { later, queueTask } from "./loop.js";
import native from "./native.js";
import { resolve } from "./url.js";

const BODY_READERS = {
  text: (bytes, encoding) => native.decodeText(bytes, encoding),
  json: (bytes) => JSON.parse(native.decodeText(bytes)),
  arrayBuffer: (bytes) => bytes.slice().buffer,
  blob: (bytes) => new Blob([bytes]),
};

function get(url) {
  const bytes = readBytes(url);
  if (bytes) return { status: 200, statusText: "OK", bytes };
  return isReachable(url)
    ? { status: 404, statusText: "Not Found", bytes: new Uint8Array() }
    : null;
}

export class Headers {
  #values = new Map();

  constructor(init = []) {
    for (const pair of Symbol.iterator in init ? init : Object.entries(init)) this.append(...pair);
  }
  get(name) {
    return this.#values.get(name.toLowerCase()) ?? null;
  }
  has(name) {
    return this.get(name) !== null;
  }
  set(name, value) {
    this.#values.set(name.toLowerCase(), String(value));
  }
  append(name, value) {
    this.set(name, this.has(name) ? `${this.get(name)}, ${value}` : value);
  }
  [Symbol.iterator]() {
    return this.#values.entries();
  }
}

export class Request {
  constructor(input, options) {
    this.url = resolve(input instanceof Request ? input.url : input);
    this.headers = new Headers(options?.headers ?? input.headers);
    this.signal = options?.signal ?? input.signal;
  }
}

export async function fetch(input, options) {
  const { url, signal } = new Request(input, options);
  // A page may revoke a blob's URL as soon as it has asked for it.
  const reply = get(url);
  return later(() => {
    signal?.throwIfAborted();
    if (!reply) throw new TypeError(`cannot fetch ${url}: this host has no network`);
    const { status, statusText, bytes } = reply;
    const response = { ok: status === 200, status, statusText, url, headers: new Headers() };
    for (const [name, read] of Object.entries(BODY_READERS))
      response[name] = () => later(() => read(bytes));
    return response;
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
  responseURL = "";
  #url;
  #isAsync;
  #encoding;

  open(_method, url, isAsync = true) {
    this.#url = resolve(url);
    this.#isAsync = isAsync;
    this.readyState = 1;
  }
  abort() {
    this.readyState = 0;
  }
  overrideMimeType(type) {
    this.#encoding = /charset="?([\w-]+)/i.exec(type)?.[1];
  }
  setRequestHeader() {}
  getResponseHeader() {
    return null;
  }
  getAllResponseHeaders() {
    return "";
  }

  send() {
    if (this.#isAsync) queueTask(() => this.readyState === 1 && this.#receive());
    else if (!this.#receive()) throw new DOMException(`cannot load ${this.#url}`, "NetworkError");
  }

  #receive() {
    const reply = get(this.#url);
    this.readyState = XMLHttpRequest.DONE;
    if (reply) {
      const type = this.responseType.replace("buffer", "Buffer") || "text";
      this.status = reply.status;
      this.statusText = reply.statusText;
      this.responseURL = this.#url;
      this.response =
        type === "json" && reply.status !== 200
          ? null
          : BODY_READERS[type](reply.bytes, this.#encoding);
      if (type === "text") this.responseText = this.response;
    }
    for (const type of ["readystatechange", reply ? "load" : "error", "loadend"]) fire(this, type);
    return reply !== null;
  }
}
