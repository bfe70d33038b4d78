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
  ...named(
    "WebGLQuery WebGLSampler WebGLSync WebGLTransformFeedback WebGLVertexArrayObject",
    WebGLObject,
  ),
  ...named("WebGLRenderingContext WebGL2RenderingContext"),
  ...named("WebGLUniformLocation WebGLActiveInfo WebGLShaderPrecisionFormat"),
};
const interfaces = {
  ...webGlInterfaces,
  ...named("WebGLVertexArrayObjectOES WebGLTimerQueryEXT", WebGLObject),
};
native.hooks.prototypes = Object.fromEntries(
  Object.entries(interfaces).map(([name, type]) => [name, type.prototype]),
);

/** For each context: `{ context, owner, canvas, extensions }`. */
const STATE = Symbol("state");
const liveStates = new Set(); // Of WeakRefs.

function forEachState(visit) {
  for (const reference of liveStates) {
    const state = reference.deref();
    if (state) visit(state);
    else liveStates.delete(reference);
  }
}

const { WebGLRenderingContext, WebGL2RenderingContext } = interfaces;
const contextTypes = [WebGLRenderingContext, WebGL2RenderingContext];
native.hooks.defineAttribute = (prototype, name, get, set) =>
  Object.defineProperty(prototype, name, { get, set, enumerable: true, configurable: true });
for (const type of contextTypes) {
  native.defineSharedMembers(type, type.prototype);
  native.hooks.defineAttribute(type.prototype, "canvas", function () {
    return this[STATE].owner;
  });
}
native.defineWebGl2Members(WebGL2RenderingContext, WebGL2RenderingContext.prototype);
native.defineAttributes();

// A handle always appears to the page as the same object. Rust numbers them, and reuses the numbers.
const objects = [];
native.hooks.rememberObject = (number, object) => void (objects[number] = new WeakRef(object));
native.hooks.recallObject = (number) => objects[number].deref();

let arePollsInstant = false;

native.hooks.extensionObject = (context, name, candidate) => {
  // Links now run on another thread, which a clock that jumps would leave behind.
  if (name === "KHR_parallel_shader_compile") clock.isPaced = !arePollsInstant;
  Object.defineProperty(candidate, Symbol.toStringTag, { value: name });
  return (context[STATE].extensions[name] ??= candidate);
};

/** Has each poll for a shader or a program wait for it, so that no frame depends on the machine's speed. */
export function finishLinksWhenPolled() {
  const COMPLETION_STATUS_KHR = 0x91b1;
  const { COMPILE_STATUS, LINK_STATUS } = WebGLRenderingContext;
  arePollsInstant = true;
  for (const [method, outcome] of [
    ["getShaderParameter", COMPILE_STATUS],
    ["getProgramParameter", LINK_STATUS],
  ]) {
    for (const { prototype } of contextTypes) {
      const get = prototype[method];
      prototype[method] = function (...args) {
        const value = get.apply(this, args);
        if (value !== false || args[1] !== COMPLETION_STATUS_KHR) return value;
        get.call(this, args[0], outcome);
        return true;
      };
    }
  }
}

let areImagesLoading = false;

/** While an image is on its way, the library does not warn of textures that have none. */
export function setLoading(isLoading) {
  if (isLoading === areImagesLoading) return;
  areImagesLoading = isLoading;
  forEachState(({ canvas }) => native.setLoading(canvas, isLoading));
}

export function createWebGlContext(owner, canvas, isWebGl2, options) {
  const context = native.createContext(canvas, isWebGl2, Object(options), (statusMessage) => {
    native.reportConsole(statusMessage);
    owner.dispatchEvent(
      new WebGLContextEvent("webglcontextcreationerror", { cancelable: true, statusMessage }),
    );
  });
  if (!context) return null;
  const state = { context, owner, canvas, extensions: {}, isDispatchQueued: false };
  liveStates.add(new WeakRef(state));
  native.setLoading(canvas, areImagesLoading);
  return Object.defineProperty(context, STATE, { value: state });
}

/** Returns false if the page prevented the default. */
function fireContextEvent(state, type) {
  // Only WEBGL_lose_context outlives a loss.
  if (type === "webglcontextlost")
    state.extensions = { WEBGL_lose_context: state.extensions.WEBGL_lose_context };
  const event = new WebGLContextEvent(type, { cancelable: true });
  state.owner.dispatchEvent(event);
  // In a browser these run as each listener returns, in time to prevent the default.
  native.runMicrotasks();
  return !event.defaultPrevented;
}

/** For an event that a window has taken from its canvas. */
export function forwardContextEvent(canvas, type) {
  let proceeds = true;
  forEachState((state) => state.canvas === canvas && (proceeds = fireContextEvent(state, type)));
  return proceeds;
}

function dispatchContextEvents(state) {
  state.isDispatchQueued = false;
  native.dispatchContextEvents(state.canvas, (type) => fireContextEvent(state, type));
}

observers.task.push(() =>
  forEachState((state) => {
    if (state.isDispatchQueued || !native.hasContextEvents(state.canvas)) return;
    state.isDispatchQueued = true;
    queueTask(() => dispatchContextEvents(state));
  }),
);

/**
 * Shows the canvases that are in the document, and waits for the others. The clock jumps over the
 * time in which a browser's GPU would catch up, so a later frame would pay for this one's draws.
 */
export const composite = () =>
  forEachState(({ owner, canvas, context }) =>
    owner.isConnected ? native.composite(canvas) : native.finishDrawing(context),
  );
observers.frame.push(composite, () => native.endFrame(clock.frame));

export const reportDriverFaults = () =>
  forEachState((state) => native.reportDriverFaults(state.context));
