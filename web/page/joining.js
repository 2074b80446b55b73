// Joins the game of the host that served this page, over a WebSocket.

import { canvas, element } from "./document.js";

/** @import { Page } from "./surefoot.js" */
/** @import { Menu } from "./menu.js" */

/** With more bytes than this still unsent, packets are dropped as UDP would drop them. */
const MAX_UNSENT = 16_384;

const dialog = element("join-dialog", HTMLDialogElement);
const button = element("join", HTMLButtonElement);
const problem = element("join-problem", HTMLElement);

export class Joining {
  #page;
  #menu;
  #frame;
  /** @type {WebSocket | undefined} */
  #socket;

  /**
   * @param {Page} page
   * @param {Menu} menu
   * @param {() => void} frame Does one frame now.
   */
  constructor(page, menu, frame) {
    this.#page = page;
    this.#menu = menu;
    this.#frame = frame;
    button.addEventListener("click", () => (this.#socket ? this.#leave() : this.#ask("")));
    element("alone", HTMLButtonElement).addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => canvas.focus());
    element("join-form", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      this.#join(element("name", HTMLInputElement).value.trim(), element("password", HTMLInputElement).value);
    });
    addEventListener("pagehide", () => this.#leave());
  }

  /** Offers to join, if a host served this page. An address that names something to look at is left to show that. */
  async offer() {
    /** @type {{ hosted?: boolean, password?: boolean }} */
    const game = await fetch("game.json").then((response) => response.json()).catch(() => ({}));
    button.hidden = !game.hosted;
    element("password-row", HTMLElement).hidden = !game.password;
    const address = new URLSearchParams(location.search);
    if (game.hosted && !address.has("scene") && !address.has("sign")) this.#ask("");
  }

  afterFrame() {
    this.#send();
    const end = this.#page.end_of_game();
    if (end) this.#end(`${end}.`);
  }

  /** @param {string} reason Why the last game ended, or nothing. */
  #ask(reason) {
    problem.textContent = reason;
    if (dialog.isConnected) dialog.showModal();
  }

  /**
   * @param {string} name
   * @param {string} password
   */
  #join(name, password) {
    const socket = new WebSocket(new URL("game", location.href.replace(/^http/, "ws")));
    socket.binaryType = "arraybuffer";
    this.#socket = socket;
    this.#menu.lock(true);
    button.textContent = "Leave";
    dialog.close();
    let hasOpened = false;
    socket.onopen = () => {
      hasOpened = true;
      this.#page.join(name, password);
    };
    socket.onmessage = (event) => {
      this.#page.receive(new Uint8Array(event.data));
      // A hidden tab gets no animation frames, and a player who is silent is dropped.
      if (document.hidden) this.#frame();
    };
    socket.onclose = () => {
      // The host may have said why, just before.
      this.#frame();
      if (this.#socket !== socket) return;
      const remedy = "Check that it still runs, and open the address just as it printed it.";
      this.#end(hasOpened ? "The connection to the host has closed." : `The host does not answer. ${remedy}`);
    };
  }

  #send() {
    for (let packet; (packet = this.#page.take_packet()); ) {
      const socket = this.#socket;
      if (socket?.readyState === WebSocket.OPEN && socket.bufferedAmount < MAX_UNSENT) socket.send(packet.slice());
    }
  }

  /** @param {string} reason */
  #end(reason) {
    this.#leave();
    this.#ask(reason);
  }

  #leave() {
    const socket = this.#socket;
    if (!socket) return;
    this.#menu.lock(false);
    // That ends the game, whose last packets tell the host.
    this.#menu.openAddress();
    this.#send();
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.#socket = undefined;
    button.textContent = "Join";
  }
}
