// Events, their listeners, and the `on...` handler properties.
import { guarded, time } from "./loop.js";

export class Event {
  defaultPrevented = false;
  cancelBubble = false;
  target = null;
  currentTarget = null;
  eventPhase = 0;
  isTrusted = false;
  timeStamp = time();

  constructor(type, init) {
    Object.assign(this, { bubbles: false, cancelable: false }, init, { type: String(type) });
  }
  preventDefault() {
    if (this.cancelable && !this._isPassive) this.defaultPrevented = true;
  }
  get returnValue() {
    return !this.defaultPrevented;
  }
  set returnValue(value) {
    if (!value) this.preventDefault();
  }
  get srcElement() {
    return this.target;
  }
  composedPath() {
    return this.currentTarget ? pathFrom(this.target) : [];
  }
  stopImmediatePropagation() {
    this.cancelBubble = this._isStopped = true;
  }
  stopPropagation() {
    this.cancelBubble = true;
  }
}

export class WebGLContextEvent extends Event {
  constructor(type, init) {
    super(type, init);
    this.statusMessage = String(init?.statusMessage ?? "");
  }
}

const [CAPTURING, AT_TARGET, BUBBLING] = [1, 2, 3];
const listenersByTarget = new WeakMap();

function listenersOf(target, type, captures) {
  if (!listenersByTarget.has(target)) listenersByTarget.set(target, new Map());
  const [byType, key] = [listenersByTarget.get(target), `${+captures}${type}`];
  if (!byType.has(key)) byType.set(key, new Map());
  return byType.get(key);
}

const capturesWith = (options) => Boolean(typeof options === "object" ? options?.capture : options);

function pathFrom(target) {
  const path = [];
  for (; target; target = target.parentNode ?? target.defaultView) path.push(target);
  return path;
}

const hears = (target, type) =>
  target["on" + type] || [true, false].some((it) => listenersOf(target, type, it).size > 0);

function notify(target, event, captures) {
  if (event.cancelBubble) return;
  event.currentTarget = target;
  event.eventPhase = target === event.target ? AT_TARGET : captures ? CAPTURING : BUBBLING;
  // As in Chromium, the old name serves a target that does not listen for the new one.
  const isLegacy = event.isTrusted && event.type === "wheel" && !hears(target, "wheel");
  if (isLegacy) event.type = "mousewheel";
  const handler = !captures && target["on" + event.type];
  if (typeof handler === "function")
    guarded(() => handler.call(target, event) === false && event.preventDefault());
  const listeners = listenersOf(target, event.type, captures);
  for (const [listener, options] of [...listeners]) {
    if (event._isStopped || !listeners.has(listener)) continue;
    if (options?.once || options?.signal?.aborted) listeners.delete(listener);
    if (options?.signal?.aborted) continue;
    event._isPassive = options?.passive;
    guarded(() =>
      listener.handleEvent ? listener.handleEvent(event) : listener.call(target, event),
    );
    event._isPassive = false;
  }
  if (isLegacy) event.type = "wheel";
}

// `this` is undefined where a page calls the window's methods by their bare names.
export class EventTarget {
  addEventListener(type, listener, options) {
    if (listener)
      listenersOf(this ?? globalThis, type, capturesWith(options)).set(listener, options);
  }
  removeEventListener(type, listener, options) {
    listenersOf(this ?? globalThis, type, capturesWith(options)).delete(listener);
  }
  dispatchEvent(event) {
    const path = pathFrom((event.target = this ?? globalThis));
    const outer = current.event;
    current.event = event;
    for (const target of path.toReversed()) notify(target, event, true);
    for (const target of event.bubbles ? path : path.slice(0, 1)) notify(target, event, false);
    current.event = outer;
    Object.assign(event, {
      currentTarget: null,
      eventPhase: 0,
      cancelBubble: false,
      _isStopped: false,
    });
    return !event.defaultPrevented;
  }
}

/** What `window.event` gives. */
export const current = { event: undefined };

export const fire = (target, type, init) => target.dispatchEvent(new Event(type, init));
