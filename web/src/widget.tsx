/** The notebook's view of a demo, for anywidget. */
import type { RenderProps } from "@anywidget/types";
import { render as show } from "preact";
import type { Control, DemoEvent, Download, Drawing, Frame } from "./protocol";
import { save as savePicture } from "./sharing/saving";
import { save, withFilesSent } from "./view/files";
import { Form, type Progress } from "./view/form";
import { Outbox, withMoves } from "./view/outbox";
import { Picture } from "./view/picture";

// Jupyter's server drops the connection at a message of 10 MiB.
const PIECE = 4_000_000;

interface Shown {
  drawing: Drawing;
  controls: Control[];
  error: string;
  count: number;
}

type Traits = { name: string; title: string; shown: string };

function render({ model, el }: RenderProps<Traits>): () => void {
  const view = { name: model.get("name"), title: model.get("title") };
  function put(bytes: ArrayBuffer): void {
    for (let at = 0; at < bytes.byteLength; at += PIECE) {
      model.send([], undefined, [bytes.slice(at, at + PIECE)]);
    }
  }
  // Every view of the widget hears of a download, and only the one that asked saves it.
  let awaited = 0;
  let sent: DemoEvent[] = [];
  const outbox = new Outbox(async (events) => {
    el.toggleAttribute("data-busy", true);
    sent = events;
    awaited = events.filter((event) => event.type === "download").length;
    model.send(await withFilesSent(events, put));
  });
  const stop = (): void => model.send([{ type: "stop" }]);
  function receive(message: Download | { progress: string }): void {
    if ("progress" in message) {
      el.toggleAttribute("data-busy", true);
      paint({ text: message.progress, stop });
    } else if (awaited-- > 0) save(message);
  }
  function paint(progress?: Progress): Shown {
    const shown: Shown = JSON.parse(model.get("shown"));
    const { controls } = shown;
    const settled = (): Frame => ({ drawing: shown.drawing, controls, state: {} });
    show(
      <>
        <div class="book-share">
          <strong>{view.title}</strong>
          {["SVG", "PNG"].map((format) => (
            <button
              type="button"
              title={`Save the picture as ${format}`}
              onClick={() => savePicture({ view, settled }, format.toLowerCase())}
            >
              {format}
            </button>
          ))}
        </div>
        <Form
          controls={withMoves(controls, [...sent, ...outbox.waiting])}
          progress={progress}
          report={shown.drawing.report}
          send={outbox.send}
        >
          <Picture drawing={shown.drawing} send={outbox.send} />
        </Form>
        {shown.error && <p class="book-failure">This demo failed. {shown.error}</p>}
      </>,
      el,
    );
    return shown;
  }
  function update(): void {
    sent = [];
    const shown = paint();
    el.dataset.state = shown.error ? "failed" : "live";
    if (outbox.waiting.length === 0) el.dataset.frame = String(shown.count);
    el.toggleAttribute("data-busy", outbox.waiting.length > 0);
    outbox.answered();
  }
  el.classList.add("book-view");
  el.dataset.demo = view.name;
  model.on("change:shown", update);
  model.on("msg:custom", receive);
  update();
  return () => {
    model.off("change:shown", update);
    model.off("msg:custom", receive);
    show(null, el);
  };
}

export default { render };
