// Fetches the WebAssembly program, and starts it on the canvas.

import { CannotRun, canvas, showProgress } from "./document.js";
import { save } from "./files.js";
import init, { Page } from "./surefoot.js";

/** The program comes compressed from any server. Some would unpack a file named `.gz`, and some would not. */
const PROGRAM = "surefoot.wasm.gzip";

const TOO_OLD = "This browser is too old for surefoot. Update it, or try a current Chrome, Edge, Firefox or Safari.";
const NO_START = "surefoot did not start. If the site has just been updated, reload it with Shift held down.";
const NO_WEBGL = "surefoot needs WebGL2, and this browser gives none. Turn on graphics acceleration, or try another.";
const LOST = "The browser has taken the graphics away, as it may when memory is short. Reload the page.";

/** @returns {Promise<Page>} */
export async function start() {
  if (typeof WebAssembly === "undefined" || typeof DecompressionStream === "undefined") throw new CannotRun(TOO_OLD);
  // Asked before the download, on a canvas of its own: the first call on a canvas fixes its settings.
  const probe = document.createElement("canvas").getContext("webgl2");
  if (!probe) throw new CannotRun(NO_WEBGL);
  probe.getExtension("WEBGL_lose_context")?.loseContext();

  const stopTiming = timeDisplay();
  const bytes = await download().catch((cause) => {
    throw new CannotRun("surefoot did not arrive whole. Check the connection, and reload the page.", { cause });
  });
  showProgress("Starting…");
  await init({ module_or_path: bytes }).catch((cause) => {
    throw new CannotRun(cause instanceof WebAssembly.CompileError ? TOO_OLD : NO_START, { cause });
  });
  const page = await Page.start(canvas).catch((cause) => {
    throw new CannotRun(NO_WEBGL, { cause });
  });
  page.set_refresh_interval(stopTiming());
  canvas.addEventListener("webglcontextlost", () => {
    const run = page.rescue();
    const saved = run ? ` Your run is in your downloads as ${run.name}: drop it on the page to go on from it.` : "";
    if (run) save(run);
    throw new CannotRun(LOST + saved);
  });
  return page;
}

/**
 * No browser tells the display's refresh rate, so this times animation frames while nothing is drawn yet. The function
 * that it returns gives the shortest in seconds, or infinity if there was none.
 */
function timeDisplay() {
  let shortest = Infinity;
  let last = -Infinity;
  let request = requestAnimationFrame(function onFrame(now) {
    shortest = Math.min(shortest, now - last);
    last = now;
    request = requestAnimationFrame(onFrame);
  });
  return () => {
    cancelAnimationFrame(request);
    return shortest / 1000;
  };
}

async function download() {
  const response = await fetch(PROGRAM, { cache: "no-cache" });
  if (!response.ok || !response.body) throw new Error(`${response.url}: status ${response.status}`);
  const size = Number(response.headers.get("Content-Length"));
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, controller) {
      received += chunk.byteLength;
      showProgress(`Loading surefoot: ${(received / 1e6).toFixed(1)} MB`, size ? received / size : undefined);
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
