// Fetches the WebAssembly program, and starts it on the canvas.

import { CannotRun, canvas, showProgress } from "./document.js";
import init, { Page } from "./surefoot.js";

/** The program comes compressed from any server. Some would unpack a file named `.gz`, and some would not. */
const PROGRAM = "surefoot.wasm.gzip";

const TOO_OLD = "This browser is too old for surefoot. Update it, or try a current Chrome, Edge, Firefox or Safari.";
const NO_START = "surefoot did not start. If the site has just been updated, reload it with Shift held down.";
const NO_WEBGL = "surefoot needs WebGL2, and this browser gives none. Turn on graphics acceleration, or try another.";

/** @returns {Promise<Page>} */
export async function start() {
  if (typeof WebAssembly === "undefined" || typeof DecompressionStream === "undefined") throw new CannotRun(TOO_OLD);
  // Asked before the download, on a canvas of its own: the first call on a canvas fixes its settings.
  const probe = document.createElement("canvas").getContext("webgl2");
  if (!probe) throw new CannotRun(NO_WEBGL);
  probe.getExtension("WEBGL_lose_context")?.loseContext();

  const bytes = await download().catch((cause) => {
    throw new CannotRun("surefoot did not arrive whole. Check the connection, and reload the page.", { cause });
  });
  showProgress("Starting…");
  await init({ module_or_path: bytes }).catch((cause) => {
    throw new CannotRun(cause instanceof WebAssembly.CompileError ? TOO_OLD : NO_START, { cause });
  });
  canvas.addEventListener("webglcontextlost", () => {
    throw new CannotRun("The browser has taken the graphics away, as it may when memory is short. Reload the page.");
  });
  return Page.start(canvas).catch((cause) => {
    throw new CannotRun(NO_WEBGL, { cause });
  });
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
