/**
 * JupyterLab swaps its tab's icon whenever the kernel turns busy or idle, which is twice a frame.
 * The browser then fetches and decodes it, and that takes as long as the frame itself.
 */
const PAUSE_MS = 500;

let release: ReturnType<typeof setTimeout> | undefined;

/** Show the idle icon until frames pause. JupyterLab swaps nothing while no icon is "busy". */
export function steadyTabIcon(): void {
  const idle = document.querySelector<HTMLLinkElement>("link.favicon.idle");
  const busy = document.querySelector<HTMLLinkElement>("link.favicon:not(.idle)");
  if (!idle || !busy) return;
  if (busy.classList.contains("busy")) {
    busy.classList.remove("busy");
    [busy.rel, idle.rel] = ["", "icon"];
  }
  clearTimeout(release);
  release = setTimeout(() => busy.classList.add("busy"), PAUSE_MS);
}
