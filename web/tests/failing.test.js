// What the page says while it loads, where it cannot run, and when it fails.

import assert from "node:assert/strict";
import path from "node:path";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";

import { setting, startRig, until } from "./rig.js";

/** @import { Page } from "playwright-core" */

const rig = await startRig();
afterEach(rig.reset);
after(rig.stop);

/** @param {Page} page */
async function sentence(page) {
  await page.waitForSelector("[data-state=failed] #sentence");
  return page.innerText("#cover");
}

test("a bar shows how much has arrived", async () => {
  const page = await rig.newPage();
  const session = await page.context().newCDPSession(page);
  const slow = { offline: false, latency: 0, downloadThroughput: 500_000, uploadThroughput: -1 };
  await session.send("Network.emulateNetworkConditions", slow);
  await page.goto(rig.site, { waitUntil: "commit" });
  await page.waitForFunction("window.progress?.value > 0 && progress.value < 1 && progress.checkVisibility()");
});

/** @type {[string, (page: Page) => Promise<unknown>, RegExp][]} */
const OBSTACLES = [
  ["no WebGL2", (page) => page.addInitScript("HTMLCanvasElement.prototype.getContext = () => null"), /needs WebGL2/],
  ["no WebAssembly", (page) => page.addInitScript("delete window.WebAssembly"), /too old/],
  ["a missing program", (page) => page.route("**/*.gzip", (route) => route.fulfill({ status: 404 })), /not arrive.*404/s],
  ["a damaged program", (page) => page.route("**/*.gzip", (route) => route.fulfill({ body: "junk" })), /not arrive whole/],
  ["a missing script", (page) => page.route("**/menu.js", (route) => route.abort()), /did not arrive/],
];
for (const [name, prepare, expected] of OBSTACLES) {
  test(`${name} gets a sentence`, async () => {
    const page = await rig.newPage();
    await prepare(page);
    await page.goto(rig.site);
    assert.match(await sentence(page), expected);
  });
}

test("a page that is opened as a file, or without JavaScript, says what to do", async () => {
  const page = await rig.newPage();
  await page.goto(pathToFileURL(path.join(setting("SITE"), "index.html")).href);
  assert.match(await sentence(page), /Serve this folder/);

  const plain = await rig.newPage({ javaScriptEnabled: false });
  await plain.goto(rig.site);
  assert.ok(await plain.locator("noscript p").isVisible());
});

test("graphics that are lost get a sentence", async () => {
  const page = await rig.open("?scene=cliff");
  await page.evaluate("canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()");
  assert.match(await sentence(page), /taken the graphics away.*Reload the page\.$/);
});

test("a run is saved when the graphics are lost", async () => {
  const page = await rig.open("?scene=cliff");
  await page.keyboard.down("d");
  await until(page, ({ velocity }) => velocity[0] !== 0);
  const saving = page.waitForEvent("download");
  await page.evaluate("canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()");
  assert.match(await sentence(page), /in your downloads as cliff-clip\.rec/);
  await (await saving).saveAs(rig.file("lost.rec"));
  rig.run("replay", "lost.rec", "--check");
});
