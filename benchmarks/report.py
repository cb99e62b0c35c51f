"""Results as Markdown tables."""

from collections.abc import Iterable, Sequence


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [header, ["---"] * len(header), *rows]
    print(f"\n### {title}\n")
    print("\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines), flush=True)


def verdict(goal: str, holds: bool) -> str:
    return f"{goal}: {'holds' if holds else '**missed**'}"
