// Messages, and files in local storage. That holds text, so each byte is stored as the character with its code.

let hasMessage = false;

/** @param {string} text */
export function showMessage(text) {
  const place = document.getElementById("message") ?? document.body.appendChild(document.createElement("p"));
  place.textContent = text;
  place.hidden = false;
  hasMessage = true;
  console.error(text);
  if (document.fullscreenElement) document.exitFullscreen();
}

/** Running out of memory or stack is no panic, so it is noticed here. */
export function watchForTraps() {
  for (const type of ["error", "unhandledrejection"]) {
    addEventListener(type, ({ error, reason }) => {
      const isTrap = [WebAssembly.RuntimeError, RangeError].some((kind) => (error ?? reason) instanceof kind);
      if (isTrap && !hasMessage) showMessage("The program has stopped, most likely for lack of memory.");
    });
  }
}

/**
 * Forbidden storage holds nothing. Saving is what reports it.
 * @param {string} key
 * @returns {Uint8Array | undefined}
 */
export function readStored(key) {
  try {
    const text = localStorage.getItem(key);
    return text === null ? undefined : Uint8Array.from(text, (letter) => letter.charCodeAt(0));
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {Uint8Array} bytes
 * @returns {string | undefined} why it was refused
 */
export function writeStored(key, bytes) {
  try {
    localStorage.setItem(key, Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  } catch (refusal) {
    const isFull = refusal.name === "QuotaExceededError";
    return isFull ? "the browser's storage for this page is full" : "the browser lets this page store nothing";
  }
}
