// Uses the page with fingers, on a phone that is upright and on its side.

import assert from "node:assert/strict";

import { AT_ORIGIN, BLOCK, PHONE, PHONE_X, PHONE_Y, expected, linkTo } from "./driver.js";
import { withViewer } from "./suite.js";

const ON_ITS_SIDE = { ...PHONE, viewport: { width: 844, height: 390 } };

withViewer("a phone taps, drags and pinches", linkTo(BLOCK, AT_ORIGIN), { screen: PHONE }, async (viewer) => {
  await viewer.hasStatus("Generation 0, population 4");
  await viewer.tap(PHONE_X + 60, PHONE_Y);
  await viewer.tap(PHONE_X, PHONE_Y);
  const tapped = expected("#CXRLE Pos=0,0\nx = 4, y = 2\nbobo$2o!", 0);
  assert.equal(await viewer.cells(), tapped);
  await viewer.slide([100, 300, 200, 240]);
  assert.deepEqual(await viewer.view(), { at: [-5, 3], zoom: 20 });
  await viewer.slide([PHONE_X - 40, PHONE_Y, PHONE_X - 80, PHONE_Y], [PHONE_X + 40, PHONE_Y, PHONE_X + 80, PHONE_Y]);
  const { at, zoom } = await viewer.view();
  assert.deepEqual([at, Math.round(zoom)], [[-5, 3], 40]);
  assert.equal(await viewer.cells(), tapped);
  await viewer.photograph("phone");
});

for (const [name, screen, places] of [
  ["upright", PHONE, { library: [22, 54], field: [200, 356], open: [42, 714], stamp: [204, 714], place: [300, 636] }],
  ["on its side", ON_ITS_SIDE, { library: [316, 20], field: [150, 101], open: [44, 296], stamp: [205, 296], place: [748, 61] }],
]) {
  withViewer(`${name}, the library opens and stamps, and a paste moves only as far as the finger`, linkTo("!", AT_ORIGIN), { screen }, async (viewer) => {
    const take = async (words, button) => {
      await viewer.tap(...places.library);
      await viewer.tap(...places.field);
      await viewer.page.waitForFunction(() => document.activeElement.id === "typing");
      await viewer.press("Control+a");
      await viewer.page.keyboard.insertText(words);
      await viewer.photograph(`phone ${name} library`);
      await viewer.tap(...button);
      await viewer.settle(20);
    };
    const cornerOf = (rle) => /Pos=(-?\d+),(-?\d+)/.exec(rle).slice(1).map(Number);
    const stamped = async (act) => {
      await take("beehive", places.stamp);
      await act();
      await viewer.photograph(`phone ${name} stamp`);
      await viewer.tap(...places.place);
      await viewer.hasStatus("Generation 0, population 6");
      const [corner, { at }] = [cornerOf(await viewer.cells()), await viewer.view()];
      await viewer.press("Control+z");
      return { corner, at };
    };
    const still = await stamped(() => {});
    const moved = await stamped(() => viewer.slide([60, 130, 120, 170]));
    const offset = ({ corner, at }) => corner.map((place, axis) => place - at[axis]);
    assert.deepEqual(offset(moved), [offset(still)[0] + 3, offset(still)[1] + 2]);
    await take("pulsar", places.open);
    await viewer.hasStatus("Generation 0, population 48");
  });
}

/** As on an iPhone, where the keyboard makes only the visual viewport lower. */
function showKeyboard() {
  Object.defineProperty(window.visualViewport, "height", { value: 480 });
  window.visualViewport.dispatchEvent(new Event("resize"));
}

withViewer("the page keeps above a keyboard that is laid over it", "#pattern=block", { screen: PHONE }, async (viewer) => {
  await viewer.press("i");
  await viewer.page.evaluate(showKeyboard);
  await viewer.photograph("phone keyboard");
  assert.deepEqual(await viewer.page.locator("canvas").boundingBox(), { x: 0, y: 0, width: 390, height: 480 });
});
