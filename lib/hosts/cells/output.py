"""What a cell shows: printed text, values and errors, as `web/src/cells/output.tsx` takes them."""

import io
import sys
from collections.abc import Callable, Mapping
from typing import Any

Json = dict[str, Any]

SHOWN_CHARACTERS = 20_000
SHOWN_VALUES = 20
# A cell that prints this much is taken to be endless.
MOST_CHARACTERS = 500_000
_SHOWN_FRAMES = 4


class Endless(BaseException):
    """Not an Exception, so that the reader's `except` does not keep the loop going."""


class Output(io.TextIOBase):
    """Stands in for stdout. `hear` hears each piece of text that is kept, as it is printed."""

    def __init__(self, hear: Callable[[str], None] = lambda text: None) -> None:
        self.parts: list[Json] = []
        self.hear, self.characters, self.values = hear, 0, 0

    def write(self, text: str) -> int:
        if kept := text[: max(0, SHOWN_CHARACTERS - self.characters)]:
            if not self.parts or self.parts[-1]["kind"] != "text":
                self.parts.append({"kind": "text", "text": ""})
            self.parts[-1]["text"] += kept
            self.hear(kept)
        self.characters += len(text)
        if self.characters > MOST_CHARACTERS:
            raise Endless
        return len(text)

    def display(self, *values: object) -> None:
        for value in values:
            if part := _rich(value):
                self.values += 1
                if self.values > SHOWN_VALUES:
                    raise Endless
                self.parts.append(part)
            else:
                self.write(f"{value!r}\n")

    @property
    def is_cut(self) -> bool:
        return self.characters > SHOWN_CHARACTERS


def _is(value: object, module: str, name: str) -> bool:
    """Like isinstance, but loads nothing."""
    return type(value) is getattr(sys.modules.get(module), name, None)


def _rich(value: Any) -> Json | None:
    """Only the library's own values are more than text, and a summary escapes what it quotes."""
    if _is(value, "lib.fitting.summary", "Summary"):
        return {"kind": "summary", "html": value._repr_html_()}
    if _is(value, "lib.hosts.display", "Shown") and value.view["kind"] in ("demo", "picture"):
        return dict(value.view)
    return None


def note(text: str) -> Json:
    return {"kind": "note", "text": text}


def one_line(error: BaseException) -> str:
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {message:.2000}".removesuffix(": ")


def short_traceback(error: BaseException, sources: Mapping[str, str]) -> str:
    """The error, under the lines of `sources` that led to it. The library's frames are left out."""
    places, link = [], error.__traceback__
    while link:
        places.append((link.tb_frame.f_code.co_filename, link.tb_lineno))
        link = link.tb_next
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno or 1))
    lines = []
    for cell, number in [p for p in dict.fromkeys(places) if p[0] in sources][-_SHOWN_FRAMES:]:
        line = "".join(sources[cell].split("\n")[number - 1 : number]).strip()
        lines += [f"{cell}, line {number}", f"    {line:.200}"]
    return "\n".join([*lines, one_line(error)])
