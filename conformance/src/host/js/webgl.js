// WebGL's interfaces, and what a browser does for a context: compositing, events and object identity.
// Rust supplies the methods and constants.
import { WebGLContextEvent } from "./events.js";
import { clock, observers, queueTask } from "./loop.js";
import native from "./native.js";

function defineInterface(name, parent) {
  const type = function () {
    throw new TypeError("Illegal constructor");
  };
  Object.defineProperty(type, "name", { value: name });
  Object.defineProperty(type.prototype, Symbol.toStringTag, { value: name });
  if (parent) Object.setPrototypeOf(type.prototype, parent.prototype);
  return type;
}

const WebGLObject = defineInterface("WebGLObject");
const named = (names, parent) =>
  Object.fromEntries(names.split(" ").map((name) => [name, defineInterface(name, parent)]));
export const webGlInterfaces = {
  WebGLObject,
  ...named(
    "WebGLBuffer WebGLFramebuffer WebGLProgram WebGLRenderbuffer WebGLShader WebGLTexture",
    WebGLObject,
  ),
  ...named("WebGLRenderingContext WebGLUniformLocation WebGLActiveInfo WebGLShaderPrecisionFormat"),
};
const interfaces = {
  ...webGlInterfaces,
  ...named("WebGLVertexArrayObjectOES WebGLTimerQueryEXT", WebGLObject),
};
native.hooks.prototypes = Object.fromEntries(
  Object.entries(interfaces).map(([name, type]) => [name, type.prototype]),
);

/** For each context and each of its extensions: `{ context, owner, canvas, objects, extensions }`. */
const STATE = Symbol("state");
const liveStates = new Set(); // Of WeakRefs.

function forEachState(visit) {
  for (const reference of liveStates) {
    const state = reference.deref();
    if (state) visit(state);
    else liveStates.delete(reference);
  }
}

const { WebGLRenderingContext } = interfaces;
native.hooks.defineAttribute = (prototype, name, get, set) =>
  Object.defineProperty(prototype, name, { get, set, enumerable: true, configurable: true });
native.defineContextMembers(WebGLRenderingContext, WebGLRenderingContext.prototype);
native.hooks.defineAttribute(WebGLRenderingContext.prototype, "canvas", function () {
  return this[STATE].owner;
});

// A handle always appears to the page as the same object, with the properties that the page gave it.
native.hooks.objectsOf = (receiver) => receiver[STATE].objects;
native.hooks.extensionObject = (context, name, candidate) => {
  // Links now run on another thread, which a clock that jumps would leave behind.
  if (name === "KHR_parallel_shader_compile") clock.isPaced = true;
  const state = context[STATE];
  Object.defineProperties(candidate, {
    [STATE]: { value: state },
    [Symbol.toStringTag]: { value: name },
  });
  return (state.extensions[name] ??= candidate);
};

let imagesLoading = 0;

/** While an image is on its way, the library does not warn of textures that have none. */
export function countLoadingImages(change) {
  imagesLoading += change;
  forEachState(({ canvas }) => native.setLoading(canvas, imagesLoading > 0));
}

export function createWebGlContext(owner, canvas, options) {
  // The engine does not know how much memory an unreachable context holds.
  if (liveStates.size > 0) native.collectGarbage();
  const context = native.createContext(canvas, Object(options), (statusMessage) => {
    native.reportConsole(statusMessage);
    owner.dispatchEvent(
      new WebGLContextEvent("webglcontextcreationerror", { cancelable: true, statusMessage }),
    );
  });
  if (!context) return null;
  const state = {
    context,
    owner,
    canvas,
    objects: Object.create(null),
    extensions: {},
    isDispatchQueued: false,
  };
  liveStates.add(new WeakRef(state));
  countLoadingImages(0);
  return Object.defineProperty(context, STATE, { value: state });
}

function dispatchContextEvents(state) {
  state.isDispatchQueued = false;
  native.dispatchContextEvents(state.canvas, (type) => {
    // Only WEBGL_lose_context outlives a loss.
    if (type === "webglcontextlost")
      state.extensions = { WEBGL_lose_context: state.extensions.WEBGL_lose_context };
    const event = new WebGLContextEvent(type, { cancelable: true });
    state.owner.dispatchEvent(event);
    // In a browser these run as each listener returns, in time to prevent the default.
    native.runMicrotasks();
    return !event.defaultPrevented;
  });
}

observers.task.push(() =>
  forEachState((state) => {
    if (state.isDispatchQueued || !native.hasContextEvents(state.canvas)) return;
    state.isDispatchQueued = true;
    queueTask(() => dispatchContextEvents(state));
  }),
);

/** Shows the canvases that are in the document. */
export const composite = () =>
  forEachState(({ owner, canvas }) => owner.isConnected && native.composite(canvas));
observers.frame.push(composite);

export const reportDriverFaults = () =>
  forEachState((state) => native.reportDriverFaults(state.context));

function replaceObjects(replace) {
  forEachState(({ objects }) => {
    for (const id in objects) {
      objects[id] = replace(objects[id]);
      if (!objects[id]) delete objects[id];
    }
  });
}

/** Frees what the page cannot reach. An object with no properties can be made again unnoticed, so it may go too. */
export function gc() {
  replaceObjects((object) => (Reflect.ownKeys(object).length > 0 ? object : new WeakRef(object)));
  native.collectGarbage();
  replaceObjects((object) => (object instanceof WeakRef ? object.deref() : object));
}
