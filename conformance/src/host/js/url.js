// URLs, as far as a page that is served from one folder needs them.

const PARTS = /^([a-z][a-z\d+.-]*:)?(?:\/\/([^/?#]*))?([^?#]*)(\?[^#]*)?(#[^]*)?$/i;

/** Decodes percent escapes, and leaves those that are not valid as they stand. */
export function decode(text) {
  return text.replace(/(%[\da-f]{2})+/gi, (escapes) =>
    new TextDecoder().decode(Uint8Array.fromHex(escapes.replaceAll("%", ""))),
  );
}

export class URLSearchParams {
  #pairs;

  constructor(query = "") {
    const fields = String(query).replace(/^\?/, "").split("&").filter(Boolean);
    this.#pairs = fields.map((field) =>
      /([^=]*)=?(.*)/.exec(field.replaceAll("+", " ")).slice(1).map(decode),
    );
  }
  get(name) {
    return this.#pairs.find(([key]) => key === name)?.[1] ?? null;
  }
  has(name) {
    return this.get(name) !== null;
  }
  set(name, value) {
    this.#pairs = [...this.#pairs.filter(([key]) => key !== name), [name, String(value)]];
  }
  [Symbol.iterator]() {
    return this.#pairs.values();
  }
  toString() {
    return this.#pairs.map((pair) => pair.map(encodeURIComponent).join("=")).join("&");
  }
}

function withoutDots(path) {
  const segments = [];
  for (const segment of path
    .replace(/\/\.\.?$/, "$&/")
    .split("/")
    .slice(1)) {
    if (segment === "..") segments.pop();
    else if (segment !== ".") segments.push(segment);
  }
  return "/" + segments.join("/");
}

export class URL {
  constructor(url, base) {
    let [, protocol, host, path, search, hash] = PARTS.exec(String(url).trim());
    if (!protocol) {
      if (base === undefined) throw new TypeError(`"${url}" is not a URL`);
      const parent = new URL(base);
      protocol = parent.protocol;
      if (host === undefined) {
        host = parent.host;
        if (path === "") [path, search] = [parent.pathname, search ?? parent.search];
        else if (!path.startsWith("/")) path = parent.pathname.replace(/[^/]*$/, "") + path;
      }
    }
    this.protocol = protocol.toLowerCase();
    this.host = host ?? "";
    [this.hostname, this.port = ""] = this.host.split(":");
    this.pathname = host ? withoutDots(path.replaceAll("\\", "/")) : path;
    this.search = search ?? "";
    this.hash = hash ?? "";
  }
  #params = null;
  get searchParams() {
    return (this.#params ??= new URLSearchParams(this.search));
  }
  get origin() {
    return this.protocol + (this.host && "//" + this.host);
  }
  get href() {
    const search = this.#params ? `?${this.#params}`.replace(/^\?$/, "") : this.search;
    return this.origin + this.pathname + search + this.hash;
  }
  toString() {
    return this.href;
  }
}

/** The absolute form of a URL that the page wrote. */
export const resolve = (url) => new URL(url, document.URL).href;
