// The canvas, its frames, and the queue into which each source of events reports. `Report` in shell.rs lists the kinds.

/** @typedef {{ attach(stage: Stage): void }} Source */

/** @returns {boolean} */
export function hasWebGpu() {
  return Boolean(navigator.gpu);
}

export class Stage {
  canvas = document.querySelector("canvas") ?? document.body.appendChild(document.createElement("canvas"));
  /** @type {(() => void)[]} What sources do before reports are taken, and when focus is lost. */
  beforePoll = [];
  onFocusLost = [];
  #listening = new AbortController();
  #reports = "";
  #wake = () => {};
  #wantsFullscreen = false;
  #resizes = new ResizeObserver(() => this.report({ kind: "exposed" }));

  /**
   * @param {number} width
   * @param {number} height
   * @param {Source[]} sources
   */
  constructor(width, height, ...sources) {
    // Without this, a canvas that CSS gives no size would grow with its own pixels on a dense screen.
    Object.assign(this.canvas.style, { contain: "size", containIntrinsicSize: `${width}px ${height}px` });
    this.#resizes.observe(this.canvas);
    this.#watchDensity();
    this.listen(window, "blur", () => this.#loseFocus());
    this.listen(document, "visibilitychange", () => (document.hidden ? this.#loseFocus() : this.report({ kind: "exposed" })));
    this.listen(document, "fullscreenchange", () => {
      if (document.fullscreenElement || !this.#wantsFullscreen) return;
      this.#wantsFullscreen = false;
      this.report({ kind: "leftFullscreen" });
    });
    this.listen(window, "paste", (event) => this.#pasted(event.clipboardData.getData("text")));
    for (const gesture of ["keydown", "pointerup"]) this.listen(window, gesture, () => this.#enterFullscreen());
    for (const source of sources) source.attach(this);
  }

  /**
   * @param {EventTarget} target
   * @param {string} type
   * @param {(event: any) => void} listener
   */
  listen(target, type, listener) {
    target.addEventListener(type, listener, { signal: this.#listening.signal, passive: false });
  }

  /** @param {{ kind: string }} report */
  report(report) {
    this.#reports += `${JSON.stringify([performance.now(), report])}\n`;
    this.#wake();
  }

  /** @returns {string | undefined} a line for each */
  takeReports() {
    for (const poll of this.beforePoll) poll();
    const reports = this.#reports;
    this.#reports = "";
    return reports || undefined;
  }

  #loseFocus() {
    this.report({ kind: "focusLost" });
    for (const forget of this.onFocusLost) forget();
  }

  #watchDensity() {
    const changed = () => {
      this.report({ kind: "exposed" });
      this.#watchDensity();
    };
    const options = { once: true, signal: this.#listening.signal };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, options);
  }

  /** @param {0 | 1} axis */
  side(axis) {
    return Math.round(this.canvas.getBoundingClientRect()[axis ? "height" : "width"] * devicePixelRatio);
  }

  scale() {
    return devicePixelRatio;
  }

  /** @param {number} rest how many milliseconds to wait first, unless there is an event */
  async nextFrame(rest) {
    if (rest > 0 && !this.#reports) {
      await new Promise((resolve) => {
        this.#wake = resolve;
        setTimeout(resolve, rest);
      });
    }
    await new Promise((resolve) => requestAnimationFrame(resolve));
  }

  /**
   * @param {boolean} wanted
   * @returns {boolean} whether that can be done
   */
  setFullscreen(wanted) {
    this.#wantsFullscreen = wanted && Boolean(document.fullscreenEnabled);
    if (!wanted && document.fullscreenElement) document.exitFullscreen();
    this.#enterFullscreen();
    return this.#wantsFullscreen === wanted;
  }

  /** The canvas's parent holds its touch controls too. A browser refuses without a recent gesture; the next tries again. */
  #enterFullscreen() {
    if (this.#wantsFullscreen && !document.fullscreenElement) this.canvas.parentElement.requestFullscreen().catch(() => {});
  }

  /** @param {string} title */
  setTitle(title) {
    document.title = title;
  }

  /** @param {string} text */
  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      prompt("Copy this:", text);
    }
  }

  async paste() {
    try {
      this.#pasted(await navigator.clipboard.readText());
    } catch {
      this.report({ kind: "pasted" });
    }
  }

  /** @param {string} text */
  #pasted(text) {
    this.report({ kind: "pasted", text: text.toWellFormed() });
  }

  get isOpen() {
    return !this.#listening.signal.aborted;
  }

  close() {
    this.#listening.abort();
    this.#resizes.disconnect();
  }
}
