// Keys, by their USB usage codes.

/** @type {(prefix: string, ends: Iterable<string | number>) => string[]} */
const each = (prefix, ends) => Array.from(ends, (end) => prefix + end);
/** @type {(first: number) => string[]} */
const functionKeys = (first) => Array.from({ length: 12 }, (_, at) => `F${first + at}`);

/** @type {[number, string[]][]} Runs of the browser's codes, each from its first usage code. */
const RUNS = [
  [4, [...each("Key", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"), ...each("Digit", "1234567890")]],
  [40, "Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash".split(" ")],
  [51, [..."Semicolon Quote Backquote Comma Period Slash CapsLock".split(" "), ...functionKeys(1)]],
  [70, "PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown".split(" ")],
  [79, [...each("Arrow", ["Right", "Left", "Down", "Up"]), "NumLock"]],
  [84, each("Numpad", ["Divide", "Multiply", "Subtract", "Add", "Enter", ..."1234567890", "Decimal"])],
  [100, ["IntlBackslash", "ContextMenu"]],
  [104, functionKeys(13)],
  [135, ["IntlRo", "KanaMode", "IntlYen", "Convert", "NonConvert"]],
  [224, ["Left", "Right"].flatMap((side) => ["Control", "Shift", "Alt", "Meta"].map((key) => key + side))],
];
const USAGES = new Map(RUNS.flatMap(([first, codes]) => codes.map((code, at) => [code, first + at])));
/** Reloading and the developer's tools stay the browser's, as does all that is typed with Control or Command. */
const LEFT_TO_THE_BROWSER = ["F5", "F12"];

export class Keyboard {
  /** @type {Map<number, string>} */
  #labels = new Map();
  /** @type {Set<number>} */
  #held = new Set();

  /** @param {import("./shell.js").Stage} stage */
  attach(stage) {
    /** @type {(usage: number, down: boolean, repeat?: boolean) => void} */
    const report = (usage, down, repeat = false) => {
      this.#held[down ? "add" : "delete"](usage);
      stage.report({ kind: "key", usage, down, repeat });
    };
    // Only some browsers tell the layout. With the others, each key's letter is learnt when it is pressed.
    const learn = (layout) => layout.forEach((letter, code) => this.#labels.set(USAGES.get(code), letter));
    navigator.keyboard?.getLayoutMap?.().then(learn, () => {});

    stage.listen(window, "keydown", (/** @type {KeyboardEvent} */ event) => {
      const usage = USAGES.get(event.code);
      if (!usage || event.target.closest?.("a, button, input, select, textarea, [contenteditable]")) return;
      const isShortcut = event.ctrlKey || event.metaKey || LEFT_TO_THE_BROWSER.includes(event.code);
      if (!isShortcut) event.preventDefault();
      report(usage, true, event.repeat);
      if (isShortcut || [...event.key].length !== 1) return;
      stage.report({ kind: "text", text: event.key });
      const isPlain = !event.shiftKey && !event.altKey && !event.code.startsWith("Numpad");
      if (isPlain && !this.#labels.has(usage)) this.#labels.set(usage, event.key);
    });
    stage.listen(window, "keyup", (/** @type {KeyboardEvent} */ event) => {
      // macOS reports no release of a key while Command is down, and Windows only one for both Shift keys.
      const released = event.key === "Meta" ? [...this.#held] : [USAGES.get(event.code)];
      if (event.key === "Shift" && !event.shiftKey) released.push(USAGES.get("ShiftLeft"), USAGES.get("ShiftRight"));
      for (const usage of released) if (this.#held.has(usage)) report(usage, false);
    });
    stage.onFocusLost.push(() => this.#held.clear());
  }

  /**
   * @param {number} usage
   * @returns {string | undefined}
   */
  label(usage) {
    return this.#labels.get(usage);
  }
}
