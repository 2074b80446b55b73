// Prints the site's time to its first picture, and its frame rate: SITE=DIR node web/tests/measure.js

import { PHONE, startRig } from "./rig.js";

const ROUNDS = 3;

/** The quality settles for this long, and frames are then counted for as long again, in milliseconds. */
const PERIOD = 10_000;

const rig = await startRig();
const screens = { "1120 × 630": { viewport: { width: 1120, height: 630 } }, "390 × 720, doubled": PHONE };
for (const [name, screen] of Object.entries(screens)) {
  for (let round = 0; round < ROUNDS; round++) {
    const page = await rig.open("?play", screen);
    const start = await page.evaluate(() => performance.getEntriesByName("first picture")[0]?.startTime ?? NaN);
    await page.waitForTimeout(PERIOD);
    const frames = await page.evaluate(async (period) => {
      let count = 0;
      for (const end = performance.now() + period; performance.now() < end; count++) {
        await new Promise(requestAnimationFrame);
      }
      return count;
    }, PERIOD);
    console.log(`${name}: first picture after ${(start / 1000).toFixed(1)} s, ${(1000 * frames) / PERIOD} frames a second`);
    await rig.reset();
  }
}
await rig.stop();
