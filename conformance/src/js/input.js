// Makes a window's input into the events that a browser would fire.
import { KeyboardEvent, MouseEvent, pointer, PointerEvent, WheelEvent } from "./uievents.js";

const [LEFT, RIGHT] = [0, 2];
const USERS = { isTrusted: true, bubbles: true, cancelable: true };

/** The element that the mouse is over, the one that has captured it, and where it was pressed. */
let [hovered, captor, pressed] = [null, null, null];
/** Whether a prevented `pointerdown` is holding back mouse events. */
let isMuted = false;

/** Chromium gives fractions of a pixel only to pointer events. */
const whole = (mouse) => ({
  ...mouse,
  clientX: Math.floor(mouse.clientX),
  clientY: Math.floor(mouse.clientY),
});

function fireMouse(target, type, mouse, init) {
  return target.dispatchEvent(new MouseEvent(type, { ...USERS, ...whole(mouse), ...init }));
}

function firePointer(target, type, mouse, init) {
  const own = { pointerId: pointer.id, pointerType: "mouse", isPrimary: true };
  const pressure = mouse.buttons ? 0.5 : 0;
  return target.dispatchEvent(
    new PointerEvent(type, { ...USERS, ...mouse, ...own, pressure, ...init }),
  );
}

const lineage = (element) => (element ? [element, ...lineage(element.parentElement)] : []);

function hover(target, mouse) {
  if (target === hovered) return;
  const [from, to] = [lineage(hovered), lineage(target)];
  hovered = target;
  const cross = (element, verb, init) => {
    firePointer(element, "pointer" + verb, mouse, { button: -1, ...init });
    fireMouse(element, "mouse" + verb, mouse, { button: 0, ...init });
  };
  const alone = { bubbles: false, cancelable: false };
  const [leaving, entering] = [to, from].map((other) => ({ relatedTarget: other[0] ?? null }));
  if (from[0]) cross(from[0], "out", leaving);
  for (const element of from)
    if (!to.includes(element)) cross(element, "leave", { ...alone, ...leaving });
  if (to[0]) cross(to[0], "over", entering);
  for (const element of to.reverse())
    if (!from.includes(element)) cross(element, "enter", { ...alone, ...entering });
}

/** Gives effect to a capture or its release, and returns the element that gets the event. */
function aim(under, mouse) {
  if (!pointer.captor?.isConnected) pointer.captor = null;
  if (captor !== pointer.captor) {
    if (captor) firePointer(captor, "lostpointercapture", mouse, { cancelable: false });
    captor = pointer.captor;
    if (captor) firePointer(captor, "gotpointercapture", mouse, { cancelable: false });
  }
  hover(captor ?? under, mouse);
  return hovered;
}

function moveFocus(target) {
  const focusable = lineage(target).find((element) => element.hasAttribute("tabindex"));
  if (focusable) focusable.focus();
  else document._focused?.blur();
}

/** Each takes the element under the mouse, and the event's fields. */
export const mouseActions = {
  mousemove(under, mouse) {
    const target = aim(under, mouse);
    firePointer(target, "pointermove", mouse, { button: -1 });
    const which = [1, 4, 2].findIndex((bit) => mouse.buttons & bit) + 1;
    if (!isMuted) fireMouse(target, "mousemove", mouse, { button: 0, which });
  },
  mousedown(under, mouse) {
    const target = (pressed = aim(under, mouse));
    // To a pointer, a second button is only a change.
    const isFirst = pointer.buttons === 0;
    pointer.buttons = mouse.buttons;
    if (isFirst) isMuted = !firePointer(target, "pointerdown", mouse);
    else firePointer(target, "pointermove", mouse);
    if (isMuted || fireMouse(target, "mousedown", mouse, { detail: 1 })) moveFocus(target);
    if (mouse.button === RIGHT) firePointer(target, "contextmenu", whole(mouse));
  },
  mouseup(under, mouse) {
    const target = aim(under, mouse);
    firePointer(target, mouse.buttons ? "pointermove" : "pointerup", mouse);
    if (!isMuted) fireMouse(target, "mouseup", mouse, { detail: 1 });
    pointer.buttons = mouse.buttons;
    if (mouse.buttons === 0) [isMuted, pointer.captor] = [false, null];
    aim(under, mouse);
    const common = lineage(pressed).find((element) => element.contains(target));
    pressed = null;
    const type = mouse.button === LEFT ? "click" : "auxclick";
    if (common) firePointer(common, type, whole(mouse), { detail: 1 });
  },
  dblclick: (under, mouse) => fireMouse(under, "dblclick", mouse, { detail: 2 }),
  mouseleave: (_, mouse) => hover(pointer.captor, mouse),
  wheel: (under, mouse) =>
    under.dispatchEvent(new WheelEvent("wheel", { ...USERS, ...whole(mouse) })),
};

export function fireKey(type, key) {
  const fire = (type, init) =>
    (document.activeElement ?? document).dispatchEvent(
      new KeyboardEvent(type, { ...USERS, ...key, ...init }),
    );
  if (!fire(type) || type !== "keydown" || key.ctrlKey || key.metaKey) return;
  const character = key.key === "Enter" ? "\r" : key.key;
  const charCode = character.codePointAt(0);
  if ([...character].length === 1) fire("keypress", { charCode, keyCode: charCode });
}
