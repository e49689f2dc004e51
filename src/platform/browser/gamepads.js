// Gamepads, and one more that is made of the page's elements with a `data-pad` attribute, for touch screens.

/** In the order of the standard mapping. */
const BUTTONS = [
  ...["south", "east", "west", "north", "left shoulder", "right shoulder"].map((name) => `pad ${name}`),
  ...["left trigger", "right trigger"],
  ...["back", "start", "left stick", "right stick", "up", "down", "left", "right", "guide"].map((name) => `pad ${name}`),
];
const AXES = ["left", "right"].flatMap((side) => [
  [`${side} stick left`, `${side} stick right`],
  [`${side} stick up`, `${side} stick down`],
]);
/** No real pad has this index. */
const TOUCH_PAD = 1000;
/** A browser has no events for buttons. Looking this often catches a press that is shorter than a slow frame. */
const POLL_MS = 8;

/** @returns {Gamepad[]} */
function connected() {
  try {
    return navigator.getGamepads().filter((pad) => pad?.connected);
  } catch {
    // An embedded page may be denied them.
    return [];
  }
}

/** @returns {string[]} */
export function names() {
  return connected().map((pad) => pad.id);
}

/**
 * @param {number} index
 * @param {number} strength
 * @param {number} duration
 */
export function rumble(index, strength, duration) {
  const motors = connected().find((pad) => pad.index === index)?.vibrationActuator;
  motors?.playEffect?.("dual-rumble", { duration, strongMagnitude: strength, weakMagnitude: strength }).catch(() => {});
}

export class Gamepads {
  /** @type {Map<number, Map<string, number>>} For each pad, what was last reported of each control. */
  #known = new Map();
  /** @type {Map<number, Element | null>} The control under each finger that began on one. */
  #fingers = new Map();
  /** @type {import("./shell.js").Stage} */
  #stage;
  #timer = 0;

  /** @param {import("./shell.js").Stage} stage */
  attach(stage) {
    this.#stage = stage;
    stage.beforePoll.push(() => this.#poll());
    stage.listen(window, "gamepadconnected", () => this.#poll());
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
      stage.listen(window, type, (event) => this.#touch(event));
    }
    stage.listen(window, "contextmenu", (event) => event.target.closest?.("[data-pad]") && event.preventDefault());
    stage.onFocusLost.push(() => {
      this.#fingers.clear();
      this.#reportTouches();
    });
  }

  /**
   * @param {number} pad
   * @param {string} name
   */
  #add(pad, name) {
    if (this.#known.has(pad)) return;
    this.#known.set(pad, new Map());
    this.#stage.report({ kind: "padAdded", pad, name });
  }

  /**
   * Releases go first, so that a flick is a release and then a press.
   * @param {number} pad
   * @param {[string, number][]} values
   */
  #reportChanges(pad, values) {
    const known = this.#known.get(pad);
    for (const [name, value] of values.sort((a, b) => a[1] - b[1])) {
      if (value !== (known.get(name) ?? 0)) this.#stage.report({ kind: "control", name, value, pad });
      known.set(name, value);
    }
  }

  #poll() {
    const pads = connected();
    for (const pad of this.#known.keys()) {
      if (pad === TOUCH_PAD || pads.some(({ index }) => index === pad)) continue;
      this.#known.delete(pad);
      this.#stage.report({ kind: "padRemoved", pad });
    }
    for (const { index, id, buttons, axes, mapping } of pads) {
      this.#add(index, id);
      const presses = BUTTONS.map((name, at) => [name, Number(buttons[at]?.[name.endsWith("trigger") ? "value" : "pressed"] ?? 0)]);
      // With no known mapping, a later axis may be a trigger that rests at one end.
      const leans = AXES.slice(0, mapping === "standard" ? 4 : 2).flatMap((sides, at) => sides.map((name, side) => [name, Math.max((axes[at] ?? 0) * (2 * side - 1), 0)]));
      this.#reportChanges(index, [...presses, ...leans]);
    }
    clearTimeout(this.#timer);
    if (pads.length > 0 && this.#stage.isOpen) this.#timer = setTimeout(() => this.#poll(), POLL_MS);
  }

  /** A finger may slide from one control to another. @param {PointerEvent} event */
  #touch(event) {
    if (event.type !== "pointerdown" && !this.#fingers.has(event.pointerId)) return;
    const control = document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-pad]") ?? null;
    if (event.type === "pointerdown" && !control) return;
    if (event.type === "pointerup" || event.type === "pointercancel") this.#fingers.delete(event.pointerId);
    else this.#fingers.set(event.pointerId, control);
    this.#add(TOUCH_PAD, "touch screen");
    this.#reportTouches();
  }

  #reportTouches() {
    if (!this.#known.has(TOUCH_PAD)) return;
    const touched = [...this.#fingers.values()];
    const controls = [...document.querySelectorAll("[data-pad]")];
    for (const control of controls) control.classList.toggle("held", touched.includes(control));
    const isHeld = (name) => touched.some((control) => control?.dataset.pad === name);
    this.#reportChanges(TOUCH_PAD, controls.map(({ dataset }) => [dataset.pad, Number(isHeld(dataset.pad))]));
  }
}
