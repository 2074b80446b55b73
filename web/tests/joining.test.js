// A browser in a hosted game, beside a desktop player.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";

import { CLASSROOM, afterTicks, setHidden, startRig, until } from "./rig.js";

/** @import { Page } from "playwright-core" */

const rig = await startRig();
afterEach(rig.reset);
after(rig.stop);

/** Ann starts beside the horse. The browser has none of this until the host sends it. */
rig.file(
  "paddock.toml",
  `box = [{ center = [0, -0.5, 0], size = [90, 1, 90] }]
character.spawn = [9, 0, 0]
player = [{ name = "ann", spawn = [1, 0, 0] }]
mount = [{ name = "horse", spawn = [0, 0, 0] }]`,
);

/**
 * @param {Page} page
 * @param {string} name
 * @param {string} [password]
 */
async function join(page, name, password) {
  await page.getByLabel("Your name").fill(name);
  if (password) await page.getByLabel("password").fill(password);
  await page.keyboard.press("Enter");
}

test("a browser gives its name and the password, and takes a seat beside a desktop player", async () => {
  const host = await rig.host("paddock.toml", "--password", "sesame", "--seconds", "240", "--trace", "host.jsonl");
  rig.file("wait.toml", "script = [{ seconds = 240 }]");
  rig.spawn("join", host.link.host, "--password", "sesame", "--name", "bob", "--script", "wait.toml");

  const page = await rig.open(`http://${CLASSROOM}:${host.link.port}/`);
  await join(page, "ann", "guess");
  await page.getByText("the password is wrong").waitFor();
  await join(page, "ann", "sesame");
  await until(page, ({ feet, bodies }) => feet[0] === 1 && bodies?.bob);
  await page.keyboard.press("e");
  await until(page, ({ on, seat }) => on === "horse" && seat === 0);
  await page.keyboard.down("w");
  await until(page, ({ feet }) => feet[2] < -2);
  await page.keyboard.up("w");

  // A player who is silent for 5 s is dropped. That is 300 ticks.
  await setHidden(page, true);
  assert.equal((await afterTicks(page, 420)).on, "horse");
  await setHidden(page, false);

  await page.getByRole("button", { name: "Leave" }).click();
  await host.prints(/ann has left/);
  const lines = readFileSync(rig.file("host.jsonl"), "utf8").split("\n").slice(0, -1);
  assert.ok(lines.map((line) => JSON.parse(line).bodies).some(({ ann, bob }) => ann?.on === "horse" && ann.seat === 0 && bob));
});

test("a host with no password asks for none, and the page says when it has gone", async () => {
  const host = await rig.host("paddock.toml", "--wait-for", "1", "--seconds", "3");
  const page = await rig.open(host.link.href);
  await page.getByLabel("Your name").waitFor();
  assert.ok(await page.getByLabel("password").isHidden());
  await join(page, "<b>ann</b>");
  await host.prints(/<b>ann<\/b> has joined/);
  await page.getByText("the host has ended the game").waitFor();
  await join(page, "ann");
  await page.getByText("The host does not answer").waitFor();
});
