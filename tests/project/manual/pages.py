"""Reads the manual's Markdown: its fenced blocks, and the headings, links and code spans around them."""

import re
from dataclasses import dataclass
from pathlib import Path

FENCED = re.compile(r"^( *)(```+|~~~+)([^\n]*)\n(.*?)^ *\2 *$", re.MULTILINE | re.DOTALL)
SPAN = re.compile(r"(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)", re.DOTALL)


class Fault(Exception):
    """Something that a page says, and that is not so."""


@dataclass(frozen=True)
class Block:
    line: int
    kind: str
    marks: dict[str, str]
    text: str


class Page:
    def __init__(self, root: Path, name: str, text: str) -> None:
        self.root = root
        self.name = name
        self.blocks = [read_block(text, match) for match in FENCED.finditer(text)]
        self.prose = FENCED.sub("", text)

    @classmethod
    def load(cls, root: Path, path: Path) -> "Page":
        return cls(root, str(path.relative_to(root)), path.read_text(encoding="utf-8"))

    def spans(self) -> list[str]:
        return [" ".join(match[2].split()) for match in SPAN.finditer(self.prose)]

    def links(self) -> list[str]:
        return re.findall(r"\]\(([^)\s]+)\)", SPAN.sub("", self.prose))

    def anchors(self) -> set[str]:
        headings = re.findall(r"^#+ (.*)$", self.prose, re.MULTILINE)
        return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def read_block(text: str, match: re.Match[str]) -> Block:
    kind, *marks = match[3].split() or [""]
    return Block(
        line=text.count("\n", 0, match.start()) + 1,
        kind=kind,
        marks={name: value for name, _, value in (mark.partition("=") for mark in marks)},
        text=re.sub(f"(?m)^{match[1]}", "", match[4]),
    )
