// Does what every user does, in each of the three engines, with no permission granted beforehand.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { AT_ORIGIN, BLOCK, cellsOf, eventually, expected, linkTo, serve, storedFiles } from "./driver.js";
import { Browser, ENGINES } from "./webdriver.js";

/** The height of the bars above the board, and of those below it. */
const [ABOVE, BELOW] = [40, 68];
const [EDIT_MENU, COPY_ITEM] = [[64, 20], [100, 283]];
const DRAWN = expected("#CXRLE Pos=0,0\nx = 8, y = 2\n2o3b3o$2o!", 0);

/** In the page: keeps the text of each download, and lets none reach the disk. */
function catchDownloads() {
  const { createObjectURL } = URL;
  window.showSaveFilePicker &&= () => Promise.reject(new DOMException("not in a frame", "SecurityError"));
  HTMLAnchorElement.prototype.click = () => {};
  URL.createObjectURL = (blob) => {
    void blob.text().then((text) => (window.downloaded = text));
    return createObjectURL(blob);
  };
}

for (const engine of ENGINES) {
  test(engine, async (t) => {
    const [{ address, close }, browser] = [await serve(), new Browser()];
    t.after(() => browser.close().finally(close));
    await browser.open(engine);
    const textOf = (id) => browser.evaluate((it) => document.getElementById(it).textContent, id);
    const shows = (id, wanted) => eventually(`${wanted}`, async () => wanted.test(await textOf(id))).catch(async () => {
      assert.fail(`waited for ${wanted}, with "${await textOf("status")}", "${await textOf("messages")}" and "${await textOf("sentence")}"`);
    });
    const copies = async (act) => {
      browser.own("clipboard", "old");
      await act();
      return cellsOf(await eventually("a copy", () => /^x =/m.test(browser.clipboard()) && browser.clipboard()));
    };
    let [x, y] = [0, 0];

    await t.test("opens a link, with no dialog", async () => {
      await browser.send("go", { url: `${address}#pattern=r-pentomino&g=1103` });
      await shows("status", /^Generation 1,103, population 116$/);
      await browser.evaluate((hash) => void (location.hash = hash), linkTo(BLOCK, AT_ORIGIN));
      await shows("status", /^Generation 0, population 4$/);
      const [width, height] = await browser.evaluate(() => [innerWidth, innerHeight]);
      [x, y] = [width >> 1, (ABOVE + height - BELOW) >> 1];
    });

    await t.test("draws", async () => {
      await browser.drag(0, [x + 100, y], [x + 120, y], [x + 140, y]);
      await shows("status", /population 7$/);
    });

    await t.test("copies by key and by menu", async () => {
      assert.equal(await copies(() => browser.press("Control+c")), DRAWN);
      assert.equal(await copies(async () => {
        await browser.drag(0, EDIT_MENU);
        await setTimeout(1000);
        await browser.drag(0, COPY_ITEM);
      }), DRAWN);
    });

    await t.test("pans with the middle button, and pastes nothing", async () => {
      browser.own("primary", "9o!");
      await browser.drag(1, [x, y + 60], [x + 20, y + 60]);
      await browser.drag(1, [x + 20, y + 60], [x, y + 60]);
      await setTimeout(500);
      await browser.drag(0, [x - 100, y]);
      await shows("status", /population 8$/);
      await browser.press("Control+z");
      await shows("status", /population 7$/);
    });

    await t.test("saves", async () => {
      await browser.evaluate(catchDownloads);
      await browser.press("Control+s");
      await eventually("the name's field", () => browser.evaluate(() => document.activeElement.id === "typing"));
      await browser.press("Enter");
      assert.equal(cellsOf(await eventually("a download", () => browser.evaluate(() => window.downloaded))), DRAWN);
    });

    await t.test("recovers after a reload", async () => {
      await eventually("an autosave", async () => Object.keys(await browser.evaluate(storedFiles)).some((path) => path.endsWith(".recovery")));
      await browser.drag(0, [x - 100, y]);
      await shows("status", /population 8$/);
      await browser.send("reload", {});
      await shows("status", /^Generation 0, population 4$/);
      await browser.press("Alt+r");
      await setTimeout(1000);
      await browser.press("Enter");
      await shows("status", /^Generation 0, population 8$/);
    });
  });
}
