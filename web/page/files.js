// Files that are dropped or picked, and those that are downloaded. None of them goes over the network.

import { afterPaint, canvas, element, showGame, showProgress } from "./document.js";
import { Page } from "./surefoot.js";

/** @import { Download } from "./surefoot.js" */
/** @import { Menu } from "./menu.js" */
/** @typedef {{ path: string, file: File }} Found */

/** A dropped folder may hold this many files. */
const MAX_FILES = 10_000;

/** How long a download's bytes are kept for the browser to read, in milliseconds. */
const DOWNLOAD_TIME = 60_000;

/** A problem with the user's files. The game goes on. */
class Refusal extends Error {}

/**
 * @param {Page} page
 * @param {Menu} menu
 */
export function listenToFiles(page, menu) {
  const [picker, button] = [element("files", HTMLInputElement), element("open", HTMLButtonElement)];
  /** @param {() => Promise<Found[]>} find */
  const open = async (find) => {
    if (document.body.dataset.state !== "playing") return;
    showProgress("Reading your files…");
    try {
      await upload(page, menu, await find());
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof DOMException)) throw error;
      page.show_error(error instanceof Refusal ? error.message : `Your files cannot be read: ${error.message}`);
    }
    showGame();
  };

  button.addEventListener("click", () => {
    canvas.focus();
    picker.click();
  });
  picker.addEventListener("change", () => {
    const files = [...(picker.files ?? [])];
    // So that the same file can be picked again, after it has been edited.
    picker.value = "";
    void open(async () => files.map((file) => ({ path: file.name, file })));
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    // The items can be read only during the event.
    const items = [...(event.dataTransfer?.items ?? [])].filter((item) => item.kind === "file");
    const dropped = items.map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
    if (dropped.length > 0) void open(() => filesIn(dropped));
  });
}

/**
 * @param {Page} page
 * @param {Menu} menu
 * @param {string} path
 */
export async function openFile(page, menu, path) {
  showProgress(`Loading ${path}…`);
  await afterPaint();
  if (page.open_file(path)) menu.showFile(path);
  showGame();
}

/** @param {Download} download */
export function save(download) {
  const link = document.createElement("a");
  link.download = download.name;
  link.href = URL.createObjectURL(new Blob([download.bytes.slice()]));
  download.free();
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_TIME);
}

/**
 * @param {Page} page
 * @param {Menu} menu
 * @param {Found[]} found
 */
async function upload(page, menu, found) {
  const limit = Page.upload_limit();
  if (found.reduce((size, { file }) => size + file.size, 0) > limit) {
    throw new Refusal(`These files hold more than ${limit / 2 ** 20} MiB. Give only those that the level uses.`);
  }
  page.start_upload();
  for (const [index, { path, file }] of found.entries()) {
    showProgress(`Reading ${path}…`, index / found.length);
    if (!page.add_file(path, new Uint8Array(await file.arrayBuffer()))) return;
  }
  const paths = page.finish_upload();
  if (paths[0] === undefined) throw new Refusal("There is no file in that. Give a level, a zip or a recording.");
  menu.listFiles(paths);
  await openFile(page, menu, paths[0]);
}

/**
 * The files among `waiting`, and those in its folders. Hidden folders such as `.git` are left out.
 * @param {(FileSystemEntry | File | null)[]} waiting
 * @returns {Promise<Found[]>}
 */
async function filesIn(waiting) {
  /** @type {Found[]} */
  const found = [];
  for (const entry of waiting) {
    if (waiting.length > MAX_FILES) throw new Refusal(`That is over ${MAX_FILES} files. Give only the level's own.`);
    if (entry instanceof File) {
      found.push({ path: entry.name, file: entry });
    } else if (entry?.isFile) {
      const file = await new Promise((...settle) => /** @type {FileSystemFileEntry} */ (entry).file(...settle));
      found.push({ path: entry.fullPath.slice(1), file });
    } else if (entry && !entry.name.startsWith(".")) {
      const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
      /** @type {FileSystemEntry[]} */
      let batch;
      do {
        batch = await new Promise((...settle) => reader.readEntries(...settle));
        waiting.push(...batch);
      } while (batch.length > 0);
    }
  }
  return found;
}
