// Pointer lock and full screen, which only a page in a window has.
import { Document } from "./document.js";
import { Element } from "./element.js";
import { fire } from "./events.js";

/** What the page has asked of the window, as pairs of a mode's name and whether it is wanted. */
export const requests = [];
const modes = {};

for (const name of ["PointerLock", "Fullscreen"]) {
  const mode = (modes[name] = { candidate: null, element: null, waiting: [] });
  const type = name.toLowerCase();
  Element.prototype["request" + name] = function () {
    mode.candidate = this;
    if (mode.element) return Promise.resolve(void (mode.element = this));
    requests.push([name, true]);
    const promise = new Promise((resolve, reject) => mode.waiting.push({ resolve, reject }));
    // Most pages listen for the event, and leave the promise alone.
    promise.catch(() => {});
    return promise;
  };
  Document.prototype["exit" + name] = async () => void requests.push([name, false]);
  Object.assign(Document.prototype, { [`on${type}change`]: null, [`on${type}error`]: null });
  const property = name[0].toLowerCase() + name.slice(1) + "Element";
  Object.defineProperty(Document.prototype, property, { get: () => mode.element });
}
Document.prototype.fullscreenEnabled = true;

/** The window has entered or left a mode, or has refused to. */
export function settle(name, isOn, isRefused) {
  const mode = modes[name];
  mode.element = isOn ? mode.candidate : null;
  for (const { resolve, reject } of mode.waiting.splice(0))
    isRefused ? reject(new DOMException("the window refused", "NotAllowedError")) : resolve();
  const target = name === "Fullscreen" && mode.candidate?.isConnected ? mode.candidate : document;
  fire(target, name.toLowerCase() + (isRefused ? "error" : "change"), { bubbles: true });
}
