// The global object.
import { AbortController, AbortSignal } from "./abort.js";
import { HTMLCanvasElement, OffscreenCanvas } from "./canvas.js";
import { console, print } from "./console.js";
import { context2dInterfaces } from "./context2d.js";
import { Document } from "./document.js";
import { Element, HTMLElement, HTMLTemplateElement, namedElements, SVGElement } from "./element.js";
import { current, Event, EventTarget, fire, WebGLContextEvent } from "./events.js";
import { Blob, TextDecoder, TextEncoder } from "./files.js";
import * as forms from "./forms.js";
import { HTMLImageElement, HTMLVideoElement, Image } from "./images.js";
import { getComputedStyle, matchMedia, ResizeObserver, viewport } from "./layout.js";
import { queueTask, timerFunctions } from "./loop.js";
import { XMLSerializer } from "./markup.js";
import native from "./native.js";
import * as nodes from "./nodes.js";
import { createImageBitmap, ImageBitmap, ImageData } from "./pictures.js";
import { fetch, Headers, Request, XMLHttpRequest } from "./requests.js";
import * as scripts from "./scripts.js";
import { DocumentFragment } from "./selectors.js";
import * as tables from "./tables.js";
import * as uiEvents from "./uievents.js";
import { URL, URLSearchParams } from "./url.js";
import { webGlInterfaces } from "./webgl.js";
import { Worker } from "./workers.js";

// A message takes a little time, so that a page that polls with messages does not stop the clock.
const MESSAGE_DELAY = 0.25;

function postMessage(data, _origin, transfer = []) {
  for (const buffer of transfer) buffer.transfer();
  queueTask(
    () => fire(globalThis, "message", { data, source: globalThis, origin: location.origin }),
    MESSAGE_DELAY,
  );
}

/** Whether `Date` keeps the fraction of a millisecond, as no browser's does, and whether it has had one. */
export const date = { isExact: false, hasHadFraction: false };

/** `Date`, reading the time from `now`. */
function dateOn(now) {
  Date.now = () => {
    const time = now();
    date.hasHadFraction ||= time % 1 !== 0;
    return date.isExact ? time : Math.floor(time);
  };
  const { now: read } = Date;
  function present(type, newTarget) {
    const time = read();
    const result = Reflect.construct(type, [time], newTarget);
    if (time % 1 !== 0) {
      result.getTime = result.valueOf = () => type.prototype.getTime.call(result) + (time % 1);
    }
    return result;
  }
  return (Date.prototype.constructor = new Proxy(Date, {
    construct: (type, parts, newTarget) =>
      parts.length > 0 ? Reflect.construct(type, parts, newTarget) : present(type, newTarget),
    apply: (type) => String(new type(read())),
  }));
}

const { handlerProperties, pointer: _, ...inputInterfaces } = uiEvents;
Object.assign(Document.prototype, handlerProperties);

const interfaces = {
  ...Object.assign({}, context2dInterfaces, forms, inputInterfaces, nodes, scripts, tables),
  ...{ HTMLCanvasElement, HTMLImageElement, HTMLVideoElement, OffscreenCanvas },
  ...{ Document, DocumentFragment, Element, HTMLElement, HTMLTemplateElement, SVGElement },
  ...{ Blob, Event, EventTarget, ImageBitmap, ImageData, ResizeObserver, WebGLContextEvent },
  ...{ TextDecoder, TextEncoder, URL, URLSearchParams, XMLSerializer },
  ...{ AbortController, AbortSignal, Headers, Request, Worker, XMLHttpRequest },
  // Nothing is one, but libraries ask.
  XMLDocument: class XMLDocument extends Document {},
};
// Libraries tell an image from a canvas by `Object.prototype.toString`.
for (const [value, { prototype }] of Object.entries(interfaces))
  Object.defineProperty(prototype, Symbol.toStringTag, { value, configurable: true });

/** Makes the global object into the window of the page at `url`. `epoch` is the date at time 0. */
export function createWindow(url, now, epoch = 0) {
  Object.setPrototypeOf(globalThis, Object.setPrototypeOf(namedElements, EventTarget.prototype));
  Object.defineProperty(globalThis, Symbol.toStringTag, { value: "Window" });
  const globals = {
    ...interfaces,
    ...{ console, createImageBitmap, fetch, gc: native.collectGarbage, Image, postMessage },
    ...{ window: globalThis, self: globalThis, parent: globalThis, top: globalThis },
    ...{ getComputedStyle, matchMedia },
    ...timerFunctions,
    ...webGlInterfaces,
    ...handlerProperties,
    ...{ pageXOffset: 0, pageYOffset: 0, scrollX: 0, scrollY: 0, focus() {} },
    CustomEvent: Event,
    Date: dateOn(() => epoch + now()),
    performance: { now },
    alert: (message = "") => print(String(message)),
    document: new Document(url),
    location: new URL(url),
    navigator: { userAgent: "webgl-native", appVersion: "", platform: "", language: "en" },
    // Libraries look in it for what they can do without.
    Intl: {},
    screen: { ...viewport },
    innerWidth: viewport.width,
    innerHeight: viewport.height,
    devicePixelRatio: 1,
    name: "",
    onload: null,
  };
  for (const [name, value] of Object.entries(globals)) {
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  }
  Object.defineProperty(namedElements, "event", {
    configurable: true,
    get: () => current.event,
    set: (value) =>
      Object.defineProperty(globalThis, "event", { value, writable: true, configurable: true }),
  });
}

native.hooks.toArray = (iterable) => [...iterable];
