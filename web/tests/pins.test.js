// WebAssembly plays every pinned trace to the same bits as the desktop.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { startRig } from "./rig.js";

const rig = await startRig();
after(rig.stop);

const page = await rig.newPage();
await page.goto(new URL("../pins/pins.js", rig.site).href);
await page.evaluate("import('./pins.js').then((module) => (window.pins = module).default({ module_or_path: 'pins_bg.wasm' })).then(() => {})");

/** @param {string} name */
const pinned = (name) => readFileSync(new URL(`../../tests/fixtures/pins/${name}.txt`, import.meta.url), "utf8");

test("every scene keeps its bits", async () => {
  const names = JSON.stringify([...new Set(pinned("scenes").match(/^\S+/gm))]);
  assert.equal(await page.evaluate(`${names}.map((name) => pins.scene(name)).join("")`), pinned("scenes"));
});

test("riding, driving and firing keep their bits", async () => {
  assert.equal(await page.evaluate("pins.rides()"), pinned("rides"));
});

test("random piles keep their bits", async () => {
  assert.equal(await page.evaluate("pins.random_piles()"), pinned("piles"));
});
