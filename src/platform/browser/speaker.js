// Plays blocks of sound end to end. A worklet cannot reach the mixer without shared memory, which a static page lacks.

const BLOCK_FRAMES = 512;
/** In seconds, how far ahead sound is mixed. That grows each time that the page falls behind, and shrinks with each block. */
const AHEAD = { least: 0.05, step: 0.02, most: 0.25, recovery: 0.00005 };

export class Output {
  #listening = new AbortController();
  #ahead = AHEAD.least;
  /** The frame at which the next block starts. */
  #next = 0;
  /** @type {AudioContext | undefined} */
  #context;
  #timer = 0;

  /**
   * @param {number} rate
   * @param {(frames: number) => Float32Array} mix
   */
  constructor(rate, mix) {
    const options = { signal: this.#listening.signal, capture: true };
    const start = () => {
      // At the mixer's own rate, blocks join exactly, and the browser converts their sum.
      this.#context ??= new AudioContext({ sampleRate: rate });
      this.#context.resume();
      this.#timer ||= setInterval(() => this.#feed(mix), 10);
    };
    for (const gesture of ["keydown", "pointerdown", "pointerup", "gamepadconnected"]) {
      addEventListener(gesture, start, options);
    }
    addEventListener("visibilitychange", () => this.#context?.[document.hidden ? "suspend" : "resume"](), options);
    if (navigator.userActivation?.hasBeenActive) start();
  }

  /** @param {(frames: number) => Float32Array} mix */
  #feed(mix) {
    const { currentTime, sampleRate, state, destination } = this.#context;
    if (state !== "running") return;
    if (this.#next < currentTime * sampleRate) {
      if (this.#next > 0) this.#ahead = Math.min(this.#ahead + AHEAD.step, AHEAD.most);
      this.#next = Math.ceil((currentTime + AHEAD.step) * sampleRate);
    }
    for (; this.#next < (currentTime + this.#ahead) * sampleRate; this.#next += BLOCK_FRAMES) {
      this.#ahead = Math.max(this.#ahead - AHEAD.recovery, AHEAD.least);
      const samples = mix(BLOCK_FRAMES);
      const buffer = this.#context.createBuffer(2, BLOCK_FRAMES, sampleRate);
      for (const side of [0, 1]) buffer.copyToChannel(samples.filter((_, at) => at % 2 === side), side);
      const source = new AudioBufferSourceNode(this.#context, { buffer });
      source.connect(destination);
      source.start(this.#next / sampleRate);
    }
  }

  close() {
    this.#listening.abort();
    clearInterval(this.#timer);
    this.#context?.close();
  }
}
