// The interfaces for URLs. Rust parses them.
import native from "./native.js";

const parseQuery = (query) => native.parseQuery(String(query).replace(/^\?/, ""));
/** For the parameters of a URL, that URL's `search` is where they are kept. */
const owners = new WeakMap();

export class URLSearchParams {
  constructor(query = "") {
    const pairs = Object(query) !== query ? parseQuery(query) : query;
    const search = native.formatQuery(Symbol.iterator in pairs ? pairs : Object.entries(pairs));
    owners.set(this, { search });
  }
  get(name) {
    return [...this].find(([key]) => key === name)?.[1] ?? null;
  }
  has(name) {
    return this.get(name) !== null;
  }
  set(name, value) {
    const others = [...this].filter(([key]) => key !== name);
    owners.get(this).search = native.formatQuery([...others, [name, value]]);
  }
  [Symbol.iterator]() {
    return parseQuery(owners.get(this).search).values();
  }
  toString() {
    return native.formatQuery(this);
  }
}

export class URL {
  #href;

  constructor(url, base) {
    this.#href = native.parseUrl(url, base);
    if (this.#href === null) throw new TypeError(`"${url}" is not a URL`);
  }
  get searchParams() {
    const params = new URLSearchParams();
    owners.set(params, this);
    return params;
  }
  toString() {
    return this.#href;
  }

  static {
    for (const part of "href origin protocol host hostname port pathname search hash".split(" ")) {
      Object.defineProperty(this.prototype, part, {
        get() {
          return native.urlPart(this.#href, part);
        },
        set(value) {
          this.#href = native.withUrlPart(this.#href, part, value);
        },
      });
    }
  }
}

/** The absolute form of a URL that the page wrote, or the same text if it is not valid. */
export const resolve = (url, base = document.baseURI) => native.parseUrl(url, base) ?? String(url);
