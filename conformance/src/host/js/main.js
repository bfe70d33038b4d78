// The two ways to run a page.
import { clock, isIdle, isTaskDue, step } from "./loop.js";
import native from "./native.js";
import { composite, reportDriverFaults } from "./webgl.js";
import { createWindow } from "./window.js";

// A test that has thrown has failed, and gets this many more milliseconds to finish its assertions.
const GRACE_AFTER_ERROR = 10000;

const urlOf = (path) => "http://localhost/" + path.map(encodeURIComponent).join("/");

/** Runs a test page until it finishes or never can, and returns whether it finished. */
export function runTest(path) {
  // Tests time their own work, so the time that they read also advances while they run.
  const realNow = performance.now.bind(performance);
  createWindow(urlOf(path), () => clock.now + realNow() - clock.slept);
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

/** Runs a page up to an animation frame, and returns its first canvas's picture, if it has one. */
export function runFrames(path, frame) {
  createWindow(urlOf(path), () => clock.now);
  document._load();
  while (clock.frame < frame || (frame === 0 && isTaskDue())) step();
  composite();
  reportDriverFaults();
  return document.getElementsByTagName("canvas")[0]?._picture();
}
