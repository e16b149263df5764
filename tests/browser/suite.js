// One Chromium for all the tests of a file.

import { after, before, test } from "node:test";

import { Viewer, launch } from "./driver.js";

export let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

export function withViewer(name, ending, options, use) {
  test(name, async () => {
    const viewer = await Viewer.open(browser, ending, options);
    try {
      await use(viewer);
    } catch (error) {
      // The faults that closing would report must not hide the first failure.
      await viewer.context.close();
      throw error;
    }
    await viewer.close();
  });
}
