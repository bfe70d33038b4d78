// AbortController and its signal.
import { EventTarget, fire } from "./events.js";

export class AbortSignal extends EventTarget {
  aborted = false;
  reason = undefined;

  static any(signals) {
    const controller = new AbortController();
    for (const signal of signals) {
      const follow = () => controller.abort(signal.reason);
      if (signal.aborted) follow();
      else signal.addEventListener("abort", follow);
    }
    return controller.signal;
  }
  throwIfAborted() {
    if (this.aborted) throw this.reason;
  }
}

export class AbortController {
  signal = new AbortSignal();

  abort(reason = new DOMException("the operation was aborted", "AbortError")) {
    if (this.signal.aborted) return;
    fire(Object.assign(this.signal, { aborted: true, reason }), "abort");
  }
}
