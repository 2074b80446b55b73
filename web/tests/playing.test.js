// The site from a plain file server: keys, the address, the canvas, and a phone.

import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import path from "node:path";
import { after, afterEach, test } from "node:test";

import { PHONE, afterTicks, setHidden, setting, shareOfPixels, startRig, until, untilLoaded } from "./rig.js";

/** @import { Tick } from "./rig.js" */

const rig = await startRig();
afterEach(rig.reset);
after(rig.stop);

/** @param {Tick} tick */
const speed = ({ velocity }) => Math.hypot(velocity[0], velocity[2]);

test("the site is under 5 MB as it is served", () => {
  const sizes = readdirSync(setting("SITE")).map((name) => statSync(path.join(setting("SITE"), name)).size);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 5e6);
});

test("W walks the playground up to a wall, which stops the character", async () => {
  const page = await rig.open("");
  assert.equal(await page.evaluate("isSecureContext"), false);
  assert.ok(await page.locator("#stick").isHidden());
  assert.ok((await shareOfPixels(page, (red, green, blue) => blue > 200 && blue > red + 20 && green > red)) > 0.02, "no sky");

  await page.keyboard.down("w");
  const stopped = await until(page, ({ events }) => events.some(({ kind }) => kind === "wall_rollback"));
  assert.ok(stopped.feet[2] < -5);
  assert.deepEqual((await afterTicks(page, 30)).feet, stopped.feet);
});

test("the address names a scene, a controller and a sign, and follows the menus", async () => {
  const page = await rig.open("?controller=sweep&sign=steps");
  await until(page, ({ feet }) => feet[0] === 17 && feet[2] === -12);
  await page.keyboard.down("Space");
  await until(page, ({ feet }) => feet[1] > 0.2);

  await page.selectOption("#scene", "stairs-up");
  await page.keyboard.press("Tab");
  await page.waitForURL(/controller=rapier/);
  assert.equal(new URL(page.url()).search, "?controller=rapier&scene=stairs-up");
  assert.equal(await page.title(), "surefoot: stairs-up");
});

test("a station plays its script if the address says so, and a wrong name falls back on the playground", async () => {
  await until(await rig.open("?scene=stairs-up&controller=sweep&play"), ({ feet }) => feet[1] > 2);
  await rig.reset();
  const page = await rig.open("?scene=<b>moon&controller=none&sign=none");
  assert.equal(await page.title(), "surefoot: playground");
  assert.match(await page.evaluate("surefoot.notice()"), /`<b>moon`/);
});

test("a graphics card gets smooth edges and shadows, and they draw", async () => {
  const page = await rig.newPage({ viewport: { width: 400, height: 300 } });
  await page.addInitScript(`{
    const gl = WebGL2RenderingContext.prototype, { getParameter, renderbufferStorageMultisample } = gl;
    gl.getParameter = function (name) {
      const value = getParameter.call(this, name);
      return typeof value === "string" ? value.replace(/swiftshader/gi, "a card") : value;
    };
    gl.renderbufferStorageMultisample = function (...words) {
      window.samples = words[1];
      renderbufferStorageMultisample.apply(this, words);
    };
  }`);
  await page.goto(rig.site);
  await untilLoaded(page);
  assert.equal(await page.evaluate("window.samples"), 4);
  assert.ok((await shareOfPixels(page, (red, _, blue) => red > 180 && red > blue + 30)) > 0.2, "no paving");
});

test("L plays through a host in the page, and a letter in a menu goes to the game", async () => {
  const page = await rig.open("?scene=cliff");
  await page.focus("#scene");
  await page.keyboard.press("l");
  await until(page, ({ bodies }) => bodies);
  assert.equal(await page.inputValue("#scene"), "cliff");
});

test("the game's keys do not scroll, the browser's shortcuts stay, and no key sticks in a hidden tab", async () => {
  const page = await rig.open("?scene=cliff");
  await page.evaluate("window.taken = []; addEventListener('keydown', (key) => key.defaultPrevented && taken.push(key.code))");
  for (const key of ["Space", "PageDown", "Control+y", "F9"]) await page.keyboard.press(key);
  await page.keyboard.down("ArrowDown");
  assert.deepEqual(await page.evaluate("taken"), ["Space", "PageDown", "ArrowDown"]);

  await until(page, (tick) => speed(tick) > 0);
  await setHidden(page, true);
  await setHidden(page, false);
  await afterTicks(page, 2);
  // A key that still counted as held would go on walking, or would be refused at the edge.
  const later = await afterTicks(page, 2);
  assert.deepEqual([speed(later), later.events], [0, []]);
});

test("the canvas follows the window and the density of the screen", async () => {
  const page = await rig.open("?scene=cliff", { viewport: { width: 400, height: 300 }, deviceScaleFactor: 2 });
  for (const width of [400, 520]) {
    await page.setViewportSize({ width, height: 300 });
    await page.waitForFunction(`canvas.width === ${2 * width} && canvas.height === 2 * canvas.clientHeight`);
  }
});

test("on a phone the stick walks, a drag turns, and a button jumps", async () => {
  const page = await rig.open("?controller=sweep", { ...PHONE, deviceScaleFactor: 1 });
  const session = await page.context().newCDPSession(page);
  /**
   * @param {"touchStart" | "touchMove" | "touchEnd"} type
   * @param {{ x: number, y: number }[]} fingers
   */
  const touch = (type, ...fingers) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map((finger, id) => ({ ...finger, id })) });
  const stick = await page.locator("#stick").boundingBox();
  assert.ok(stick);
  const halfForward = { x: stick.x + stick.width / 2, y: stick.y + stick.height / 2 - 22 };

  await touch("touchStart", halfForward);
  await until(page, ({ velocity }) => Math.abs(velocity[2] + 2) < 0.1);
  // At 0.005 radians a pixel, a second finger makes a quarter turn to the right.
  await touch("touchStart", halfForward, { x: 30, y: 300 });
  await touch("touchMove", halfForward, { x: 344, y: 300 });
  await until(page, ({ velocity }) => Math.abs(velocity[0] - 2) < 0.1);
  await touch("touchEnd");
  await until(page, (tick) => speed(tick) === 0);

  const jump = await page.getByRole("button", { name: "Jump" }).boundingBox();
  assert.ok(jump);
  await touch("touchStart", { x: jump.x + 10, y: jump.y + 10 });
  await until(page, ({ feet }) => feet[1] > 0.2);
});
