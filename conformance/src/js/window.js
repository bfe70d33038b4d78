// The global object.
import { HTMLCanvasElement, OffscreenCanvas } from "./canvas.js";
import * as context2d from "./context2d.js";
import { Document } from "./document.js";
import { HTMLElement, namedElements } from "./element.js";
import { Event, EventTarget, fire, WebGLContextEvent } from "./events.js";
import { Blob, TextDecoder, TextEncoder } from "./files.js";
import * as forms from "./forms.js";
import { HTMLImageElement, HTMLVideoElement, Image } from "./images.js";
import { getComputedStyle, matchMedia, ResizeObserver, viewport } from "./layout.js";
import { queueTask, timerFunctions } from "./loop.js";
import native from "./native.js";
import * as nodes from "./nodes.js";
import { createImageBitmap, ImageBitmap, ImageData } from "./pictures.js";
import * as requests from "./requests.js";
import * as scripts from "./scripts.js";
import { URL, URLSearchParams } from "./url.js";
import { webGlInterfaces } from "./webgl.js";

// A message takes a little time, so that a page that polls with messages does not stop the clock.
const MESSAGE_DELAY = 0.25;

function postMessage(data, _origin, transfer = []) {
  for (const buffer of transfer) buffer.transfer();
  queueTask(
    () => fire(globalThis, "message", { data, source: globalThis, origin: location.origin }),
    MESSAGE_DELAY,
  );
}

function print(...values) {
  native.reportConsole(values.map(String).join(" "));
}

const console = { assert: (holds, ...values) => holds || print("assertion failed:", ...values) };
for (const name of "debug dir error group groupCollapsed groupEnd info log table time timeEnd trace warn".split(
  " ",
))
  console[name] = print;

/** `Date`, reading the time from `now`. */
function dateOn(now) {
  const wholeNow = () => Math.floor(now());
  Date.now = wholeNow;
  return (Date.prototype.constructor = new Proxy(Date, {
    construct: (type, parts, newTarget) =>
      Reflect.construct(type, parts.length > 0 ? parts : [wholeNow()], newTarget),
    apply: (type) => String(new type(wholeNow())),
  }));
}

/** Makes the global object into the window of the page at `url`. */
export function createWindow(url, now) {
  Object.setPrototypeOf(globalThis, Object.setPrototypeOf(namedElements, EventTarget.prototype));
  const globals = {
    ...Object.assign({}, context2d, forms, nodes, requests, scripts),
    ...{ HTMLCanvasElement, HTMLImageElement, HTMLVideoElement, Image, OffscreenCanvas },
    ...{ Blob, Document, Event, EventTarget, HTMLElement, ImageBitmap, ImageData },
    ...{ TextDecoder, TextEncoder, URL, URLSearchParams, WebGLContextEvent },
    ...{ console, createImageBitmap, gc: native.collectGarbage, postMessage },
    ...{ window: globalThis, self: globalThis, parent: globalThis, top: globalThis },
    ...{ getComputedStyle, matchMedia, ResizeObserver },
    ...timerFunctions,
    ...webGlInterfaces,
    Element: HTMLElement,
    ...{ CustomEvent: Event, KeyboardEvent: Event, MouseEvent: Event, WheelEvent: Event },
    Date: dateOn(now),
    performance: { now },
    alert: print,
    document: new Document(url),
    location: new URL(url),
    navigator: { userAgent: "webgl-native", platform: "", language: "en" },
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
}

native.hooks.toArray = (iterable) => [...iterable];
