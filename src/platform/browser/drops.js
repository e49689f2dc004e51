// Files and folders that are dropped on the page, or chosen in one of its file inputs.

const MOST_FILES = 20_000;
const MOST_BYTES = 512 << 20;

/** @typedef {[path: string, file: File]} Found */

/**
 * @param {FileSystemEntry} entry
 * @returns {AsyncGenerator<Found>}
 */
async function* filesUnder(entry) {
  if (entry.isFile) return yield [entry.fullPath.slice(1), await new Promise((...ends) => entry.file(...ends))];
  const reader = entry.createReader();
  // A folder is listed in batches.
  for (let batch; (batch = await new Promise((...ends) => reader.readEntries(...ends))).length > 0; ) {
    for (const member of batch) yield* filesUnder(member);
  }
}

export class Drops {
  /** @type {Uint8Array[]} Of the files that have been reported, in order. */
  #contents = [];

  /** @param {import("./shell.js").Stage} stage */
  attach(stage) {
    stage.listen(window, "dragover", (event) => event.preventDefault());
    stage.listen(window, "drop", (/** @type {DragEvent} */ event) => {
      event.preventDefault();
      const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
      this.#receive(stage, items.map((item) => {
        const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
        return entry ? filesUnder(entry) : [[file.name, file]];
      }));
    });
    stage.listen(window, "cancel", ({ target }) => target.type === "file" && target.blur());
    stage.listen(window, "change", ({ target }) => {
      if (target.type !== "file") return;
      this.#receive(stage, [[...target.files].map((file) => [file.webkitRelativePath || file.name, file])]);
      // So that the same choice counts again, and keys are the program's once more.
      target.value = "";
      target.blur();
    });
  }

  /**
   * @param {import("./shell.js").Stage} stage
   * @param {(AsyncIterable<Found> | Found[])[]} sources
   */
  async #receive(stage, sources) {
    /** @type {Found[]} */
    const found = [];
    let bytes = 0;
    try {
      for (const source of sources) {
        for await (const [path, file] of source) {
          bytes += file.size;
          if (bytes > MOST_BYTES) throw new Error(`${path}: with it, the size is past the limit of ${MOST_BYTES} bytes`);
          if (found.push([path, file]) > MOST_FILES) throw new Error(`${path}: with it, there are over ${MOST_FILES} files`);
        }
      }
      const contents = [];
      for (const [path, file] of found) {
        const content = await file.arrayBuffer().catch((cause) => Promise.reject(new Error(`${path}: ${cause.message}`)));
        contents.push(new Uint8Array(content));
      }
      this.#contents = this.#contents.concat(contents);
      if (found.length > 0) stage.report({ kind: "files", paths: found.map(([path]) => path.toWellFormed()) });
    } catch (cause) {
      stage.report({ kind: "refused", cause: cause.message.toWellFormed() });
    }
  }

  /** @returns {Uint8Array} */
  takeContent() {
    return this.#contents.shift();
  }
}
