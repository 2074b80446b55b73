// The menus of scenes and signs. The address follows them, so it is always a link to what is shown.

import { canvas, element } from "./document.js";
import { Page } from "./surefoot.js";
import { releaseLatches } from "./touch.js";

const scenes = element("scene", HTMLSelectElement);
const signs = element("sign", HTMLSelectElement);
const ownFiles = element("own-files", HTMLOptGroupElement);

export class Menu {
  #page;
  /** The controller after the last frame. */
  #controller = "";

  /**
   * @param {Page} page
   * @param {(path: string) => void} openFile
   */
  constructor(page, openFile) {
    this.#page = page;
    element("built-in", HTMLOptGroupElement).append(...Page.scenes().map((name) => new Option(name)));
    scenes.addEventListener("change", () => {
      if (ownFiles.contains(scenes.selectedOptions.item(0))) return openFile(scenes.value);
      setAddress({ scene: scenes.value, sign: null, play: null });
      this.openAddress();
    });
    signs.addEventListener("change", () => {
      const isBuiltIn = !ownFiles.contains(scenes.selectedOptions.item(0));
      if (page.go_to_sign(signs.value) && isBuiltIn) setAddress({ sign: Page.slug(signs.value), play: null });
      signs.selectedIndex = 0;
      canvas.focus();
    });
  }

  openAddress() {
    const address = new URLSearchParams(location.search);
    const sign = address.get("sign");
    const isOpen = this.#page.open_scene(address.get("scene"), address.get("controller"), address.has("play"));
    if (isOpen && sign) this.#page.go_to_sign(sign);
    this.#showLevel(this.#page.level_name());
  }

  /** @param {string[]} paths */
  listFiles(paths) {
    ownFiles.replaceChildren(...paths.map((path) => new Option(path, path)));
    ownFiles.hidden = paths.length === 0;
  }

  /** @param {string} path */
  showFile(path) {
    setAddress({ scene: null, sign: null, play: null });
    this.#showLevel(path);
  }

  /** @param {boolean} isInGame Only a host can change the level of a game together. */
  lock(isInGame) {
    for (const control of [scenes, signs, element("open", HTMLButtonElement)]) control.hidden = isInGame;
    releaseLatches();
  }

  followController() {
    const controller = this.#page.controller();
    if (controller !== this.#controller && !scenes.hidden) setAddress({ controller });
    this.#controller = controller;
  }

  /** @param {string} name */
  #showLevel(name) {
    const titles = this.#page.signs();
    scenes.value = name;
    signs.replaceChildren(new Option("Go to…"), ...titles.map((title) => new Option(title, title)));
    signs.disabled = titles.length === 0;
    this.#controller = this.#page.controller();
    document.title = `surefoot: ${this.#page.level_name()}`;
    releaseLatches();
    canvas.focus({ preventScroll: true });
  }
}

/** @param {Record<string, string | null>} changes */
function setAddress(changes) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) address.searchParams.delete(name);
    else address.searchParams.set(name, value);
  }
  history.replaceState(null, "", address);
}
