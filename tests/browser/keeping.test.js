// Has the browser refuse, forget and share things, and checks that no work is lost or said to be kept.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { AT_ORIGIN, BLOCK, Viewer, X, Y, cellsOf, eventually, expected, linkTo, serve, sparselife, withoutSaveDialog } from "./driver.js";
import { browser, withViewer } from "./suite.js";

const START = linkTo(BLOCK, AT_ORIGIN);
const VERSION_1 = JSON.parse(readFileSync(new URL("../fixtures/browser-storage-v1.json", import.meta.url), "utf8"));
const VERSION_2 = JSON.parse(readFileSync(new URL("../fixtures/browser-storage-v2.json", import.meta.url), "utf8"));
const RECOVERY = /\.recovery$/;
/** In the inspector's offer of unsaved work. */
const [DISCARD, UNDO_DISCARD] = [[1110, 147], [1127, 90]];

/** Adds so many cells to the block, in a row with gaps. */
async function draw(viewer, count) {
  await viewer.hasStatus("Generation 0, population 4");
  for (let place = 0; place < count; place++) await viewer.click(X - 100 - 40 * place, Y);
  await viewer.hasStatus(`Generation 0, population ${4 + count}`);
}

async function openFromLibrary(viewer, name, population) {
  await viewer.answer("p", name);
  await viewer.hasStatus(`Generation 0, population ${population}`);
  await viewer.press("p");
}

withViewer("the very last edit outlasts a reload, with no question", START, {}, async (viewer) => {
  await draw(viewer, 2);
  await viewer.page.mouse.click(X - 180, Y);
  await viewer.reload();
  await viewer.hasStatus("Generation 0, population 4");
  await viewer.photograph("desktop-recovery");
  await viewer.recover();
  await viewer.hasStatus("Generation 0, population 7");
  assert.equal(await viewer.cells(), expected("#CXRLE Pos=-9,0\nx = 11, y = 2\nobobo4b2o$9b2o!", 0));
  assert.deepEqual(viewer.questions, []);
});

withViewer("the tabs come back, each with its view", "", {}, async (viewer) => {
  await viewer.press("Alt+t");
  await viewer.click(X, Y + 100);
  await viewer.press("]", "ArrowLeft");
  await viewer.settle(30);
  const [cells, view] = [await viewer.cells(), await viewer.view()];
  await viewer.page.evaluate(() => history.replaceState(null, "", location.pathname));
  await viewer.reload();
  await viewer.hasStatus("Generation 0, population 1");
  assert.deepEqual([await viewer.cells(), await viewer.view()], [cells, view]);
  await viewer.press("Alt+w");
  await viewer.hasStatus(/population \d\d/);
});

withViewer("a download may have been cancelled, so the work stays kept", START, { before: withoutSaveDialog }, async (viewer) => {
  await draw(viewer, 1);
  await viewer.page.evaluate(() => (HTMLAnchorElement.prototype.click = () => {}));
  await viewer.answer("Control+s", "mine");
  await viewer.says(/Downloading mine.rle.*still counts as unsaved/);
  await viewer.page.waitForTimeout(1500);
  await viewer.reload();
  await viewer.recover();
  await viewer.hasStatus("Generation 0, population 5");
});

/** The browser's dialog cannot be driven, so this stands in for it, with a real file. */
function withSaveDialog() {
  window.dialog = { count: 0, isCancelled: false, isRefused: false };
  window.showSaveFilePicker = async ({ suggestedName }) => {
    window.dialog.count++;
    if (window.dialog.isCancelled) throw new DOMException("cancelled", "AbortError");
    const file = await (await navigator.storage.getDirectory()).getFileHandle(suggestedName, { create: true });
    const createWritable = () => (window.dialog.isRefused ? Promise.reject(new Error("the disk is full")) : file.createWritable());
    return (window.dialog.file = { name: file.name, getFile: () => file.getFile(), createWritable });
  };
}

test("with a dialog for saving, the same file is written again, and only a write counts", async (t) => {
  const { address, close } = await serve();
  t.after(close);
  const viewer = await Viewer.open(browser, START, { address, before: withSaveDialog });
  const set = (values) => viewer.page.evaluate((them) => void Object.assign(window.dialog, them), values);
  const saved = () => viewer.page.evaluate(async () => (await window.dialog.file.getFile()).text());
  await draw(viewer, 1);
  await viewer.stores(RECOVERY);
  await set({ isCancelled: true });
  await viewer.press("Control+s");
  await viewer.settle(20);
  await set({ isCancelled: false, isRefused: true });
  await viewer.press("Control+s");
  await viewer.says(/cannot write.*the disk is full/);
  await viewer.stores(RECOVERY);

  await set({ isRefused: false, count: 0 });
  await viewer.press("Escape", "Control+s");
  await viewer.says(/Saved/);
  await viewer.stores(RECOVERY, 0);
  await viewer.click(X + 100, Y);
  await viewer.press("Control+s");
  const cells = await viewer.cells();
  await eventually("the second save", async () => cellsOf(await saved()) === cells);
  assert.equal(await viewer.page.evaluate(() => window.dialog.count), 1);

  await viewer.page.evaluate(async () => {
    const stream = await window.dialog.file.createWritable();
    await stream.write("3o!");
    await stream.close();
  });
  await viewer.press("Control+s");
  await viewer.settle(30);
  assert.equal(await saved(), "3o!");
  await viewer.close();
});

test("with storage full nothing is said to be kept, and leaving asks first", async (t) => {
  const { address, close } = await serve();
  t.after(close);
  const context = await browser.newContext();
  const session = await context.newCDPSession(await context.newPage());
  const limit = (quotaSize) => session.send("Storage.overrideQuotaForOrigin", { origin: new URL(address).origin, quotaSize });
  await limit(1);
  const viewer = await Viewer.open(browser, START, { address, context });
  await viewer.click(X - 100, 346);
  await viewer.says(/cannot be autosaved.*storage is full/);
  await viewer.answer("Control+b", "Mine");
  await viewer.says(/library is as it was.*storage is full/);
  await viewer.hand("drop", "theirs.json", JSON.stringify({ a: "2o!", b: "3o!" }));
  await viewer.says(/theirs.json is in the library for this visit only/);
  await viewer.press("Escape", "Alt+n");
  await viewer.says(/could not be kept/);
  assert.doesNotMatch(await viewer.messages(), /is kept|Saved/);
  await viewer.reload();
  assert.deepEqual(viewer.questions, ["beforeunload"]);
  await viewer.recover();
  await viewer.hasStatus("Generation 0, population 5");
  await viewer.close();
});

withViewer("where nothing can be stored, the page runs and says so", START, { before: () => (IDBFactory.prototype.open = () => { throw new DOMException("no", "SecurityError"); }) }, async (viewer) => {
  await draw(viewer, 1);
  await viewer.says(/cannot be autosaved.*store nothing/);
});

withViewer("two libraries of one name, and the user's own, outlast a reload", "#pattern=acorn", {}, async (viewer) => {
  await viewer.hasStatus("Generation 0, population 7");
  await viewer.page.evaluate(() => void (navigator.storage.persist = async () => (window.hasAsked = true)));
  await viewer.answer("Control+b", "Seedling");
  await viewer.says(/Saved “Seedling”/);
  assert.ok(await viewer.page.evaluate(() => window.hasAsked));
  for (const [count, patterns] of [[1, { zigzag: "O.O.O\n.O.O.", a: "O" }], [2, { flagpole: "O\nO\nO\nO", b: "O" }], [2, { zigzag: "O.O.O\n.O.O.", a: "O" }]]) {
    await viewer.pick("Control+o", "theirs.json", JSON.stringify(patterns));
    await viewer.settle(20);
    await viewer.stores(/^\/files\/theirs/, count);
  }
  await viewer.photograph("desktop-library");
  await viewer.follow("#pattern=beehive");
  await viewer.reload();
  for (const [name, population] of [["zigzag", 5], ["flagpole", 4], ["Seedling", 7]]) await openFromLibrary(viewer, name, population);
});

withViewer("a discard can be undone", START, {}, async (viewer) => {
  await draw(viewer, 1);
  await viewer.reload();
  await viewer.click(...DISCARD);
  await viewer.stores(RECOVERY, 0);
  await viewer.photograph("desktop-discarded");
  await viewer.click(...UNDO_DISCARD);
  await viewer.stores(RECOVERY);
  await viewer.recover();
  await viewer.hasStatus("Generation 0, population 5");
});

for (const [where, before] of [["with locks", undefined], ["without locks", () => delete Navigator.prototype.locks]]) {
  withViewer(`${where}, a tab's work is offered to another only once it has closed`, "#pattern=glider", { before }, async (viewer) => {
    const neighbour = await Viewer.open(browser, START, { context: viewer.context, before });
    await draw(neighbour, 2);
    await neighbour.stores(RECOVERY);
    const late = await Viewer.open(browser, "#pattern=glider", { context: viewer.context, before });
    for (const other of [late, viewer]) {
      await other.page.bringToFront();
      await other.press("Alt+r");
      await other.page.waitForTimeout(1500);
      await other.press("Enter", "Escape");
      await other.settle(20);
      await other.hasStatus("Generation 0, population 5");
    }
    await neighbour.page.close();
    await viewer.page.waitForTimeout(500);
    await viewer.recover();
    await viewer.hasStatus("Generation 0, population 6");
  });
}

withViewer("two tabs add to the user's library without losing each other's entries", "#pattern=acorn", {}, async (viewer) => {
  const neighbour = await Viewer.open(browser, "#pattern=pulsar", { context: viewer.context });
  for (const [tab, name] of [[neighbour, "Theirs"], [viewer, "Ours"]]) {
    await tab.page.bringToFront();
    await tab.answer("Control+b", name);
    await tab.says(/Saved/);
  }
  await openFromLibrary(viewer, "Theirs", 48);
});

withViewer("an edited soup of 4096² and a library of 20 MB outlast a reload", "#pattern=block", {}, async (viewer) => {
  const library = { format: "sparselife", version: 2, padding: randomBytes(15 << 20).toString("base64"), patterns: [{ name: "Lone", rle: "o!" }, { name: "Pair", rle: "2o!" }] };
  await viewer.pick("Control+o", "large.json", JSON.stringify(library));
  await viewer.stores(/large.json/);
  await viewer.pick("Control+o", "soup.rle", sparselife(["run", "--random", "4096x4096", "--seed", 5, "-o", "-"]));
  const opened = await viewer.hasStatus(/population 8,/);
  await viewer.press("F4");
  await viewer.page.mouse.move(X, Y);
  await viewer.page.mouse.down();
  await viewer.page.mouse.move(X + 40, Y + 40, { steps: 2 });
  await viewer.page.mouse.up();
  await viewer.press("Delete");
  const before = await viewer.hasStatus(new RegExp(`^(?!${opened})`));
  await viewer.stores(RECOVERY);
  await viewer.reload();
  await viewer.recover();
  await viewer.hasStatus(before);
  await openFromLibrary(viewer, "Lone", 1);
});

async function checkProfile(viewer) {
  await viewer.recover();
  await viewer.hasStatus("Generation 0, population 6");
  await viewer.cells();
  assert.match(await viewer.page.evaluate(() => navigator.clipboard.readText()), /LABEL 3 -4 20 "a "bʺ ##1"/);
  await openFromLibrary(viewer, "zigzag", 5);
  await openFromLibrary(viewer, "Seedling", 6);
}

withViewer("what version 1 stored opens whole, and is moved", "#pattern=glider", {}, async (viewer) => {
  await viewer.page.evaluate((items) => void Object.assign(localStorage, items, { other: "page's" }), VERSION_1);
  await viewer.reload();
  assert.deepEqual(await viewer.page.evaluate(() => Object.keys(localStorage)), ["other"]);
  await checkProfile(viewer);
});

withViewer("what version 1 stored opens, and stays, where there is no room to move it", "#pattern=glider", {}, async (viewer) => {
  await viewer.page.evaluate((items) => void Object.assign(localStorage, items), VERSION_1);
  await viewer.page.addInitScript(() => (IDBObjectStore.prototype.put = () => { throw new DOMException("full", "QuotaExceededError"); }));
  await viewer.reload();
  await checkProfile(viewer);
  const left = await viewer.page.evaluate(() => Object.keys(localStorage));
  assert.ok(Object.keys(VERSION_1).every((key) => key.includes("/cache/") || left.includes(key)));
});

withViewer("what version 2 stored opens whole", "#pattern=glider", {}, async (viewer) => {
  await viewer.page.evaluate(async ({ name, stamps, contents }) => {
    const database = await new Promise((done) => (indexedDB.open(name).onsuccess = (event) => done(event.target.result)));
    const transaction = database.transaction(["stamps", "contents"], "readwrite");
    for (const [path, text] of Object.entries(contents)) {
      transaction.objectStore("stamps").put(stamps[path], path);
      transaction.objectStore("contents").put(new TextEncoder().encode(text), path);
    }
    await new Promise((done) => (transaction.oncomplete = done));
  }, VERSION_2);
  await viewer.reload();
  await checkProfile(viewer);
});
