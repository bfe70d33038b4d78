// The global object.
import { HTMLCanvasElement, OffscreenCanvas } from "./canvas.js";
import { CanvasRenderingContext2D } from "./context2d.js";
import { Document } from "./document.js";
import { HTMLElement, namedElements } from "./element.js";
import { Event, EventTarget, fire, WebGLContextEvent } from "./events.js";
import { Blob, TextDecoder, TextEncoder } from "./files.js";
import { HTMLInputElement, HTMLSelectElement } from "./forms.js";
import { HTMLImageElement, Image } from "./images.js";
import { viewport } from "./layout.js";
import { queueTask, timerFunctions } from "./loop.js";
import native from "./native.js";
import { Node, Text } from "./nodes.js";
import { createImageBitmap, ImageBitmap, ImageData } from "./pictures.js";
import { fetch, XMLHttpRequest } from "./requests.js";
import { HTMLScriptElement } from "./scripts.js";
import { URL, URLSearchParams } from "./url.js";
import { gc, webGlInterfaces } from "./webgl.js";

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
  return new Proxy(Date, {
    construct: (type, parts, newTarget) =>
      Reflect.construct(type, parts.length > 0 ? parts : [wholeNow()], newTarget),
    apply: (type) => String(new type(wholeNow())),
  });
}

/** Makes the global object into the window of the page at `url`. */
export function createWindow(url, now) {
  Object.setPrototypeOf(globalThis, Object.setPrototypeOf(namedElements, EventTarget.prototype));
  const globals = {
    ...{
      Blob,
      CanvasRenderingContext2D,
      Document,
      Event,
      EventTarget,
      Image,
      ImageBitmap,
      ImageData,
      Node,
      OffscreenCanvas,
    },
    ...{
      HTMLCanvasElement,
      HTMLElement,
      HTMLImageElement,
      HTMLInputElement,
      HTMLScriptElement,
      HTMLSelectElement,
    },
    ...{ Text, TextDecoder, TextEncoder, URL, URLSearchParams, WebGLContextEvent, XMLHttpRequest },
    ...{ console, createImageBitmap, fetch, gc, postMessage },
    ...{ window: globalThis, self: globalThis, parent: globalThis, top: globalThis },
    ...timerFunctions,
    ...webGlInterfaces,
    Element: HTMLElement,
    CustomEvent: Event,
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
    onload: null,
  };
  for (const [name, value] of Object.entries(globals)) {
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  }
}

native.hooks.toArray = (iterable) => [...iterable];
