// The ways in for the user's own files, and the browser's dialog for where to save one.

import { element } from "./canvas.js";
import { VISITING, bytesOf, destinations, filesAt, listed, pathFor, visiting } from "./files.js";
import { inbox, report, reportTrouble } from "./inbox.js";
import { areEqual, freePath, storedBytes } from "./storage.js";

const LARGEST_FILE = 512 * 2 ** 20;

const picker = element("picker", HTMLInputElement);

/**
 * Takes in files, each with its path from the folder that was chosen. Returns the outermost paths.
 * @param {[string, File][]} files
 */
async function takeIn(files) {
  /** @type {Map<string, Map<string, Bytes>>} For each outermost name, the rest of each path in it. */
  const tops = new Map();
  for (const [name, file] of files) {
    try {
      if (file.size > LARGEST_FILE) throw new Error("it is larger than 512 MiB");
      const bytes = new Uint8Array(await file.arrayBuffer());
      const top = name === file.name ? freePath(name, (it) => tops.has(it)) : name.split("/")[0];
      tops.set(top, (tops.get(top) ?? new Map()).set(name.replace(/^[^/]*/, ""), bytes));
    } catch (error) {
      reportTrouble(`Cannot open ${name}`, error);
    }
  }
  return [...tops].map(([name, contents]) => place(name, contents));
}

/**
 * A page knows a file only by its name, and must not take it for another library of that name.
 * @param {string} name
 * @param {Map<string, Bytes>} contents
 */
function place(name, contents) {
  const holdsOtherLibrary = (/** @type {string} */ top) => {
    const files = filesAt(top);
    const isSame = (/** @type {string} */ file) => {
      const [theirs, ours] = [bytesOf(file), contents.get(file.slice(top.length))];
      return theirs && ours && areEqual(theirs, ours);
    };
    return (listed.has(top) || files.some(storedBytes)) && !(files.length === contents.size && files.every(isSame));
  };
  const top = freePath(VISITING + name, holdsOtherLibrary);
  filesAt(top).forEach((old) => visiting.delete(old));
  contents.forEach((bytes, rest) => visiting.set(top + rest, bytes));
  return top;
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<[string, File][]>}
 */
async function filesIn(entry) {
  if (entry.isFile) {
    const leaf = /** @type {FileSystemFileEntry} */ (entry);
    return [[entry.fullPath.slice(1), await new Promise((done, fail) => leaf.file(done, fail))]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (some.length === 0) return files;
    for (const child of some) files.push(...(await filesIn(child)));
  }
}

/**
 * Opens the files that were dropped or pasted.
 * @param {DataTransfer} transfer
 */
export async function openFiles(transfer) {
  // The items are void after the first wait.
  const lists = [...transfer.items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return filesIn(entry);
    return file ? [/** @type {[string, File]} */ ([file.name, file])] : [];
  });
  try {
    const paths = await takeIn((await Promise.all(lists)).flat());
    if (paths.length > 0) report({ Files: paths });
  } catch (error) {
    reportTrouble("Cannot read the folder", error);
  }
}

/** @param {Destination} destination */
async function chooseDestination({ name, kinds }) {
  const types = kinds.map(([description, extension]) => ({ description, accept: { [`application/x-${extension}`]: [`.${extension}`] } }));
  try {
    const handle = await window.showSaveFilePicker?.({ suggestedName: `${name}.${kinds[0][1]}`, types });
    report({ Picked: handle ? pathFor(handle) : null });
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return report({ Picked: null });
    // A page in a frame may not have this dialog, so the program asks for the name of a download.
    destinations.canBeChosen = false;
    inbox.wake();
  }
}

/** @param {Picking} picking */
export function showPicker(picking) {
  if (typeof picking === "object") void chooseDestination(picking.Destination);
  else Object.assign(picker, { value: "", webkitdirectory: picking === "Folder" }).click();
}

picker.addEventListener("cancel", () => report({ Picked: null }));
picker.addEventListener("change", async () => {
  const files = [...(picker.files ?? [])];
  const paths = await takeIn(files.map((file) => [file.webkitRelativePath || file.name, file]));
  report({ Picked: paths[0] ?? null });
});
