// Starts the program, connects the page to it, and asks it for frames.

import { canvas, hasFailed, showGame } from "./document.js";
import { listenToFiles, openFile, save } from "./files.js";
import { pollGamepads } from "./gamepad.js";
import { followCaptureRequest, listenToKeys, listenToPointers, onFocusLost } from "./input.js";
import { Joining } from "./joining.js";
import { Menu } from "./menu.js";
import { start } from "./program.js";
import { listenToTouch } from "./touch.js";

const page = await start();
/** @type {Menu} */
const menu = new Menu(page, (path) => void openFile(page, menu, path));
const joining = new Joining(page, menu, frame);
let lastFrame = performance.now();

function frame(now = performance.now()) {
  // The event that tells of lost graphics comes later. Drawing before it would panic, and the run could not be saved.
  if (hasFailed() || canvas.getContext("webgl2")?.isContextLost()) return;
  const seconds = Math.max(now - lastFrame, 0) / 1000;
  lastFrame = Math.max(now, lastFrame);
  // Asked each frame, since nothing tells a page that it has moved to a screen of another density.
  page.resize(canvas.clientWidth, canvas.clientHeight, devicePixelRatio);
  pollGamepads(page);
  const download = page.frame(seconds, document.hidden);
  followCaptureRequest(page);
  if (download) save(download);
  joining.afterFrame();
  menu.followController();
}

/** @param {number} now */
function animate(now) {
  frame(now);
  requestAnimationFrame(animate);
}

listenToKeys(page);
listenToPointers(page);
listenToTouch(page);
listenToFiles(page, menu);
onFocusLost(() => page.focus_lost());
menu.openAddress();
// For the console, and for the tests.
Object.assign(window, { surefoot: { tick: () => JSON.parse(page.trace_line()), notice: () => page.notice() } });

lastFrame = performance.now();
animate(lastFrame);
showGame();
performance.mark("first picture");
await joining.offer();
