// The locked pointer, gamepads, keys from another window, and the settings that are remembered.

import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";

import { afterTicks, startRig, until, untilLoaded } from "./rig.js";

const rig = await startRig();
afterEach(rig.reset);
after(rig.stop);

const STORED = "localStorage.getItem('surefoot settings')";

test("M locks the pointer, the mouse then looks with no button, and that is remembered", async () => {
  const page = await rig.open("?controller=sweep");
  await page.mouse.move(100, 250);
  await page.keyboard.press("m");
  await page.waitForFunction("document.pointerLockElement === canvas");
  await afterTicks(page, 5);
  // At 0.0025 radians a count, this is a quarter turn to the right.
  await page.evaluate("canvas.dispatchEvent(new PointerEvent('pointermove', { movementX: 628 }))");
  await page.keyboard.down("w");
  await until(page, ({ velocity }) => velocity[0] > 3.99);
  await page.keyboard.up("w");
  await page.keyboard.press("Escape");
  await page.waitForFunction("document.pointerLockElement === null");

  await page.reload();
  await untilLoaded(page);
  await page.mouse.click(400, 200);
  await page.waitForFunction("document.pointerLockElement === canvas");
});

test("a gamepad has a dead zone, walks as far as it is pushed, and jumps", async () => {
  const page = await rig.open("?controller=sweep");
  await page.evaluate(`
    window.pad = { connected: true, mapping: "standard", axes: [0.1, 0, 0, 0], buttons: [{ pressed: false }] };
    navigator.getGamepads = () => [null, pad];
  `);
  assert.equal((await afterTicks(page, 20)).feet[0], 0);
  await page.evaluate("pad.axes = [0, -0.55, 0, 0]");
  await until(page, ({ velocity }) => Math.abs(velocity[2] + 2) < 0.01);
  await page.evaluate("pad.buttons[0].pressed = true");
  await until(page, ({ feet }) => feet[1] > 0.2);
});

test("the repeats of a key that went down elsewhere do nothing", async () => {
  const page = await rig.open("?controller=sweep");
  for (const code of ["Tab", "KeyW"]) {
    await page.evaluate(`canvas.dispatchEvent(new KeyboardEvent("keydown", { code: "${code}", repeat: true, bubbles: true }))`);
  }
  assert.equal((await afterTicks(page, 30)).feet[2], 0);
  assert.match(page.url(), /controller=sweep/);
});

test("damaged settings are reported, and left as they are", async () => {
  const page = await rig.open("?scene=cliff");
  await page.evaluate("localStorage.setItem('surefoot settings', 'dead_zone = 7')");
  await page.reload();
  await untilLoaded(page);
  assert.match(await page.evaluate("surefoot.notice()"), /`dead_zone` must be from 0 to 0\.6/);
  await page.keyboard.press("i");
  await afterTicks(page, 10);
  assert.equal(await page.evaluate(STORED), "dead_zone = 7");
});
