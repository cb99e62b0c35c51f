/** Paper is white, whatever the reader's theme, and needs the stills that a screen never loads. */
export function prepareForPrinting(): void {
  const { dataset } = document.documentElement;
  const afterwards = (undo: () => void): void =>
    addEventListener("afterprint", undo, { once: true });
  addEventListener("beforeprint", () => {
    for (const still of document.querySelectorAll<HTMLImageElement>("img.book-still")) {
      still.loading = "eager";
      // Printing may not wait for it, so the picture on the screen stands in.
      still.hidden = still.naturalWidth === 0;
      afterwards(() => still.removeAttribute("hidden"));
    }
    if (dataset.theme !== "dark") return;
    dataset.theme = "light";
    afterwards(() => {
      dataset.theme = "dark";
    });
  });
}
