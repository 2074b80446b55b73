// The page's elements, and the cover that hides the game while it is busy.

/** A failure whose message is a whole sentence for the user. `failure.js` shows it. */
export class CannotRun extends Error {
  /** @override */
  name = "CannotRun";
}

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new TypeError(`the page has no ${type.name} #${id}`);
  return found;
}

export const canvas = element("canvas", HTMLCanvasElement);

export function hasFailed() {
  return document.body.dataset.state === "failed";
}

/**
 * @param {string} sentence
 * @param {number} [fraction] How far the work is, if that is known.
 */
export function showProgress(sentence, fraction) {
  if (hasFailed()) return;
  document.body.dataset.state = "loading";
  element("sentence", HTMLElement).textContent = sentence;
  const bar = element("progress", HTMLProgressElement);
  if (fraction === undefined) bar.removeAttribute("value");
  else bar.value = fraction;
}

export function showGame() {
  if (hasFailed()) return;
  document.body.dataset.state = "playing";
  canvas.focus({ preventScroll: true });
}

/** Lets the browser show what has changed, before work that blocks it. A hidden tab goes on once it is shown. */
export function afterPaint() {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}
