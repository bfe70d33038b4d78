// What `page.rs` calls.
import { contextRequests } from "./canvas.js";
import { clock, isIdle, isTaskDue, step } from "./loop.js";
import native from "./native.js";
import { composite, finishLinksWhenPolled, reportDriverFaults } from "./webgl.js";
import { createWindow, date } from "./window.js";

// A test that has thrown has failed, and gets this many more milliseconds to finish its assertions.
const GRACE_AFTER_ERROR = 10000;

/** Runs a test page until it finishes or never can, and returns whether it finished. */
export function runTest(url) {
  // Tests time their own work, so the time that they read also advances while they run.
  const realNow = performance.now.bind(performance);
  createWindow(url, () => clock.now + realNow() - clock.slept);
  let isFinished = false;
  globalThis.parent = {
    webglTestHarness: {
      reportResults(_url, success, message, isSkipped) {
        if (!success) native.reportFailed(message);
        else if (!isSkipped) native.reportPassed();
      },
      notifyFinished() {
        isFinished = true;
      },
    },
  };
  document._load();
  while (!isFinished && !isIdle() && clock.now < clock.firstErrorAt + GRACE_AFTER_ERROR) step();
  reportDriverFaults();
  return isFinished;
}

/** The sequence that `Window::random` gives a port on the fixed clock. */
function seededRandom() {
  let state = 1;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export function useExactDate() {
  date.isExact = true;
}

let isLoaded = false;

export function runToFrame(url, frame) {
  if (!isLoaded) {
    isLoaded = true;
    createWindow(url, () => clock.now);
    Math.random = seededRandom();
    finishLinksWhenPolled();
    document._load();
  }
  while (clock.frame < frame || (clock.frame === 0 && isTaskDue())) step();
  reportDriverFaults();
}

const firstCanvas = () =>
  isLoaded ? document._descendants("canvas").find((it) => it._backing) : undefined;

export function firstPicture() {
  // Each frame ends with compositing, and before the first nothing has been shown.
  if (clock.frame === 0) composite();
  return firstCanvas()?._picture();
}

export const usage = () => ({
  ...contextRequests,
    readDateBetweenMilliseconds: date.hasHadFraction,
  firstCanvasHasContext: firstCanvas()?._backing.hasContext ?? false,
});
