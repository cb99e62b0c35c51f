/** The progress page on the website. Python judges the records; this only fetches and carries. */
import { save } from "../view/files";
import { Live } from "./live";
import { type Progress, type ProgressActions, ProgressView } from "./progress-view";
import type { Host, PageView, Refused, Summary } from "./protocol";
import { practiceStore } from "./records";

type Imported = { added: Record<string, unknown>; report: string } | Refused;

const NO_ROOM =
  "The file was not imported: this browser's storage is full or blocked. Your progress is as it was.";

export class ProgressPage implements ProgressActions {
  private readonly python: Host;
  private readonly live: Live;
  private readonly store = practiceStore();
  private progress: Progress = {};
  private turn: Promise<void> = Promise.resolve();
  private refreshWaits = false;

  constructor(root: HTMLElement, view: PageView, python: Host) {
    this.python = python;
    this.live = new Live(root, (health) => (
      <ProgressView
        {...health}
        {...this.progress}
        view={view}
        trouble={this.store.trouble}
        actions={this}
      />
    ));
    this.store.watch(() => this.refresh());
    // The Back button may bring this page back as it was left.
    addEventListener("pageshow", ({ persisted }) => persisted && this.refresh());
    this.refresh();
  }

  exportFile(): void {
    this.inTurn(async () => {
      const text = await this.ask<string>("export_progress");
      save({ filename: "perceptron-to-softmax-progress.json", text });
    });
  }

  importFile(file: File): void {
    this.inTurn(async () => {
      const { fileLimit } = this.progress.summary ?? (await this.summarise());
      const text = file.size > fileLimit ? "" : await file.text();
      const reply = await this.ask<Imported>("import_progress", { size: file.size, text });
      if ("refusal" in reply) await this.summarise(reply);
      else if (this.store.writeAll(reply.added)) await this.summarise({ report: reply.report });
      else await this.summarise({ refusal: NO_ROOM });
    });
  }

  erase(): void {
    if (!confirm("Erase every attempt, draft and exam in this browser? This cannot be undone.")) {
      return;
    }
    this.inTurn(() => {
      for (const key of Object.keys(this.store.entries())) this.store.remove(key);
      return this.summarise({ report: "Erased." });
    });
  }

  /** However many changes another tab makes meanwhile, one summary answers them all. */
  private refresh(): void {
    if (this.refreshWaits) return;
    this.refreshWaits = true;
    this.inTurn(() => {
      this.refreshWaits = false;
      return this.summarise(this.progress);
    });
  }

  /** Tasks take turns, so each reads the store as the one before left it. */
  private inTurn(task: () => Promise<unknown>): void {
    this.turn = this.turn.then(() => this.live.run(task));
  }

  private ask<Result>(call: string, more: object = {}): Promise<Result> {
    return this.python.call(call, { records: this.store.entries(), ...more });
  }

  private async summarise(news: Progress = {}): Promise<Summary> {
    const summary = await this.ask<Summary>("summarise_progress");
    this.progress = { ...news, summary };
    return summary;
  }
}
