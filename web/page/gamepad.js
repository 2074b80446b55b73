// Gamepads. A browser shows one to the page only after one of its buttons has been pressed.

/** @import { Page } from "./surefoot.js" */

/** The standard layout has this many buttons, less the system's own. */
const BUTTONS = 16;

/**
 * Tells the program what is held. Gamepads have no events, so this is called before each frame.
 * @param {Page} page
 */
export function pollGamepads(page) {
  const pads = document.hasFocus() ? connected() : [];
  const axes = pads.flatMap((pad) => [0, 1, 2, 3].map((index) => pad.axes[index] ?? 0));
  const buttons = pads.map((pad) =>
    pad.buttons.slice(0, BUTTONS).reduce((bits, button, index) => bits | (Number(button.pressed) << index), 0),
  );
  page.gamepads(new Float32Array(axes), new Uint16Array(buttons));
}

/** In any other layout, a trigger at rest can look like a stick that is pushed. */
function connected() {
  try {
    return navigator.getGamepads().flatMap((pad) => (pad?.connected && pad.mapping === "standard" ? [pad] : []));
  } catch {
    // A frame may be forbidden gamepads, and some browsers have them only over https.
    return [];
  }
}
