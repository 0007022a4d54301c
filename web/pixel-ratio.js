// eframe sizes its canvas by the browser's count of device pixels. Where a screen is emulated, as in Chromium's
// developer tools, that count ignores the pixel ratio, and the window would be blurred and miss every click.

export function correctDevicePixels() {
  const [entries, name] = [ResizeObserverEntry.prototype, "devicePixelContentBoxSize"];
  const count = Object.getOwnPropertyDescriptor(entries, name)?.get;
  if (!count) return;
  Object.defineProperty(entries, name, {
    /** @this {ResizeObserverEntry} */
    get() {
      const { width, height } = this.contentRect;
      const [inlineSize, blockSize] = [width, height].map((side) => Math.round(side * devicePixelRatio));
      /** @type {ResizeObserverSize[]} */
      const counted = count.call(this);
      if (Math.abs(counted[0].inlineSize - inlineSize) <= 2) return counted;
      return [Object.setPrototypeOf({ inlineSize, blockSize }, ResizeObserverSize.prototype)];
    },
  });
}
