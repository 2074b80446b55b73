// Levels and recordings that are dropped, picked and downloaded.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { fileURLToPath } from "node:url";

import { afterTicks, drop, shareOfPixels, startRig, until, untilLevel, untilLoaded } from "./rig.js";

/** @import { Page } from "playwright-core" */

const rig = await startRig();
afterEach(rig.reset);
after(rig.stop);

/** A PNG file of one pixel of magenta, a colour that nothing else has. */
const MAGENTA = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z/AfAAQAAf8iCjrwAAAAAElFTkSuQmCC";

const YARD = [
  rig.file("yard/yard.toml", "mesh = [{ path = 'meshes/floor.obj' }]"),
  rig.file(
    "yard/meshes/floor.obj",
    "mtllib floor.mtl\nusemtl a\nv -50 7 -50\nv -50 7 50\nv 50 7 50\nv 50 7 -50\nvt 0 0\nf 1/1 2/1 3/1 4/1",
  ),
  rig.file("yard/meshes/floor.mtl", "newmtl a\nKd 1 1 1\nmap_Kd textures/floor.png"),
  rig.file("yard/meshes/textures/floor.png", Buffer.from(MAGENTA, "base64")),
];

/**
 * @param {Page} page
 * @param {string} name
 */
async function assertShowsTheYard(page, name) {
  await untilLevel(page, name);
  await until(page, ({ feet }) => feet[1] === 7);
  assert.ok((await shareOfPixels(page, (red, green, blue) => red > 150 && blue > 150 && green < 100)) > 0.1, "no texture");
}

/**
 * @param {Page} page
 * @param {() => Promise<void>} act
 */
async function download(page, act) {
  const [saved] = await Promise.all([page.waitForEvent("download"), act()]);
  const file = rig.file(saved.suggestedFilename());
  await saved.saveAs(file);
  return file;
}

test("a dropped character is worn, and the level goes on", async () => {
  const page = await rig.open("?scene=flat-floor");
  /** @type {(red: number, green: number, blue: number) => boolean} */
  const isMagenta = (red, green, blue) => red > 60 && blue > 60 && green < 20;
  const hiker = JSON.parse(readFileSync(fileURLToPath(new URL("../../meshes/hiker.gltf", import.meta.url)), "utf8"));
  hiker.materials[0].pbrMetallicRoughness.baseColorFactor = [1, 0, 1, 1];
  delete hiker.meshes[0].primitives[0].attributes.COLOR_0;
  const before = await afterTicks(page, 30);
  assert.equal(await shareOfPixels(page, isMagenta), 0);

  await drop(page, rig.file("hero.gltf", JSON.stringify(hiker)));
  assert.ok((await afterTicks(page, 60)).tick > before.tick + 59);
  await untilLevel(page, "flat-floor");
  assert.ok((await shareOfPixels(page, isMagenta)) > 0.003, "no character");
});

test("a dropped folder opens with its texture, and nothing is sent anywhere", async () => {
  const page = await rig.open("?scene=cliff");
  await page.waitForLoadState("networkidle");
  /** @type {string[]} */
  const requests = [];
  // The browser asks for the icon again when the address changes.
  page.on("request", (request) => /^data:|\/icon\.svg$/.test(request.url()) || requests.push(request.url()));
  await drop(page, rig.file("yard"));
  await assertShowsTheYard(page, "yard.toml");
  assert.deepEqual(requests, []);
});

test("files that are picked with the button find each other without their folders", async () => {
  const page = await rig.open("?scene=cliff");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#open")]);
  await chooser.setFiles(YARD);
  await assertShowsTheYard(page, "yard.toml");
});

test("compressed glTF opens, and a damaged file leaves the level open", async () => {
  const page = await rig.open("?scene=cliff");
  for (const name of ["draco.glb", "meshopt.glb"]) {
    await drop(page, fileURLToPath(new URL(`../../tests/fixtures/${name}`, import.meta.url)));
    await untilLevel(page, name);
  }
  for (const name of ["bad.glb", "bad.zip", "bad.rec"]) {
    await drop(page, rig.file(name, "glTF and no more"));
    await page.waitForFunction(`surefoot.notice()?.includes("${name}")`);
    await untilLoaded(page);
    assert.equal(await page.title(), "surefoot: meshopt.glb");
  }
});

test("a recording downloads, replays on the desktop to the bit, and opens when it is dropped", async () => {
  const page = await rig.open("?controller=sweep");
  await page.keyboard.down("w");
  await page.keyboard.press("Space");
  await until(page, ({ feet }) => feet[2] < -2);
  await page.keyboard.up("w");
  const end = await until(page, ({ velocity, grounded }) => velocity[2] === 0 && grounded);
  const recording = await download(page, () => page.keyboard.press("k"));
  assert.match(rig.run("replay", recording, "--check"), /the same, bit for bit/);

  await page.selectOption("#scene", "cliff");
  await drop(page, recording);
  await untilLevel(page, "playground");
  await until(page, ({ feet }) => feet.every((value, axis) => value === end.feet[axis]));
});

test("a level that is saved as a scene downloads as a zip, which opens when it is dropped", async () => {
  const page = await rig.open("?scene=cliff");
  await drop(page, rig.file("yard"));
  await untilLevel(page, "yard.toml");
  await afterTicks(page, 5);
  await page.keyboard.press("p");
  // The timeline is drawn on the canvas, so its button is found by its place.
  const zip = await download(page, () => page.waitForTimeout(2000).then(() => page.mouse.click(394, 451, { delay: 300 })));
  await drop(page, zip);
  await assertShowsTheYard(page, "yard-clip.toml");
});
