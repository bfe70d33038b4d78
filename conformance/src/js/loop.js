// The event loop. Its clock is virtual: it jumps to whatever is due next, so a page always runs
// its tasks and frames in the same order, however fast the machine is. Only `live.js` has a real one.
import native from "./native.js";

const FRAMES_PER_SECOND = 60;
// As in browsers, timers that keep setting timers are slowed, or they would stop the clock.
const FREE_NESTING = 5;
const NESTED_DELAY = 4;

/** While `isPaced`, each frame really waits for its time, and `slept` adds up those waits. */
export const clock = { now: 0, frame: 0, firstErrorAt: Infinity, isPaced: false, slept: 0 };
/** The time, which in a window goes on while a task runs. */
export const time = () => clock.readReal?.() ?? clock.now;
/** Called after each task, and after each animation frame. */
export const observers = { task: [], frame: [] };

const tasks = new Map(); // By number. Rust keeps the numbers in order.
const timers = new Map();
const frameCallbacks = new Map();
const unhandledRejections = new Map();
let lastId = 0;
let lastTask = 0;
let nesting = 0;

export function reportError(error) {
  clock.firstErrorAt = Math.min(clock.firstErrorAt, clock.now);
  const isPlainObject = error?.toString === Object.prototype.toString;
  const text = isPlainObject ? `${error.name}: ${error.message}` : String(error);
  const stack = String(error?.stack ?? "").replace(/^.*\((host:.*|native)\)\n/gm, "");
  native.reportUncaught(`${text}\n${stack}`.trim());
}

/** Calls the page's code; an exception is reported and goes no further. */
export function guarded(callback) {
  try {
    callback();
  } catch (error) {
    reportError(error);
  }
}

native.hooks.trackRejection = (promise, reason, isHandled) => {
  if (isHandled) unhandledRejections.delete(promise);
  else unhandledRejections.set(promise, reason);
};

export function runTask(callback) {
  guarded(callback);
  native.runMicrotasks();
  unhandledRejections.forEach(reportError);
  unhandledRejections.clear();
  for (const observer of observers.task) observer();
}

export function queueTask(callback, delay = 0, depth = 0, from = time()) {
  const task = { number: ++lastTask, callback, due: from + delay, depth };
  tasks.set(task.number, task);
  native.schedule(task.due, task.number);
  return task;
}

function removeTask({ number, due }) {
  tasks.delete(number);
  native.unschedule(due, number);
}

const firstTask = () => tasks.get(native.firstScheduled());

/** A promise that a later task settles with the outcome of `work`. */
export const later = (work) => new Promise((resolve) => queueTask(resolve)).then(work);

function startTimer(handler, delay, args, repeats) {
  const id = ++lastId;
  const schedule = (from) => {
    const wait = Math.max(delay | 0, nesting > FREE_NESTING ? NESTED_DELAY : 0);
    timers.set(id, queueTask(fire, wait, nesting + 1, Math.max(from, time() - wait)));
  };
  const fire = () => {
    // From when it was due, so that a real clock's delays do not add up.
    if (repeats) schedule(clock.now);
    else timers.delete(id);
    if (typeof handler === "function") handler.apply(globalThis, args);
    else native.evaluate(String(handler), "timer");
  };
  schedule(time());
  return id;
}

function clearTimer(id) {
  if (timers.has(id)) removeTask(timers.get(id));
  timers.delete(id);
}

export const timerFunctions = {
  setTimeout: (handler, delay, ...args) => startTimer(handler, delay, args, false),
  setInterval: (handler, delay, ...args) => startTimer(handler, delay, args, true),
  clearTimeout: clearTimer,
  clearInterval: clearTimer,
  requestAnimationFrame(callback) {
    if (typeof callback !== "function") throw new TypeError("the frame callback is not a function");
    frameCallbacks.set(++lastId, callback);
    return lastId;
  },
  cancelAnimationFrame(id) {
    frameCallbacks.delete(id);
  },
};

const nextFrameTime = () => ((clock.frame + 1) * 1000) / FRAMES_PER_SECOND;

export function runFrame(now) {
  clock.now = now;
  clock.frame += 1;
  nesting = 0;
  for (const [id, callback] of [...frameCallbacks]) {
    if (frameCallbacks.delete(id)) runTask(() => callback.call(globalThis, clock.now));
  }
  for (const observer of observers.frame) observer();
}

export const wantsFrame = () => frameCallbacks.size > 0;
export const isIdle = () => tasks.size === 0 && !wantsFrame();
export const nextTaskTime = () => firstTask()?.due ?? Infinity;
export const isTaskDue = () => nextTaskTime() <= time();

export function runNextTask() {
  const task = firstTask();
  removeTask(task);
  clock.now = task.due;
  nesting = task.depth;
  runTask(task.callback);
}

/** Runs the next task or animation frame. */
export function step() {
  if (nextTaskTime() <= nextFrameTime()) return runNextTask();
  if (clock.isPaced) {
    native.sleep(nextFrameTime() - clock.now);
    clock.slept += nextFrameTime() - clock.now;
  }
  runFrame(nextFrameTime());
}

/** Runs what the user's action calls, which no timer has set off. */
export function runInputTask(callback) {
  nesting = 0;
  runTask(callback);
}
