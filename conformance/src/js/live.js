// What `view/` calls, to run a page in a window that shows one of its canvases.
import { webGlCanvases } from "./canvas.js";
import { fire } from "./events.js";
import { fireKey, mouseActions } from "./input.js";
import { reportSize, setViewport, viewport } from "./layout.js";
import * as loop from "./loop.js";
import { runToFrame } from "./main.js";
import { requests, settle } from "./modes.js";
import { forwardContextEvent, reportDriverFaults } from "./webgl.js";
import { createWindow } from "./window.js";

const REHEARSED_FRAMES = 120;

const canvases = () => document._descendants("canvas").filter((it) => it._backing?.hasContext);
const toShow = (all) => all.find((it) => it._backing.isWebGl) ?? all[0];

/** Runs the page on the virtual clock until it has a WebGL canvas, and describes that. */
export function rehearse(url, width, height) {
  setViewport(width, height);
  let [canvas, frame] = [undefined, 0];
  do {
    runToFrame(url, frame++);
    canvas = toShow(canvases());
  } while (!canvas?._backing.isWebGl && !loop.isIdle() && frame <= REHEARSED_FRAMES);
  return {
    number: canvas?._backing.isWebGl ? canvas._backing.number : undefined,
    width: canvas?.clientWidth || width,
    height: canvas?.clientHeight || height,
  };
}

let shown;
/** The window's size, and how much larger the page's is. */
let [size, spare] = [];

export function load(url, readClock, loan, [width, height], [pageWidth, pageHeight], ratio) {
  webGlCanvases.loan = loan;
  [size, spare] = [
    [width, height],
    [pageWidth - width, pageHeight - height],
  ];
  setViewport(pageWidth, pageHeight);
  loop.clock.readReal = readClock;
  createWindow(url, readClock, Date.now() - readClock());
  globalThis.devicePixelRatio = ratio;
  document._load();
}

/** Another window has taken over, and the page keeps its size. */
export function changeWindow(width, height) {
  [size, spare] = [
    [width, height],
    [viewport.width - width, viewport.height - height],
  ];
}

export function runTasks() {
  const now = loop.time();
  while (loop.nextTaskTime() <= now) loop.runNextTask();
}

export function runFrame(now) {
  runTasks();
  loop.runFrame(now);
  reportDriverFaults();
  const all = canvases();
  shown = toShow(all);
  return { picture: shown?._picture(), count: all.length, title: document.title };
}

export const shownSize = () => [shown.clientWidth, shown.clientHeight];
export const { wantsFrame } = loop;
export const timeToNextTask = () => loop.nextTaskTime() - loop.time();

export function resize(width, height, ratio) {
  size = [width, height];
  setViewport(...size.map((side, axis) => Math.max(1, side + spare[axis])));
  const { width: innerWidth, height: innerHeight } = viewport;
  Object.assign(globalThis, { innerWidth, innerHeight, devicePixelRatio: ratio });
  loop.runInputTask(() => fire(globalThis, "resize"));
  loop.runInputTask(() => document._descendants("*").forEach(reportSize));
}

export function mouse(type, fields) {
  const element = shown?.isConnected ? shown : (document.body ?? document.documentElement);
  const isInside = [fields.clientX, fields.clientY].every((at, axis) => at >= 0 && at < size[axis]);
  const locked = document.pointerLockElement;
  if (locked) return loop.runInputTask(() => mouseActions[type](locked, fields));
  // The canvas is stretched over the window.
  if (element === shown) {
    for (const [axis, scale] of [
      ["X", shown.clientWidth / size[0]],
      ["Y", shown.clientHeight / size[1]],
    ]) {
      fields["client" + axis] *= scale;
      fields["movement" + axis] *= scale;
    }
  }
  loop.runInputTask(() =>
    mouseActions[type](isInside ? element : document.documentElement, fields),
  );
}

export const key = (type, fields) => loop.runInputTask(() => fireKey(type, fields));

export function setFocus(hasFocus) {
  document._hasFocus = hasFocus;
  loop.runInputTask(() => {
    document._focused?._announceFocus(hasFocus);
    fire(globalThis, hasFocus ? "focus" : "blur");
  });
}

export const takeRequests = () => requests.splice(0);
export const settleMode = (...outcome) => loop.runInputTask(() => settle(...outcome));

export const contextEvent = (type) => forwardContextEvent(webGlCanvases.loan?.picture, type);

export function close() {
  for (const type of ["pagehide", "unload"]) loop.runInputTask(() => fire(globalThis, type));
}
