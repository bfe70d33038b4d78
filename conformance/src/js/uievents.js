// The events of the mouse, the keyboard and the focus.
import { Event } from "./events.js";

const MODIFIERS = { shiftKey: false, ctrlKey: false, altKey: false, metaKey: false };

export class UIEvent extends Event {
  constructor(type, init) {
    super(type, { view: globalThis, detail: 0, ...init });
  }
}

export class FocusEvent extends UIEvent {}

export class KeyboardEvent extends UIEvent {
  constructor(type, init) {
    const which = init?.keyCode ?? 0;
    const legacy = { keyCode: which, which, charCode: 0 };
    super(type, { key: "", code: "", repeat: false, ...legacy, ...MODIFIERS, ...init });
  }
}

export class MouseEvent extends UIEvent {
  constructor(type, init) {
    const { clientX = 0, clientY = 0, button = 0 } = init ?? {};
    // Every element is at the corner of a page that does not scroll.
    const place = { x: clientX, y: clientY, movementX: 0, movementY: 0 };
    for (const name of ["client", "page", "offset", "layer", "screen"])
      Object.assign(place, { [name + "X"]: clientX, [name + "Y"]: clientY });
    const buttons = { button, buttons: 0, which: button + 1, relatedTarget: null };
    super(type, { ...place, ...buttons, ...MODIFIERS, ...init });
  }
}

export class PointerEvent extends MouseEvent {
  constructor(type, init) {
    const pointer = { pointerId: 0, pointerType: "", isPrimary: false, pressure: 0 };
    super(type, { ...pointer, width: 1, height: 1, ...init });
  }
  getCoalescedEvents() {
    return [this];
  }
}

export class WheelEvent extends MouseEvent {
  constructor(type, init) {
    const { deltaX = 0, deltaY = 0 } = init ?? {};
    const legacy = { wheelDelta: -(deltaY || deltaX), wheelDeltaX: -deltaX, wheelDeltaY: -deltaY };
    super(type, { deltaX, deltaY, deltaZ: 0, deltaMode: 0, ...legacy, ...init });
  }
}
for (const [value, unit] of ["PIXEL", "LINE", "PAGE"].entries())
  WheelEvent["DOM_DELTA_" + unit] = WheelEvent.prototype["DOM_DELTA_" + unit] = value;

for (const { prototype } of [KeyboardEvent, MouseEvent]) {
  prototype.getModifierState = function (key) {
    const { shiftKey: Shift, ctrlKey: Control, altKey: Alt, metaKey: Meta } = this;
    return { Shift, Control, Alt, Meta }[key] === true;
  };
}

/** The mouse, as a pointer: its buttons that are down, and the element that is to capture it. */
export const pointer = { id: 1, buttons: 0, captor: null };

/** The `on...` properties, which libraries look for to learn what is supported. */
export const handlerProperties = Object.fromEntries(
  [
    ...["down", "up", "move", "over", "out", "enter", "leave"].flatMap((it) => [
      "mouse" + it,
      "pointer" + it,
    ]),
    ..."click auxclick dblclick contextmenu wheel mousewheel pointercancel".split(" "),
    ..."gotpointercapture lostpointercapture keydown keyup keypress focus blur resize".split(" "),
  ].map((type) => ["on" + type, null]),
);
