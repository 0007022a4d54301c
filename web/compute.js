// Runs each long computation in a worker of its own, whose memory goes back when it ends.

import { siteAddress } from "./address.js";
import { blobs } from "./files.js";

/** @type {{ module: WebAssembly.Module, bindings: string, worker: string }} */
let program;

/** @param {typeof program} loaded */
export function prepareWorkers(loaded) {
  program = loaded;
}

/**
 * @param {Uint8Array} request
 * @param {(activity: string, share: number) => boolean} report Returns false once the work is cancelled.
 * @returns {Promise<Uint8Array>}
 */
export async function compute(request, report) {
  const worker = new Worker(program.worker, { type: "module" });
  try {
    return await new Promise((resolve, reject) => {
      worker.onerror = (event) => reject(new Error(event.message ?? "a worker could not be started"));
      worker.onmessage = (/** @type {MessageEvent<Reply>} */ { data }) => {
        if ("result" in data) resolve(data.result);
        else if ("error" in data) reject(new Error(data.error));
        else if (!report(data.activity, data.share)) reject(new Error("cancelled"));
      };
      /** @type {Order} */
      const order = {
        module: program.module,
        bindings: program.bindings,
        request,
        blobs: blobs(),
        site: siteAddress(),
      };
      worker.postMessage(order, [request.buffer]);
    });
  } finally {
    worker.onmessage = null;
    worker.terminate();
  }
}
