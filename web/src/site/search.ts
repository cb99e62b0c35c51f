/** Improvements to Sphinx's page of search results. */

/** From Sphinx's `searchtools.js`. */
declare const Search: { htmlToText(html: string, anchor?: string): string };

const NOT_PROSE =
  ".headerlink, .katex-html, annotation, svg, form, .book-side, .book-status, style";

/** Sphinx's own excerpts would show each formula three times over. */
function proseOf(html: string, anchor = ""): string {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const part of page.querySelectorAll(NOT_PROSE)) part.remove();
  const text = page.getElementById(anchor.slice(1)) ?? page.querySelector("article");
  return text?.textContent.replace(/\s+/g, " ") ?? "";
}

/** A text fragment, which has the browser scroll to the query, or else to one of its words. */
function fragmentFor(query: string): string {
  const terms = new Set([query, ...query.split(/\s+/)]);
  const encoded = [...terms].map((term) => encodeURIComponent(term).replaceAll("-", "%2D"));
  return `:~:text=${encoded.join("&text=")}`;
}

export function tidySearch(): void {
  const results = document.getElementById("search-results");
  if (!results) return;
  Search.htmlToText = proseOf;
  const fragment = fragmentFor(new URLSearchParams(location.search).get("q")?.trim() ?? "");
  new MutationObserver(() => {
    for (const link of results.querySelectorAll("a")) link.hash ||= fragment;
  }).observe(results, { childList: true, subtree: true });
}
