// Fetches the program behind a loading bar, and calls the function that the page's `data-start` names.

import instantiate, * as program from "./twinscape.js";

/** `scripts/package` fills this in. A server that compresses the program states another length. */
const PROGRAM_BYTES = Number("@PROGRAM_BYTES@");
const bar = document.querySelector("progress");

/** @returns {Promise<Response>} */
async function download() {
  const response = await fetch("twinscape_bg.wasm");
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, onward) {
      bar.value += chunk.length / PROGRAM_BYTES;
      onward.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

async function start() {
  // Plain HTTP hides WebGPU, and from a file this script does not even run.
  if (!isSecureContext) return;
  document.getElementById("unserved").remove();
  if (!(await navigator.gpu?.requestAdapter())) {
    bar.hidden = true;
    document.getElementById("no-webgpu").hidden = false;
    return;
  }
  await instantiate({ module_or_path: download() });
  // The canvas gets its size with the first frame.
  new MutationObserver(() => (document.getElementById("cover").hidden = true)).observe(document.querySelector("canvas"), {
    attributeFilter: ["width"],
  });
  // A level's code stands after the "#" of a link, which a browser follows without loading the page again.
  addEventListener("hashchange", () => location.reload());
  program[document.body.dataset.start](location.href);
}

/** @param {boolean} shown */
const showTouchControls = (shown) => document.body.classList.toggle("touch", shown);
showTouchControls(matchMedia("(pointer: coarse)").matches);
addEventListener("touchstart", () => showTouchControls(true));
addEventListener("keydown", () => showTouchControls(false));
for (const type of ["drop", "change"]) addEventListener(type, () => document.getElementById("invitation")?.remove());

start().catch((cause) => {
  Object.assign(document.getElementById("message"), { textContent: `Twinscape did not load: ${cause.message}`, hidden: false });
});
