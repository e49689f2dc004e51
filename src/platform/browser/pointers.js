// The mouse on the canvas. One finger counts as its left button, and two that pinch as its wheel.

/** By their bits in `PointerEvent.buttons`. */
const BUTTONS = ["mouse left", "mouse right", "mouse middle", "mouse back", "mouse forward"];
/** A notch of the wheel in pixels, lines and pages, and as the factor of a pinch. */
const NOTCH = [100, 3, 1];
const PINCH_NOTCH = 1.25;

export class Pointers {
  #buttons = 0;
  #position = [0, 0];
  /** @type {Map<number, number[]>} */
  #fingers = new Map();

  /** @param {import("./shell.js").Stage} stage */
  attach(stage) {
    const { canvas } = stage;
    canvas.style.touchAction = "none";
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
      stage.listen(canvas, type, (event) => this.#follow(stage, event));
    }
    stage.listen(canvas, "contextmenu", (event) => event.preventDefault());
    stage.listen(canvas, "wheel", (/** @type {WheelEvent} */ event) => {
      event.preventDefault();
      if (event.deltaY) stage.report({ kind: "wheel", notches: -event.deltaY / NOTCH[event.deltaMode] });
    });
  }

  /**
   * @param {import("./shell.js").Stage} stage
   * @param {PointerEvent} event
   */
  #follow(stage, event) {
    if (event.type === "pointerdown") stage.canvas.setPointerCapture(event.pointerId);
    const { left, top } = stage.canvas.getBoundingClientRect();
    const position = [event.clientX - left, event.clientY - top].map((part) => part * devicePixelRatio);
    if (event.pointerType === "touch") this.#pinch(stage, event, position);
    if (!event.isPrimary) return;
    if (event.type !== "pointercancel") {
      stage.report({ kind: "motion", position, delta: position.map((part, axis) => part - this.#position[axis]) });
      this.#position = position;
    }
    // A button that changes while another is held has no event of its own.
    BUTTONS.forEach((name, bit) => {
      const value = (event.buttons >> bit) & 1;
      if (value !== ((this.#buttons >> bit) & 1)) stage.report({ kind: "control", name, value });
    });
    this.#buttons = event.buttons;
  }

  /**
   * @param {import("./shell.js").Stage} stage
   * @param {PointerEvent} event
   * @param {number[]} position
   */
  #pinch(stage, event, position) {
    const spread = () => {
      const [first, second] = this.#fingers.values();
      return second ? Math.hypot(first[0] - second[0], first[1] - second[1]) : 0;
    };
    const before = spread();
    if (event.buttons) this.#fingers.set(event.pointerId, position);
    else this.#fingers.delete(event.pointerId);
    if (event.type === "pointermove" && before && spread()) {
      stage.report({ kind: "wheel", notches: Math.log(spread() / before) / Math.log(PINCH_NOTCH) });
    }
  }
}
