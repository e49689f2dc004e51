// The game in a page.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const { ROOT, open, started, frames, press, until, says, look } = require("./browser.cjs");

const stored = (page, name) => page.evaluate((key) => localStorage.getItem(key) ?? "", `twinscape/${name}.toml`);
const canvasSize = (page) => page.$eval("canvas", ({ width, height }) => `${width}x${height}`);
/** From the title to the options, and the music one step louder. */
const LOUDER = "ArrowDown ArrowDown Enter ArrowRight";

/** `hold` gets a list of the controls that are to be down, of "confirm", "switch", "right" and "jump". */
async function winTheFirstLevel(page, name, hold) {
  // Past the title, the opening and the chapter's story.
  for (const held of [["confirm"], [], ["confirm"], [], ["confirm"], [], ["switch"], []]) {
    await hold(held);
    await frames(page, 15);
  }
  await look(page, `${name}-playing`);
  await until(page, async () => (await stored(page, "progress")).includes("first-light = "), async () => {
    await hold(["right", "jump"]);
    await page.waitForTimeout(300);
    await hold(["right"]);
    await page.waitForTimeout(100);
  });
  await hold([]);
}

test("a loading bar comes first, keys win a level, and progress survives a reload", async (t) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const before = (page) => page.route("**/*.wasm", (route) => held.then(() => route.continue()));
  const page = await open(t, "index.html", { before, waits: false, viewport: { width: 1280, height: 746 } });
  assert(await page.isVisible("progress"));
  await look(page, "loading");
  release();
  await started(page);
  assert(await page.isHidden("#cover"));
  assert((await page.$eval("progress", (bar) => bar.value)) > 0.99);
  assert((await look(page, "title")).colours > 30);

  const keys = { confirm: "Enter", switch: "KeyR", right: "KeyD", jump: "Space" };
  let down = [];
  await winTheFirstLevel(page, "keys", async (wanted) => {
    for (const control of down.filter((it) => !wanted.includes(it))) await page.keyboard.up(keys[control]);
    for (const control of wanted.filter((it) => !down.includes(it))) await page.keyboard.down(keys[control]);
    down = wanted;
  });
  await frames(page, 60);
  await look(page, "won");
  await page.reload();
  await started(page);
  await press(page, "ArrowDown Enter");
  await look(page, "map-after-reload");
  // Only a game that has read the progress finds what is wrong with it.
  await page.evaluate(() => (localStorage["twinscape/progress.toml"] += "\n!"));
  await page.reload();
  await says(page, /set aside as twinscape\/progress.toml.damaged/);
  assert.match(await stored(page, "progress"), /first-light = \d+\n$/);
});

test("a gamepad wins a level", async (t) => {
  const before = (page) => page.addInitScript(() => {
    const buttons = () => Array.from({ length: 17 }, (_, at) => ({ pressed: (window.down ?? []).includes(at), value: 0 }));
    const pad = () => ({ index: 1, id: "Pad (Vendor: 054c)", connected: true, buttons: buttons(), axes: [window.lean ?? 0, 0, 0, 0] });
    navigator.getGamepads = () => [null, pad()];
  });
  const page = await open(t, "index.html", { before });
  await winTheFirstLevel(page, "gamepad", (wanted) => page.evaluate((controls) => {
    window.down = controls.map((control) => ({ confirm: 0, jump: 0, switch: 5 })[control]);
    window.lean = controls.includes("right") ? 1 : 0;
  }, wanted));
});

test("two fingers win a level on a dense touch screen", async (t) => {
  const page = await open(t, "index.html", { hasTouch: true, isMobile: true, deviceScaleFactor: 2, viewport: { width: 740, height: 360 } });
  assert.equal(await canvasSize(page), "1480x720");
  const session = await page.context().newCDPSession(page);
  const fingers = {};
  for (const [control, name] of Object.entries({ confirm: "pad south", jump: "pad south", switch: "pad right shoulder", right: "left stick right" })) {
    const { x, y, width, height } = await page.locator(`[data-pad="${name}"]`).boundingBox();
    fingers[control] = { x: x + width / 2, y: y + height / 2, id: Object.keys(fingers).length };
  }
  let down = [];
  await winTheFirstLevel(page, "touch", async (wanted) => {
    const send = (type, controls) => session.send("Input.dispatchTouchEvent", { type, touchPoints: controls.map((it) => fingers[it]) });
    const lifted = down.filter((it) => !wanted.includes(it));
    if (lifted.length > 0) await send("touchEnd", lifted);
    if (wanted.some((it) => !down.includes(it))) await send("touchStart", wanted);
    down = wanted;
  });
  await page.setViewportSize({ width: 360, height: 700 });
  await until(page, async () => (await canvasSize(page)).startsWith("720x"));
  await look(page, "touch-upright");
});

test("the mouse works the menus, and fullscreen follows its setting both ways", async (t) => {
  const page = await open(t, "index.html");
  assert(await page.isHidden("#actions"));
  await page.mouse.click(320, 193);
  await frames(page, 5);
  await press(page, "ArrowDown ArrowUp");
  await look(page, "options");
  await press(page, "ArrowRight");
  assert.match(await stored(page, "settings"), /music_volume = 80/);
  await press(page, "F11");
  await page.waitForFunction(() => document.fullscreenElement?.contains(document.querySelector("canvas")));
  assert.match(await stored(page, "settings"), /fullscreen = true/);
  await page.evaluate(() => document.exitFullscreen());
  await until(page, async () => (await stored(page, "settings")).includes("fullscreen = false"));
  await press(page, "F1");
  await frames(page, 20);
  await look(page, "overlay");
});

test("sound starts at the first gesture, in blocks that join", async (t) => {
  const before = (page) => page.addInitScript(() => {
    window.blocks = [];
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
      blocks.push({ frame: Math.round(when * this.buffer.sampleRate), peak: Math.max(...this.buffer.getChannelData(0)) });
      start.call(this, when);
    };
    // Playwright's own scripts would count as a gesture.
    Object.defineProperty(navigator, "userActivation", { value: { hasBeenActive: false } });
  });
  const page = await open(t, "index.html", { before });
  assert.equal(await page.evaluate(() => blocks.length), 0);
  await press(page, "ArrowDown");
  await page.waitForFunction(() => blocks.length > 200);
  const blocks = await page.evaluate(() => blocks.slice(100, 200));
  assert(blocks.every(({ peak }) => peak > 0.005));
  assert(blocks.filter(({ frame }, at) => frame - blocks[at - 1]?.frame === 512).length > 90);
});

test("a hidden tab pauses and lets go of keys, and keys do not scroll the page", async (t) => {
  const page = await open(t, "index.html");
  await page.evaluate(() => Object.assign(document.body.style, { overflow: "auto", paddingBottom: "3000px" }));
  await press(page, "Enter Enter Enter Space ArrowDown PageDown End");
  assert.equal(await page.evaluate(() => scrollY), 0);
  await page.keyboard.down("ArrowDown");
  for (const value of [true, false]) {
    await page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    }, value);
  }
  await frames(page, 40);
  await look(page, "paused");
  // A key that still counted as held would have run through the pause menu by now.
  await press(page, "KeyS KeyS KeyS KeyS Enter ArrowRight");
  assert.match(await stored(page, "settings"), /music_volume = 80/);
});

test("a lost device is replaced", async (t) => {
  const before = (page) => page.addInitScript(() => {
    window.devices = [];
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (wanted) {
      return (devices[devices.length] = await requestDevice.call(this, wanted));
    };
  });
  const page = await open(t, "index.html", { before });
  await page.evaluate(() => devices[0].destroy());
  await page.waitForFunction(() => devices.length === 2);
  await frames(page, 10);
  assert((await look(page, "new-device")).colours > 30);
});

for (const [name, message, spoil] of [
  ["full", /Settings were not saved.*storage for this page is full/, () => {
    for (let size = 1 << 23, key = 0; size > 0; ) {
      try {
        localStorage.setItem(key++, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  }],
  ["forbidden", /Settings were not saved.*store nothing/, () => {
    Object.defineProperty(window, "localStorage", { get() { throw new DOMException("denied", "SecurityError"); } });
  }],
]) {
  test(`storage that is ${name} gives a message, and play goes on`, async (t) => {
    const page = await open(t, "index.html", { before: (page) => page.addInitScript(spoil) });
    await press(page, LOUDER);
    await says(page, message);
    await look(page, `storage-${name}`);
    await press(page, "ArrowRight");
    await says(page, message);
  });
}

test("with no WebGPU the page says so, and names the downloads", async (t) => {
  const page = await open(t, "index.html", { before: (page) => page.addInitScript(() => delete Navigator.prototype.gpu), waits: false });
  await page.waitForSelector("#no-webgpu");
  assert.match(await page.innerText("#cover"), /no WebGPU.*windows-x86_64.zip.*linux-x86_64.tar.gz/s);
  await look(page, "no-webgpu");
});

test("released recordings keep their hashes", async (t) => {
  const page = await open(t, "viewer.html");
  const under = (folder) => (fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`) : []);
  const files = [`${ROOT}/tests/fixtures/v1`, `${ROOT}/../shared/releases`].flatMap(under).filter((file) => /\.(replay|rec)$/.test(file));
  assert(files.length > 8);
  for (const text of files.map((file) => fs.readFileSync(file, "utf8"))) {
    const result = await page.evaluate(async (recording) => (await import("./twinscape.js")).replay(recording), text);
    assert.equal(`=${JSON.parse(result).hash}`, text.trim().split(/\s+/).at(-2));
  }
});

test("the example of a user's own game runs", async (t) => {
  const page = await open(t, "example/index.html", { viewport: { width: 980, height: 640 } });
  const day = await look(page, "example-a");
  await press(page, "Space");
  assert(day.colours > 20 && (await look(page, "example-b")).light < day.light - 20);
});

test("a link plays its level, a code is copied as a link, a cut one is refused, and a dropped map joins the list", async (t) => {
  const code = fs.readFileSync(`${ROOT}/tests/fixtures/v1/code.txt`, "utf8").trim();
  const page = await open(t, `index.html#${code}`, { permissions: ["clipboard-read", "clipboard-write"] });
  await frames(page, 30);
  await look(page, "link");
  assert((await stored(page, "levels")).includes(code));
  await press(page, "Escape ArrowDown ArrowDown ArrowDown Enter Enter ArrowDown Enter");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), page.url());
  await look(page, "own-level");

  await page.evaluate((text) => navigator.clipboard.writeText(text), code.slice(0, -5));
  await press(page, "Control+KeyV");
  await says(page, /cut off or altered/);
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "Mine.TMX"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, fs.readFileSync(`${ROOT}/assets/levels/template.tmx`, "utf8"));
  await until(page, async () => (await stored(page, "levels")).split("twinscape1-").length === 3);
});
