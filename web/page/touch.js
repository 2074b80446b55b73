// The stick and the buttons of a phone or a tablet. Each button stands for a key.

import { element } from "./document.js";
import { onFocusLost } from "./input.js";

/** @import { Page } from "./surefoot.js" */

/** The knob goes this far from the middle, in CSS pixels. */
const REACH = 44;

/** Nearer to the middle than this fraction of its reach, the stick does nothing. */
const DEAD_ZONE = 0.15;

const buttons = element("buttons", HTMLElement).querySelectorAll("button");

/** @param {Page} page */
export function listenToTouch(page) {
  /** @param {boolean} hasTouch */
  const show = (hasTouch) => page.set_has_keyboard(!document.body.classList.toggle("has-touch", hasTouch));
  show(matchMedia("(pointer: coarse)").matches);
  // A laptop may have a touch screen, and a tablet may have a keyboard.
  addEventListener("pointerup", (event) => event.pointerType === "touch" && show(true));
  addEventListener("keydown", (event) => event.code === "KeyW" && event.defaultPrevented && show(false));

  listenToStick(page);
  for (const button of buttons) listenToButton(page, button);
  onFocusLost(releaseLatches);
}

/** For when the game has let go of every key. */
export function releaseLatches() {
  for (const button of buttons) button.ariaPressed &&= "false";
}

/** @param {Page} page */
function listenToStick(page) {
  const stick = element("stick", HTMLElement);
  /**
   * @param {number} x
   * @param {number} y
   */
  const hold = (x, y) => {
    const scale = Math.max(Math.hypot(x, y), REACH);
    const [right, down] = [x / scale, y / scale];
    element("knob", HTMLElement).style.translate = `${right * REACH}px ${down * REACH}px`;
    if (Math.hypot(right, down) > DEAD_ZONE) page.stick(right, -down);
    else page.stick(0, 0);
  };
  /** @param {PointerEvent} event */
  const follow = (event) => {
    if (!stick.hasPointerCapture(event.pointerId)) return;
    hold(event.offsetX - stick.clientWidth / 2, event.offsetY - stick.clientHeight / 2);
  };
  stick.addEventListener("pointerdown", (event) => {
    stick.setPointerCapture(event.pointerId);
    follow(event);
  });
  stick.addEventListener("pointermove", follow);
  stick.addEventListener("lostpointercapture", () => hold(0, 0));
}

/**
 * A button with `aria-pressed` latches: it stays down until it is pressed again.
 * @param {Page} page
 * @param {HTMLButtonElement} button
 */
function listenToButton(page, button) {
  const code = button.dataset.key ?? "";
  button.addEventListener("pointerdown", (event) => {
    // This keeps the focus on the canvas.
    event.preventDefault();
    button.setPointerCapture(event.pointerId);
    button.ariaPressed &&= String(button.ariaPressed === "false");
    page.key(code, button.ariaPressed !== "false");
  });
  button.addEventListener("lostpointercapture", () => button.ariaPressed || page.key(code, false));
  button.addEventListener("contextmenu", (event) => event.preventDefault());
}
