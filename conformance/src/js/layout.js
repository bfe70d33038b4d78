// As much layout as gives an element a size, since pages size their canvas from `clientWidth`.
import { EventTarget } from "./events.js";
import { guarded, queueTask } from "./loop.js";
import { cascade } from "./styles.js";

export const viewport = {};

const AXES = {
  width: { sides: ["Left", "Right"], min: "minWidth", max: "maxWidth", across: "height" },
  height: { sides: ["Top", "Bottom"], min: "minHeight", max: "maxHeight", across: "width" },
};
const BORDER_WIDTHS = { thin: 1, medium: 3, thick: 5 };
const UNITS = { px: 1, pt: 4 / 3, em: 16, rem: 16 };

export function setViewport(width, height) {
  Object.assign(viewport, { width, height });
  const sides = {
    vw: width,
    vh: height,
    vmin: Math.min(width, height),
    vmax: Math.max(width, height),
  };
  for (const [unit, side] of Object.entries(sides)) UNITS[unit] = side / 100;
}
setViewport(1280, 720);

/** A length in pixels, or undefined if it is none. `whole` gives what a percentage is of. */
function pixels(value, whole) {
  const [, number, unit] = /^(-?[\d.]+)(%|[a-z]*)$/.exec(value?.toLowerCase()) ?? [];
  const bare = number == 0 || document.compatMode === "BackCompat" ? 1 : undefined;
  const length = number * (unit === "%" ? whole?.() / 100 : unit ? UNITS[unit] : bare);
  return Number.isNaN(length) ? undefined : length;
}

/** An element's box, as one block inside another. Its content and its siblings count for nothing. */
class Box {
  #contents = {};
  #parent;

  constructor(element, styleOf = cascade()) {
    Object.assign(this, { element, styleOf, style: styleOf(element) });
  }
  get parent() {
    const { parentElement } = this.element;
    return (this.#parent ??= parentElement && new Box(parentElement, this.styleOf));
  }
  get #isOutOfFlow() {
    return ["absolute", "fixed"].includes(this.style.position);
  }

  #bothSides(axis, measure) {
    return measure(AXES[axis].sides[0]) + measure(AXES[axis].sides[1]);
  }
  #spacing(kind, axis) {
    const whole = () => this.#room("width");
    return this.#bothSides(axis, (side) => pixels(this.style[kind + side], whole) ?? 0);
  }
  padding(axis) {
    return this.#spacing("padding", axis);
  }
  border(axis) {
    return this.#bothSides(axis, (side) => {
      const { [`border${side}Style`]: kind = "none", [`border${side}Width`]: width } = this.style;
      if (kind === "none" || kind === "hidden") return 0;
      const length = pixels(width) ?? BORDER_WIDTHS[width] ?? BORDER_WIDTHS.medium;
      return length > 0 ? Math.max(1, Math.floor(length)) : 0;
    });
  }
  /** How much of a declared width or height is not content. */
  inset(axis) {
    return this.style.boxSizing === "border-box" ? this.padding(axis) + this.border(axis) : 0;
  }

  /** The size of the containing block, or undefined for a height that depends on content. */
  #room(axis) {
    let block = this.style.position === "fixed" ? null : this.parent;
    if (this.#isOutOfFlow) {
      while (block && (block.style.position ?? "static") === "static") block = block.parent;
      return block ? block.content(axis) + block.padding(axis) : viewport[axis];
    }
    if (!block) return viewport[axis];
    const isKnown = axis === "width" || document.compatMode === "BackCompat";
    return isKnown || block.#declared(axis) !== undefined ? block.content(axis) : undefined;
  }
  #declared(axis, property = axis) {
    const length = pixels(this.style[property], () => this.#room(axis));
    return length && Math.max(0, length - this.inset(axis));
  }
  #limited(axis, length) {
    const most = this.#declared(axis, AXES[axis].max) ?? Infinity;
    return Math.max(this.#declared(axis, AXES[axis].min) ?? 0, Math.min(length, most));
  }
  #automatic(axis) {
    const { across } = AXES[axis];
    const { [axis]: own, [across]: other } = this.element;
    if (typeof own === "number") {
      // A canvas or an image keeps its shape.
      const scaled = this.#limited(across, this.#declared(across) ?? other);
      return other > 0 ? (own * scaled) / other : own;
    }
    const edges = this.#spacing("margin", axis) + this.border(axis) + this.padding(axis);
    return (this.#room(axis) ?? viewport[axis]) - edges;
  }
  content(axis) {
    return (this.#contents[axis] ??= this.#limited(
      axis,
      this.#declared(axis) ?? this.#automatic(axis),
    ));
  }
}

/** The "width" or "height" of `element` inside its border. */
export function clientSize(element, axis) {
  const quirks = document.compatMode === "BackCompat";
  if (element === (quirks ? document.body : document.documentElement)) return viewport[axis];
  const box = new Box(element);
  return Math.round(box.content(axis) + box.padding(axis));
}

/** The size of `element` with its border. */
export function outerSize(element) {
  const box = new Box(element);
  const length = (axis) => box.content(axis) + box.padding(axis) + box.border(axis);
  return { width: length("width"), height: length("height") };
}

export function getComputedStyle(element) {
  const box = new Box(element);
  const length = (axis) => `${box.content(axis) + box.inset(axis)}px`;
  return Object.assign(box.style, { width: length("width"), height: length("height") });
}

/** No query matches, and none ever changes. */
export const matchMedia = (media) =>
  Object.assign(new EventTarget(), { media, matches: false, addListener() {} });

/** For each element, its observers and the size that each last heard of. */
const observations = new WeakMap();

/** Tells the observers of `target` if its size is new to them. */
export function reportSize(target) {
  for (const [observer, known] of [...(observations.get(target) ?? [])]) {
    const box = new Box(target);
    const [width, height] = [box.content("width"), box.content("height")];
    if (known === `${width} ${height}` || !observations.get(target).has(observer)) continue;
    observations.get(target).set(observer, `${width} ${height}`);
    const contentRect = { ...target.getBoundingClientRect(), width, height };
    const contentBoxSize = [{ inlineSize: width, blockSize: height }];
    guarded(() => observer._callback([{ target, contentRect, contentBoxSize }], observer));
  }
}

/** An element is reported at first, and when the window changes its size. */
export class ResizeObserver {
  #observed = new Set();

  constructor(callback) {
    this._callback = callback;
  }
  observe(target) {
    this.#observed.add(target);
    if (!observations.has(target)) observations.set(target, new Map());
    observations.get(target).set(this, null);
    queueTask(() => reportSize(target));
  }
  unobserve(target) {
    this.#observed.delete(target);
    observations.get(target)?.delete(this);
  }
  disconnect() {
    for (const target of this.#observed) this.unobserve(target);
  }
}
