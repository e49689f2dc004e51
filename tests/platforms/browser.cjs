// What the tests of the pages share: Chromium with software WebGPU, and a server of static files on loopback.

const assert = require("node:assert/strict");
const { execSync } = require("node:child_process");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { after } = require("node:test");
const { chromium } = require("playwright-core");

const ROOT = path.resolve(__dirname, "../..");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".png": "image/png" };
const FLAGS = `--enable-unsafe-webgpu --enable-features=Vulkan --use-vulkan=swiftshader --use-angle=swiftshader
  --use-webgpu-adapter=swiftshader --disable-quic --disable-background-networking --disable-component-update`;

const server = http.createServer((request, response) => {
  const [, example, name] = new URL(request.url, "http://127.0.0.1").pathname.match(/^(\/example)?(.*)/);
  const file = path.join(example ? process.env.TWINSCAPE_EXAMPLE : `${ROOT}/dist/web`, name);
  if (!fs.existsSync(file)) return response.writeHead(404).end();
  response.writeHead(200, { "Content-Type": TYPES[path.extname(file)] ?? "application/wasm" }).end(fs.readFileSync(file));
});
const listening = new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
const launching = chromium.launch({ executablePath: execSync("command -v chromium").toString().trim(), args: FLAGS.split(/\s+/) });
after(async () => {
  await (await launching).close();
  server.close();
});

/** Opens a page with a profile of its own. The test fails if it logs anything that the test has not taken from `said`. */
async function open(test, name, { before, waits = true, ...options } = {}) {
  await listening;
  const context = await (await launching).newContext({ viewport: { width: 640, height: 386 }, ...options });
  const page = Object.assign(await context.newPage(), { said: [], fetched: [] });
  page.setDefaultTimeout(90_000);
  page.on("console", (line) => page.said.push(line.text()));
  page.on("pageerror", (error) => page.said.push(error.message));
  page.on("request", (request) => page.fetched.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(page.said, []);
  });
  await before?.(page);
  await page.goto(`http://127.0.0.1:${server.address().port}/${name}`);
  if (waits) await started(page);
  return page;
}

async function started(page) {
  await page.waitForSelector("canvas[width], #message:not([hidden])", { state: "attached" });
  assert.equal(await page.textContent("#message"), "");
  await frames(page, 10);
}

async function frames(page, count) {
  await page.evaluate(async (left) => {
    while (left--) await new Promise(requestAnimationFrame);
  }, count);
}

async function press(page, keys) {
  for (const key of keys.split(" ")) {
    await page.keyboard.press(key);
    await frames(page, 4);
  }
}

async function until(page, done, step = () => frames(page, 3)) {
  for (const deadline = Date.now() + 120_000; !(await done()); await step()) {
    assert(Date.now() < deadline, `${done} never held; the page said ${page.said}`);
  }
}

/** Takes the line from those that the page has logged, once it is there. */
async function says(page, pattern) {
  await until(page, () => page.said.length > 0);
  assert.match(page.said.shift(), pattern);
}

/** Keeps a screenshot, and returns the number of its colours and its mean brightness. */
async function look(page, name) {
  const png = await page.screenshot({ path: `${process.env.TWINSCAPE_SCREENSHOTS}/web-${name}.png` });
  return page.evaluate(async (text) => {
    const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]));
    const surface = new OffscreenCanvas(picture.width / 2, picture.height / 2).getContext("2d");
    surface.drawImage(picture, -picture.width / 8, -picture.height / 4);
    const { data } = surface.getImageData(0, 0, picture.width / 2, picture.height / 2);
    const light = data.reduce((sum, part, at) => (at % 4 < 3 ? sum + part : sum), 0) / (data.length * 0.75);
    return { colours: new Set(new Uint32Array(data.buffer)).size, light };
  }, png.toString("base64"));
}

module.exports = { ROOT, open, started, frames, press, until, says, look };
