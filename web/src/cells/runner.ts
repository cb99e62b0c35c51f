/** Runs cells one at a time, in a worker of their own, so that ending it leaves the demos alone. */
import { Python } from "../python/client";
import type { Edit } from "./edits";
import type { Part } from "./output";

export interface Request {
  earlier: (Edit | { book: string })[];
  book: string;
  code: string;
}

export interface Result {
  parts: Part[];
  finished: boolean;
  /** The run changed a module, which would change later runs. */
  spoilt?: boolean;
}

/** The position of a cell that starts to run, or text that has been printed. */
export type Progress = { cell: number } | { text: string };

let python: Python | undefined;
let turn: Promise<unknown> = Promise.resolve();

/** Called ahead of a run too, so that Python starts while the reader types. */
export function startWorker(): Python {
  python ??= new Python({ url: window.bookPython.url });
  python.start();
  return python;
}

function endWorker(): void {
  python?.stop();
  python = undefined;
}

/** `request` is read when its turn comes. This rejects at once on `stop`, or if Python fails. */
export function runCell(
  request: () => Request,
  progress: (progress: Progress) => void,
  stop: AbortSignal,
): Promise<Result> {
  async function run(): Promise<Result> {
    stop.throwIfAborted();
    const worker = startWorker();
    worker.onProgress = progress as (progress: unknown) => void;
    stop.onabort = endWorker;
    try {
      const result = await worker.call<Result>("run_cell", request());
      if (result.spoilt) endWorker();
      return result;
    } catch (error) {
      endWorker();
      throw error;
    } finally {
      stop.onabort = null;
    }
  }
  return new Promise((done, fail) => {
    stop.addEventListener("abort", fail);
    turn = turn.then(() => run().then(done, fail));
  });
}
