// Uses the page from end to end, and checks its cells against the desktop program's.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { AT_ORIGIN, BLOCK, PAGE, Viewer, X, Y, cellsOf, eventually, expected, launch, linkTo, serve, sparselife, withoutSaveDialog } from "./driver.js";
import { browser, withViewer } from "./suite.js";

const html = readFileSync(new URL(PAGE));

const soup = (size, rule = "B3/S23") => sparselife(["run", "--random", size, "--seed", 5, "--rule", rule, "-o", "-"]);

test("the page is under 4 MB gzipped", () => {
  assert.ok(gzipSync(html).length < 4_000_000);
});

test("from a host with no special headers it runs the gun, and asks for nothing more", async (t) => {
  const { address, close } = await serve();
  t.after(close);
  const viewer = await Viewer.open(browser, "", { address });
  await viewer.hasStatus(/Generation [3-9]\d,/);
  await viewer.photograph("desktop");
  assert.deepEqual(viewer.requests, [address]);
  await viewer.close();
});

test("a browser without WebGL gets a sentence", async (t) => {
  const plain = await launch("--disable-3d-apis");
  t.after(() => plain.close());
  const viewer = await Viewer.open(plain);
  assert.match(await viewer.page.innerText("#sentence"), /needs WebGL/);
  await viewer.close();
});

withViewer("links open paused at their generation", "#pattern=r-pentomino&g=1103", {}, async (viewer) => {
  await viewer.hasStatus("Generation 1,103, population 116");
  assert.equal(await viewer.cells(), expected("r-pentomino", 1103));
  await viewer.follow("#pattern=xq4_153&g=9");
  await viewer.hasStatus("Generation 9, population 5");
  await viewer.follow("#pattern=gosper-glider-gun&g=1e18");
  await viewer.hasStatus("Generation 1,000,000,000,000,000,000, population 166,666,666,666,666,713");
  for (const line of readFileSync(new URL("../fixtures/links-v1.txt", import.meta.url), "utf8").trim().split("\n")) {
    await viewer.follow(line);
    await viewer.hasStatus(new RegExp(`Generation ${Number(/&g=(\d+)/.exec(line)[1]).toLocaleString("en")},`));
    assert.equal(await viewer.cells(), expected(line, 0));
  }
});

withViewer("a bad link gets a message, and is never markup", "#pattern=z.eJxLyk8", {}, async (viewer) => {
  await viewer.says(/link is damaged.*cut short/);
  const markup = "<img src=x onerror=alert(1)>";
  await viewer.follow(linkTo(markup));
  await viewer.says(/no pattern is named "<img/);
  await viewer.follow(linkTo(`#N ${markup}\n3o!`));
  await viewer.hasStatus("Generation 0, population 3");
  assert.equal(await viewer.page.title(), `${markup} – sparselife`);
  assert.equal(await viewer.page.locator("img").count(), 0);
  await viewer.follow(linkTo(`${"bo".repeat(600_000)}!`));
  await viewer.says(/too large for a link/);
  await viewer.hasStatus("Generation 0, population 3");
});

withViewer("draw, step, go back, and share a link with the desktop", linkTo(BLOCK, AT_ORIGIN), {}, async (viewer) => {
  await viewer.hasStatus("Generation 0, population 4");
  await viewer.page.mouse.move(X + 100, Y);
  await viewer.page.mouse.down();
  await viewer.page.mouse.move(X + 140, Y, { steps: 3 });
  await viewer.page.mouse.up();
  const drawn = "#CXRLE Pos=0,0\nx = 8, y = 2\n2o3b3o$2o!";
  assert.equal(await viewer.cells(), expected(drawn, 0));
  await viewer.press("Space", "Space", "b");
  assert.equal(await viewer.cells(), expected(drawn, 1));
  const link = await viewer.link();
  assert.equal(PAGE + link, viewer.page.url());
  assert.match(link, /#v=2&.*&g=1&at=0,0&zoom=20&end$/);
  assert.equal(expected(link, 0), expected(drawn, 1));
  const other = await Viewer.open(browser, link);
  await other.hasStatus("Generation 1, population 7");
  assert.equal(await other.link(), link);
  await other.close();
});

withViewer("jump to 10^12, and ask about an object", "#pattern=gosper-glider-gun", {}, async (viewer) => {
  await viewer.hasStatus("Generation 0, population 36");
  await viewer.answer("Shift+N", "1e12");
  const { population } = JSON.parse(sparselife(["run", "gosper-glider-gun", "-g", "1e12", "--json"]));
  await viewer.hasStatus(`Generation 1,000,000,000,000, population ${population.toLocaleString("en")}`);
  assert.equal(JSON.parse(sparselife(["run", await viewer.link(), "--json"])).population, population);
  const scene = "#CXRLE Pos=-1,0\nx = 23, y = 3\nbo19b2o$2bo18b2o$3o!";
  await viewer.follow(linkTo(scene, AT_ORIGIN));
  await viewer.hasStatus("Generation 0, population 9");
  await viewer.press("F3");
  await viewer.click(X, Y);
  await viewer.says(/Glider.*c\/4/);
  await viewer.press("c");
  await viewer.photograph("desktop-card");
  assert.equal(await viewer.cells(), expected(scene, 0));
});

withViewer("an eater snaps onto the gun's stream", "#pattern=gosper-glider-gun&g=300&at=40,26&zoom=6", {}, async (viewer) => {
  await viewer.hasStatus(/Generation 300,/);
  await viewer.page.evaluate((rle) => navigator.clipboard.writeText(rle), sparselife(["run", "eater-1", "-o", "-"]));
  await viewer.page.mouse.move(X + 240, Y + 240);
  await viewer.press("Control+v");
  await viewer.says(/Eats the glider/);
  await viewer.photograph("desktop-snap");
  await viewer.press("Enter");
  const built = await viewer.cells();
  const populationAt = (generation) => JSON.parse(sparselife(["run", "-", "-g", generation, "--json"], built)).population;
  assert.equal(populationAt(3000), populationAt(6000));
});

for (const engine of ["tiles", "hashlife", "streams", "cells"]) {
  withViewer(`${engine} gives the plain cell set's result`, `?engine=${engine}#pattern=block`, {}, async (viewer) => {
    const rules = ["B3/S23", "B3678/S34678", "B2-a/S12", "LifeHistory", "B36/S23:K70*,50", "345/2/4", "B013568/S01", "R2,C3,S6-11,B7-9:T70,50"];
    for (const [place, rule] of rules.entries()) {
      const [start, generation] = [soup("70x50", rule), 101 + place];
      await viewer.follow(linkTo(start, `&g=${generation}`));
      await viewer.hasStatus(new RegExp(`Generation ${generation},`));
      assert.equal(await viewer.cells(), expected(start, generation, "--engine", "cells"), rule);
    }
  });
}

withViewer("files open by picker, drop and paste, and save as downloads", "#pattern=block", { before: withoutSaveDialog }, async (viewer) => {
  await viewer.pick("Control+o", "row.rle", "x = 5, y = 1\n5o!");
  await viewer.hasStatus("Generation 0, population 5");
  await viewer.hand("drop", "row.cells", "OOOOOO\n");
  await viewer.hasStatus("Generation 0, population 6");
  await viewer.hand("paste", "seven.rle", "x = 7, y = 1\n7o!");
  await viewer.hasStatus("Generation 0, population 7");
  await viewer.press("Space");
  const same = await viewer.download(() => viewer.press("Control+s"));
  assert.deepEqual([same.name, cellsOf(`${same.bytes}`)], ["seven.rle", expected("x = 7, y = 1\n7o!", 1)]);
  const tree = await viewer.download(() => viewer.answer("Control+Shift+S", "später.mc"));
  assert.equal(tree.name, "später.mc");
  assert.equal(expected(`${tree.bytes}`, 0), await viewer.cells());
  const picture = await viewer.download(() => viewer.answer("Control+e", "view"));
  assert.deepEqual([picture.name, picture.bytes.toString("latin1", 1, 4)], ["view.png", "PNG"]);
  await viewer.hand("drop", "bad.rle", "x = 1, y = 1, rule = B9\no!");
  await viewer.says(/Cannot open bad.rle/);
});

withViewer("a dropped rule file serves the pattern that names it", "#pattern=block", {}, async (viewer) => {
  const rule = "@RULE Slug\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\nvar a={0,2}\n0,1,0,1\n1,a,0,2\n";
  const slug = "x = 1, y = 1, rule = Slug\nA!\n";
  await viewer.hand("drop", "slug.rle", slug);
  await viewer.says(/so open Slug.rule first/);
  await viewer.hand("drop", "Slug.rule", rule);
  await viewer.says(/The rule is now Slug/);
  await viewer.hand("drop", "slug.rle", slug);
  await viewer.hasStatus("Generation 0, population 1");
  await viewer.press("Space", "Space");
  await viewer.hasStatus("Generation 2, population 3");
  assert.equal(expected(await viewer.link(), 70), expected(slug + rule, 72));
});

withViewer("running out of memory pauses", `?memory=8${linkTo(soup("64x64", "B2/S"), "&g=100000")}`, {}, async (viewer) => {
  await viewer.says(/Paused.*memory/);
  const [, generation] = /Generation ([\d,]+),/.exec(await viewer.page.textContent("#status"));
  const report = sparselife(["run", "-", "-g", generation, "--json"], soup("64x64", "B2/S"));
  await viewer.hasStatus(new RegExp(`population ${JSON.parse(report).population.toLocaleString("en")}$`));
});

/** Takes all but 16 MiB of what the heap could grow by. */
function takeMemory() {
  const { memory } = window.wasm_exports;
  memory.grow(2 ** 15 - memory.buffer.byteLength / 2 ** 16 - 2 ** 8);
}

withViewer("a browser that gives no more memory loses only the job", linkTo("o30000$30000bo!"), {}, async (viewer) => {
  await viewer.hasStatus("Generation 0, population 2");
  await viewer.page.evaluate(takeMemory);
  await viewer.press("a", "Alt+Shift+F");
  await viewer.says(/Nothing changed: .*memory/);
  assert.equal(await viewer.cells(), expected("o30000$30000bo!", 0));
  viewer.faults = viewer.faults.filter((fault) => !fault.includes("unreachable"));
});

withViewer("a job that traps is reported, and the next one works", "#pattern=acorn", {}, async (viewer) => {
  await viewer.hasStatus("Generation 0, population 7");
  await viewer.page.evaluate(() => {
    const { promising } = WebAssembly;
    WebAssembly.promising = () => () => Promise.reject(new WebAssembly.RuntimeError("unreachable"));
    window.mend = () => (WebAssembly.promising = promising);
  });
  await viewer.press("Space");
  await viewer.says(/Paused at the last good generation/);
  assert.match(viewer.faults.splice(0).join(), /unreachable/);
  await viewer.page.evaluate(() => void window.mend());
  await viewer.press("Space");
  assert.equal(await viewer.cells(), expected("acorn", 1));
});

withViewer("a browser that gives no more memory pauses the run", "#pattern=acorn", {}, async (viewer) => {
  await viewer.hasStatus("Generation 0, population 7");
  await viewer.page.evaluate(takeMemory);
  await viewer.follow("#pattern=acorn&rule=B2/S&g=1e9");
  await viewer.says(/Paused.*memory/);
  viewer.faults = viewer.faults.filter((fault) => !fault.includes("unreachable"));
  await viewer.follow("#pattern=glider&g=8");
  await viewer.hasStatus("Generation 8, population 5");
});

withViewer("work that would never end leaves the page alive, and can be cancelled", "?engine=hashlife#pattern=block", {}, async (viewer) => {
  await viewer.follow(linkTo(soup("300x300", "B34/S34"), "&g=1e15"));
  await viewer.hasStatus(/Generation (\d{3}|\d+,\d{3}),/);
  await viewer.press("Escape");
  await viewer.page.waitForSelector("#status[aria-busy=false]", { state: "attached" });
  await viewer.follow(linkTo(soup("600x600", "B34/S34:T600,600")));
  await viewer.hasStatus(/Generation 0,/);
  // A question is one piece of work, so only a pause in the middle of it lets this be shown.
  await viewer.press("F6");
  await viewer.says(/^Identifying[^.]*$/);
  await viewer.press("Escape");
  await viewer.says(/^$/);
  await viewer.follow("#pattern=glider&g=4");
  await viewer.hasStatus("Generation 4, population 5");
});

withViewer("without suspension long work is announced, and follows the autosave", linkTo(soup("600x600", "B34/S34:T600,600"), AT_ORIGIN), { before: withoutSuspension }, async (viewer) => {
  await viewer.hasStatus(/Generation 0,/);
  await viewer.click(X, Y);
  const drawn = await viewer.page.textContent("#status");
  await viewer.page.evaluate(() => (window.holdUps = []));
  await viewer.press("F6", "F2");
  await viewer.page.waitForFunction(() => window.holdUps.length > 0);
  await viewer.settle(20);
  const [{ notice, stored }] = await viewer.page.evaluate(() => window.holdUps);
  assert.match(notice, /Identifying/);
  assert.match(stored.join(), /\.recovery/);
  await viewer.hasStatus(drawn);
  await viewer.follow("#pattern=acorn&g=5206");
  await viewer.hasStatus("Generation 5,206, population 633");
});

/** Also notes what was on show and in the database before each task that held up the page. */
function withoutSuspension() {
  delete WebAssembly.Suspending;
  const [stored, { put }] = [[], IDBObjectStore.prototype];
  IDBObjectStore.prototype.put = function (value, path) {
    this.transaction.addEventListener("complete", () => stored.push(path));
    return put.call(this, value, path);
  };
  window.holdUps = [];
  let before = { time: Infinity };
  (function frame() {
    if (performance.now() - before.time > 1000 && before.notice) window.holdUps.push(before);
    const working = document.querySelector("#working");
    before = { time: performance.now(), notice: working?.hidden === false && working.textContent, stored: [...stored] };
    requestAnimationFrame(frame);
  })();
}

withViewer("a link holds neither the query nor a path on the disk", "?memory=99#pattern=block", {}, async (viewer) => {
  await viewer.hasStatus("Generation 0, population 4");
  assert.match(await viewer.link(), /^#v=2&/);
  const { address, close } = await serve();
  const hosted = await Viewer.open(browser, "?memory=99&token=secret#pattern=block", { address });
  await hosted.hasStatus("Generation 0, population 4");
  assert.ok((await hosted.link()).startsWith(`${address}#v=2&`));
  await hosted.close().finally(close);
});

withViewer("lost graphics come back with the board as it was", linkTo(BLOCK, AT_ORIGIN), {}, async (viewer) => {
  await viewer.click(X - 100, Y);
  await viewer.hasStatus("Generation 0, population 5");
  const clip = { x: X - 150, y: Y - 50, width: 300, height: 100 };
  const picture = async () => {
    await viewer.page.mouse.move(300, 200);
    await viewer.settle(20);
    return viewer.page.screenshot({ clip });
  };
  const before = await picture();
  for (let round = 0; round < 2; round++) {
    await viewer.page.evaluate(() => {
      window.loser = document.querySelector("canvas").getContext("webgl").getExtension("WEBGL_lose_context");
      window.loser.loseContext();
    });
    await viewer.page.waitForSelector("#sentence");
    await viewer.page.evaluate(() => window.loser.restoreContext());
    await viewer.page.waitForSelector("#sentence", { state: "hidden" });
    assert.ok((await picture()).equals(before));
  }
  await viewer.press("Control+z");
  await viewer.hasStatus("Generation 0, population 4");
});

withViewer("small steps of a wheel add up to a zoom", linkTo(BLOCK, AT_ORIGIN), {}, async (viewer) => {
  await viewer.hasStatus("Generation 0, population 4");
  await viewer.page.mouse.move(X, Y);
  for (let step = 0; step < 50; step++) await viewer.page.mouse.wheel(0, -4);
  await viewer.settle(30);
  assert.equal(Math.round((await viewer.view()).zoom), 40);
});

withViewer("a clipboard that is refused gets a message, and a cut loses nothing", "#pattern=block", { permissions: [] }, async (viewer) => {
  await viewer.hasStatus("Generation 0, population 4");
  await viewer.press("v");
  await viewer.says(/Nothing pasted: the browser refuses to show the clipboard/);
  await viewer.page.evaluate(() => {
    navigator.clipboard.write = navigator.clipboard.writeText = () => Promise.reject(new DOMException("no", "NotAllowedError"));
    document.execCommand = () => false;
  });
  await viewer.press("Control+a", "Control+x");
  await viewer.says(/Nothing changed: the browser refuses the clipboard/);
  assert.doesNotMatch(await viewer.messages(), /Copied/);
  await viewer.hasStatus("Generation 0, population 4");
});

withViewer("the browser keeps its own shortcuts", "#pattern=glider", {}, async (viewer) => {
  await viewer.hasStatus("Generation 0, population 5");
  const isTaken = (init) => !window.dispatchEvent(new KeyboardEvent("keydown", { cancelable: true, ...init }));
  for (const key of ["t", "w", "n", "r", "l", "Tab", "+"]) {
    assert.equal(await viewer.page.evaluate(isTaken, { key, ctrlKey: true }), false, key);
  }
  assert.equal(await viewer.page.evaluate(isTaken, { key: "F5" }), false);
  assert.equal(await viewer.page.evaluate(isTaken, { key: "a", ctrlKey: true }), true);
  await viewer.press("Alt+t");
  await viewer.hasStatus("Generation 0, population 0");
  await viewer.press("Alt+w");
  await viewer.hasStatus("Generation 0, population 5");
});

withViewer("the search finds what the desktop's does", "#pattern=block", { before: withoutSaveDialog }, async (viewer) => {
  await viewer.press("Shift+S");
  await viewer.settle();
  await viewer.click(1034, 93);
  await viewer.settle(60);
  await viewer.click(1034, 93);
  await viewer.says(/The search has found/);
  await viewer.photograph("desktop-search");
  await viewer.click(1178, 89);
  const haul = JSON.parse((await viewer.download(() => viewer.press("Enter"))).bytes);
  const same = JSON.parse(sparselife(["search", "--root", haul.root, "--soups", haul.soups, "--json"]));
  const counts = ({ objects }) => objects.map(({ apgcode, count }) => [apgcode, count]);
  assert.ok(haul.soups > 0);
  assert.deepEqual(counts(haul), counts(same));
});

const IN_HIGHLIFE = "x = 14, y = 3, rule = B36/S23\n2o10bo$2o9bobo$12bo!";

withViewer("a recipe is found by the search, and leaves what it was for", linkTo(IN_HIGHLIFE), {}, async (viewer) => {
  await viewer.press("Shift+I");
  await eventually("gliders", async () => !/population 8\b/.test(await viewer.page.textContent("#status")));
  await viewer.answer("Shift+N", "5000");
  await viewer.hasStatus("Generation 5,000, population 8");
});

const EATER = "#CXRLE Pos=120,60\nx = 4, y = 4\n2o$obo$2bo$2b2o!";

withViewer("a new gun is routed into an eater, and a named clipboard outlasts a reload", linkTo(EATER, "&at=0,0&zoom=2"), {}, async (viewer) => {
  const population = async () => Number(/population (\d+)/.exec(await viewer.page.textContent("#status"))?.[1]);
  // With the Pan tool, a click does nothing until the gun is afloat.
  await viewer.press("Alt+p");
  await viewer.answer("Shift+Y", "97");
  await eventually("a gun", async () => {
    await viewer.click(X - 300, Y - 140);
    return (await population()) > 7;
  });
  const unwired = await population();
  await viewer.press("F9");
  await viewer.click(X - 300, Y - 140);
  await viewer.click(X + 242, Y + 122);
  await viewer.press("Enter");
  await eventually("a route", async () => (await population()) > unwired);
  const verdict = JSON.parse(sparselife(["identify", "-", "--json"], expected(await viewer.cells(), 9700)));
  assert.deepEqual([verdict.kind, verdict.period], ["oscillator", 97]);

  await viewer.press("Control+a");
  await viewer.answer(";", "Wired");
  await viewer.stores(/clipboards/);
  const wired = await population();
  await viewer.reload();
  await viewer.press("Alt+t", ":");
  await viewer.settle(20);
  await viewer.press("Enter");
  await viewer.settle(20);
  await viewer.click(X, Y);
  await viewer.hasStatus(`Generation 0, population ${wired}`);
});
