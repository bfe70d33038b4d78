// As much of a worker as a library needs to load files in one. It runs as tasks of the page's own
// thread, shares the page's globals, and is given the very objects that are posted.
import { EventTarget, fire } from "./events.js";
import { readText } from "./files.js";
import { queueTask } from "./loop.js";

export class Worker extends EventTarget {
  #scope = new EventTarget();
  #isRunning = true;

  constructor(url) {
    super();
    const scope = this.#scope;
    Object.assign(scope, {
      self: scope,
      window: undefined,
      document: undefined,
      onmessage: null,
      addEventListener: scope.addEventListener.bind(scope),
      postMessage: (data) => this.#deliver(this, data),
    });
    const source = readText(url, { isScript: true });
    queueTask(() => {
      if (source === null) fire(this, "error");
      else if (this.#isRunning)
        new Function("self", `with (self) {${source}\n}`).call(scope, scope);
    });
  }
  #deliver(target, data) {
    queueTask(() => this.#isRunning && fire(target, "message", { data }));
  }
  postMessage(data) {
    this.#deliver(this.#scope, data);
  }
  terminate() {
    this.#isRunning = false;
  }
}
