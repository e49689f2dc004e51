// The viewer in a page.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const { test } = require("node:test");
const { ROOT, open, frames, press, until, says, look } = require("./browser.cjs");

const VILLAGE = `${ROOT}/examples/village`;
const viewport = { width: 1100, height: 640 };

async function drop(page, files) {
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data: { items: [], files, dragOperationsMask: 1 } });
  }
}

async function shows(page, title, name) {
  await until(page, async () => (await page.title()) === `${title} - Twinscape` || page.said.length > 0);
  await frames(page, 10);
  assert.deepEqual(page.said, []);
  return look(page, `viewer-${name}`);
}

function scratch(t) {
  const folder = fs.mkdtempSync(`${os.tmpdir()}/twinscape-`);
  t.after(() => fs.rmSync(folder, { recursive: true }));
  return folder;
}

test("files, a folder and a zip are drawn, dropped or chosen, and nothing is sent", async (t) => {
  const zip = `${scratch(t)}/all.zip`;
  execFileSync("python3", ["-m", "zipfile", "--create", zip, VILLAGE]);
  const page = await open(t, "viewer.html", { viewport });
  await look(page, "viewer-empty");
  page.fetched.length = 0;
  await drop(page, fs.readdirSync(VILLAGE).map((name) => `${VILLAGE}/${name}`));
  const day = await shows(page, "village.tmx", "files");
  assert(day.colours > 30);
  await drop(page, [VILLAGE]);
  assert.deepEqual(await shows(page, "village/village.tmx", "folder"), day);
  await page.setInputFiles("#files", zip);
  assert.deepEqual(await shows(page, "all.zip/village/village.tmx", "zip"), day);
  await press(page, "KeyR");
  assert((await look(page, "viewer-night")).light < day.light - 20);
  await page.setInputFiles("#folder", `${ROOT}/assets`);
  await shows(page, "assets/levels/01-first-light.tmx", "many");
  await page.mouse.click(880, 85);
  await frames(page, 20);
  await look(page, "viewer-list");
  await page.mouse.click(900, 130);
  await until(page, async () => (await page.title()).startsWith("assets/levels/02"));
  assert.deepEqual(page.fetched, []);
});

test("names stay text, and what is lost or too large is named", async (t) => {
  const folder = scratch(t);
  const page = await open(t, "viewer.html", { viewport });
  const name = "<img src=x onerror=alert(1)>.tmx";
  const map = '<map orientation="orthogonal" width="1" height="1" tilewidth="4" tileheight="4"/>';
  await page.setInputFiles("#files", { name, mimeType: "text/xml", buffer: Buffer.from(map) });
  await shows(page, name, "name");
  assert.equal(await page.locator("img").count(), 1);

  await drop(page, [`${VILLAGE}/village.tmx`]);
  await says(page, /tiles.tsx: it is not among the files/);
  const bomb = "import sys, zipfile as z\nwith z.ZipFile(sys.argv[1], 'w', z.ZIP_DEFLATED) as f: f.writestr('a.tmx', bytes(513 << 20))";
  execFileSync("python3", ["-c", bomb, `${folder}/bomb.zip`]);
  await drop(page, [`${folder}/bomb.zip`]);
  await says(page, /bomb.zip: unpacked, its size is past the limit/);
  await frames(page, 5);
  await look(page, "viewer-refusal");
  fs.writeFileSync(`${folder}/vast.tmx`, "");
  fs.truncateSync(`${folder}/vast.tmx`, 513 << 20);
  await drop(page, [`${folder}/vast.tmx`]);
  await says(page, /vast.tmx: with it, the size is past the limit/);
});

test("the browser's compiler takes the shaders of blend modes, far zoom and the lens", async (t) => {
  const folder = scratch(t);
  fs.cpSync(VILLAGE, folder, { recursive: true });
  const modes = ["multiply", "overlay", "difference", "screen"];
  const text = fs.readFileSync(`${folder}/village.tmx`, "utf8");
  fs.writeFileSync(`${folder}/village.tmx`, text.replace(/<layer /g, (tag) => `${tag}mode="${modes.pop() ?? "normal"}" `));
  const page = await open(t, "viewer.html", { viewport });
  await drop(page, fs.readdirSync(folder).map((name) => `${folder}/${name}`));
  await shows(page, "village.tmx", "blends");
  await page.mouse.move(400, 320);
  await page.keyboard.down("KeyQ");
  for (let notch = 0; notch < 8; notch++) {
    await page.mouse.wheel(0, 100);
    await frames(page, 3);
  }
  assert((await look(page, "viewer-far")).colours > 30);
});
