/** A part of the page that Python stands behind, with its `data-state` and `data-frame`. */
import { hydrate, type JSX, render } from "preact";
import type { Health } from "../site/status";

export class Live {
  private readonly root: HTMLElement;
  private readonly view: (health: Health) => JSX.Element;
  private health: Health = { status: "loading" };
  private running = 0;
  private frames = 0;

  constructor(root: HTMLElement, view: (health: Health) => JSX.Element) {
    this.root = root;
    this.view = view;
    if (root.firstChild) hydrate(view({ status: "still" }), root);
  }

  show = (): void => {
    render(this.view(this.health), this.root);
    this.root.dataset.state = this.health.status;
  };

  /** Do something that needs Python, then show what came of it. */
  async run(task: () => Promise<unknown>): Promise<void> {
    this.running++;
    try {
      const finished = task();
      this.show();
      await finished;
      this.health = { status: "live" };
    } catch (error) {
      this.health = { status: "failed", reason: (error as Error).message };
    }
    this.show();
    if (--this.running === 0) this.root.dataset.frame = String(++this.frames);
  }
}
