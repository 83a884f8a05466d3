// The shell's end of the worker that runs Python.

export class Python {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #waiting = new Map();
  #lastId = 0;

  /** After `onFailure`, Python is stopped and no call is ever answered. */
  constructor(onFailure) {
    const fail = (error) => {
      this.#worker.terminate();
      this.#worker.onmessage = this.#worker.onerror = null;
      onFailure(error);
    };
    this.#worker.onerror = ({ message }) => fail(new Error(message ?? "The worker did not load."));
    this.#worker.onmessage = ({ data: { id, result, error } }) => {
      if (error) return fail(error);
      this.#waiting.get(id)(result);
      this.#waiting.delete(id);
    };
  }

  /** Tasks are done in the order of their calls. */
  call(task, details) {
    const id = ++this.#lastId;
    this.#worker.postMessage({ id, task, details });
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }
}
