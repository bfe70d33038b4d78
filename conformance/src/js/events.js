// Events, their listeners, and the `on...` handler properties.
import { clock, guarded } from "./loop.js";

export class Event {
  defaultPrevented = false;
  cancelBubble = false;
  target = null;
  currentTarget = null;
  timeStamp = clock.now;

  constructor(type, init) {
    Object.assign(this, { bubbles: false, cancelable: false }, init, { type: String(type) });
  }
  preventDefault() {
    if (this.cancelable) this.defaultPrevented = true;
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

const listenersByTarget = new WeakMap();

function listenersOf(target, type) {
  if (!listenersByTarget.has(target)) listenersByTarget.set(target, new Map());
  const byType = listenersByTarget.get(target);
  if (!byType.has(type)) byType.set(type, new Map());
  return byType.get(type);
}

function notify(target, event) {
  event.currentTarget = target;
  const handler = target["on" + event.type];
  if (typeof handler === "function") guarded(() => handler.call(target, event));
  const listeners = listenersOf(target, event.type);
  for (const [listener, options] of [...listeners]) {
    if (!listeners.has(listener)) continue;
    if (options?.once) listeners.delete(listener);
    guarded(() =>
      listener.handleEvent ? listener.handleEvent(event) : listener.call(target, event),
    );
  }
}

// `this` is undefined where a page calls the window's methods by their bare names.
export class EventTarget {
  addEventListener(type, listener, options) {
    if (listener) listenersOf(this ?? globalThis, type).set(listener, options);
  }
  removeEventListener(type, listener) {
    listenersOf(this ?? globalThis, type).delete(listener);
  }
  dispatchEvent(event) {
    let target = (event.target = this ?? globalThis);
    do {
      notify(target, event);
      target = target.parentNode ?? target.defaultView;
    } while (target && event.bubbles && !event.cancelBubble);
    return !event.defaultPrevented;
  }
}

export const fire = (target, type, init) => target.dispatchEvent(new Event(type, init));
