// When the sleeping page wakes, on a simulated clock.

import assert from "node:assert/strict";
import { test } from "node:test";

/** A page whose program, like eframe, asks for the next animation frame at the end of each. */
async function simulatedPage(context) {
  context.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  context.mock.method(performance, "now", () => Date.now());
  const requested = [];
  Object.assign(globalThis, {
    window: globalThis,
    requestAnimationFrame: (callback) => requested.push(callback),
    cancelAnimationFrame: () => {},
    addEventListener: () => {},
  });
  const { sleepBetweenFrames, wakeAfter } = await import(`../../web/frames.js?${encodeURIComponent(context.name)}`);
  sleepBetweenFrames();

  let [frames, nextFrame] = [0, undefined];
  const program = () => {
    frames += 1;
    nextFrame?.();
    nextFrame = undefined;
    requestAnimationFrame(program);
  };
  requestAnimationFrame(Object.assign(program, { _wbg_cb_unref: true }));

  return {
    wakeAfter,
    inNextFrame: (work) => (nextFrame = work),
    framesIn(milliseconds) {
      const before = frames;
      for (const end = Date.now() + milliseconds; Date.now() < end; context.mock.timers.tick(10)) requested.shift()?.();
      return frames - before;
    },
  };
}

test("the page sleeps until the time that was asked for", async (context) => {
  const page = await simulatedPage(context);
  page.wakeAfter(5);
  page.framesIn(1000);
  assert.equal(page.framesIn(3900), 0);
  assert.ok(page.framesIn(1000) > 0);
  assert.equal(page.framesIn(60_000), 0);
});

test("a frame's request replaces that of the frame before, even with a later time", async (context) => {
  const page = await simulatedPage(context);
  page.wakeAfter(0.5);
  page.wakeAfter(5);
  page.framesIn(4900);
  assert.ok(page.framesIn(1000) > 0);
});

test("a frame that asks for another gets it, however long it then takes to paint", async (context) => {
  const page = await simulatedPage(context);
  page.inNextFrame(() => {
    page.wakeAfter(0);
    context.mock.timers.tick(2000);
  });
  assert.equal(page.framesIn(10), 1);
  assert.ok(page.framesIn(100) > 0);
});
