// The keyboard, the mouse, and fingers on the canvas.

import { canvas } from "./document.js";

/** @import { Page } from "./surefoot.js" */

/** What one notch of a wheel scrolls, and what one line of it counts as, in CSS pixels. */
const NOTCH = 100;
const LINE = NOTCH / 3;

/** Fingers that move apart by this factor zoom in by one notch. */
const PINCH_PER_NOTCH = 1.12;

/** @param {Page} page */
export function listenToKeys(page) {
  addEventListener("keydown", (event) => {
    // In a menu, a letter would choose the scene that starts with it.
    const isLetterInMenu = event.code.startsWith("Key") && event.target instanceof Element && event.target.matches("header > *");
    if (isLetterInMenu) canvas.focus();
    else if (event.target !== canvas && event.target !== document.body) return;
    // Shortcuts and function keys are the browser's. While Command is down, macOS sends no releases.
    if (event.metaKey) page.focus_lost();
    if (event.ctrlKey || event.metaKey || event.altKey || /^F\d+$/.test(event.code)) return;
    event.preventDefault();
    // A key that went down in another window or tab arrives here as a repeat.
    if (event.repeat) page.key_repeated(event.code);
    else page.key(event.code, true);
    if ([...event.key].length === 1) page.text(event.key);
    // Tab belongs to the game, so this is the keyboard's way out of it. With the pointer locked, it only frees that.
    if (event.code !== "Escape" || document.pointerLockElement) return;
    document.querySelector(/** @type {"button"} */ ("header button:not([hidden])"))?.focus();
  });
  addEventListener("keyup", (event) => page.key(event.code, false));
}

/**
 * Calls `release` whenever the release of a key or a finger might go elsewhere.
 * @param {() => void} release
 */
export function onFocusLost(release) {
  addEventListener("blur", release);
  document.addEventListener("visibilitychange", release);
}

/** @param {Page} page */
export function listenToPointers(page) {
  /** @type {Map<number, PointerEvent>} The last event of each pointer that is down. */
  const down = new Map();
  /** @type {PointerEvent | undefined} The press of the pointer that drags. */
  let drag;
  const spread = () => {
    const [a, b] = down.values();
    return a && b ? Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) : 0;
  };
  const endDrag = () => {
    if (drag) page.button(drag.button === 0, false);
    drag = undefined;
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (document.pointerLockElement) return page.button(event.button === 0, true);
    canvas.setPointerCapture(event.pointerId);
    canvas.focus({ preventScroll: true });
    down.set(event.pointerId, event);
    if (down.size > 1) {
      // The drag becomes a pinch.
      page.scroll(0, 0, 0);
      return endDrag();
    }
    drag = event;
    page.pointer_moved(event.offsetX, event.offsetY);
    page.button(event.button === 0, true);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (document.pointerLockElement) return page.mouse_moved(event.movementX, event.movementY);
    const before = spread();
    if (down.has(event.pointerId)) down.set(event.pointerId, event);
    if (before > 0 && spread() > 0) page.scroll(0, 0, Math.log(spread() / before) / Math.log(PINCH_PER_NOTCH));
    if (drag?.pointerId === event.pointerId || down.size === 0) page.pointer_moved(event.offsetX, event.offsetY);
  });
  canvas.addEventListener("lostpointercapture", (event) => {
    down.delete(event.pointerId);
    if (drag?.pointerId === event.pointerId) endDrag();
  });
  document.addEventListener("pointerlockchange", () => page.captured(document.pointerLockElement !== null));
  document.addEventListener("pointerlockerror", () => page.capture_refused());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? -1 : -LINE;
      page.scroll(event.deltaX * unit, event.deltaY * unit, (event.deltaY * unit) / NOTCH);
    },
    { passive: false },
  );
}

/**
 * Locks or frees the pointer, if the last frame asked for that.
 * @param {Page} page
 */
export function followCaptureRequest(page) {
  const captures = page.take_capture_request();
  if (captures === undefined) return;
  // Safari on a tablet has no pointer lock.
  if (!canvas.requestPointerLock) return page.capture_refused();
  // A refusal also comes as `pointerlockerror`, in browsers that return a promise and in those that do not.
  if (captures) Promise.resolve(canvas.requestPointerLock()).catch(() => {});
  else document.exitPointerLock();
}
