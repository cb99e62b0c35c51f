/** How a card that Python stands behind shows its state: a demo, a problem or a practice page. */
import type { JSX } from "preact";

export type Status = "still" | "loading" | "live" | "failed";

export interface Health {
  status: Status;
  reason?: string;
}

const STATUS_TEXT = { loading: "Starting Python…", live: "Live", failed: "Stopped" };

interface Props {
  title: string;
  status: Status;
  /** What to call the card before any script has run. */
  still?: string;
}

export function Heading({ title, status, still = "Not live yet" }: Props): JSX.Element {
  return (
    <div class="book-heading">
      <strong>{title}</strong>
      <span class="book-status">{status === "still" ? still : STATUS_TEXT[status]}</span>
    </div>
  );
}

export function Alert({ text }: { text: string | undefined }): JSX.Element | null {
  return text ? (
    <p class="book-failure" role="alert">
      {text}
    </p>
  ) : null;
}
