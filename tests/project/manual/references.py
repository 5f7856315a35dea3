"""Holds what the prose names to what exists: links, files, symbols, commands and options."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from examples import Desk, options_in
from pages import Page

SOURCE_FOLDERS = ("app", "core", "tests", "ui")
PROJECT_PATH = re.compile(r"(?:\.ci|app|build-aux|core|data|docs|flatpak|po|tests|ui)/[a-z0-9./_-]+(?=$| )")
SYMBOL = re.compile(r"\bgain_\w+(?= ?\()|\bGAIN_[A-Z_]*[A-Z]\b|\bGain[A-Z]\w*")
# A program and an operand. A bare subcommand or option is a name, not something to run.
COMMAND = re.compile(r"(?:gainstage-cli [a-z-]+|gainstage|build-aux/dev [a-z]+) +[^ -]")


def broken_links(page: Page) -> Iterator[str]:
    for link in page.links():
        if "://" in link:
            continue
        name, _, anchor = link.partition("#")
        here = page.root / page.name
        path = (here.parent / name).resolve() if name else here
        if not path.exists():
            yield f"{link} leads to no file"
        elif anchor and anchor not in Page.load(page.root, path).anchors():
            yield f"{link} leads to no heading"


@cache
def symbols_of(root: Path) -> set[str]:
    paths = (path for folder in SOURCE_FOLDERS for path in (root / folder).rglob("*.[ch]"))
    return {symbol for path in paths for symbol in SYMBOL.findall(path.read_text(encoding="utf-8"))}


def unknown_names(page: Page) -> Iterator[str]:
    build_options = re.findall(r"option\(\s*'([\w-]+)'", (page.root / "meson_options.txt").read_text())
    for span in page.spans():
        if (path := PROJECT_PATH.match(span)) and not (page.root / path[0]).exists():
            yield f"there is no {path[0]}"
        for symbol in set(SYMBOL.findall(span)) - symbols_of(page.root):
            yield f"the sources have no {symbol}"
        if (option := re.fullmatch(r"-D([a-z-]+)=\w+", span)) and option[1] not in build_options:
            yield f"the build has no option {option[1]}"
        if COMMAND.match(span) and not re.search(r"\b[A-Z]{3,}\b", span):
            yield f"`{span}` belongs in a block, where it is run"


def unlisted_files(pages: dict[str, Page]) -> Iterator[str]:
    listed = re.findall(r"(?m)^\|.*", pages["README.md"].prose)
    for name in pages.keys() - {"README.md"}:
        if not any(f"({name})" in row for row in listed):
            yield f"the README's table lacks {name}"
    shown = {Path(link).name for page in pages.values() for link in page.links()}
    for image in (pages["README.md"].root / "docs/images").iterdir():
        if image.name not in shown:
            yield f"no page shows {image.name}"


def names_under(heading: str, help_text: str) -> set[str]:
    section = help_text.split(f"\n{heading}:\n")[1].split("\n\n")[0]
    return {line.split()[0] for line in section.splitlines()}


def undocumented(pages: dict[str, Page], desk: Desk) -> Iterator[str]:
    """Whatever --help lists has its place in the manual, and the command line's page has no other option."""
    overview = desk.succeed("gainstage-cli --help")
    helps = {name: desk.succeed(f"gainstage-cli {name} --help") for name in names_under("Commands", overview)}
    options = options_in(overview + "".join(helps.values()))
    cli_page = pages["docs/cli.md"]
    documented = options_in(" ".join(cli_page.spans()))

    yield from (f"docs/cli.md has no section on {name}" for name in helps.keys() - cli_page.anchors())
    yield from (f"docs/cli.md lacks {option}" for option in options - documented)
    yield from (f"no command has {option}" for option in documented - options)
    for name, wanted in (
        ("docs/formats.md", names_under("Options for --set", helps["solve"])),
        ("docs/export.md", names_under("Formats", helps["export"])),
    ):
        yield from (f"{name} lacks {word}" for word in wanted - set(pages[name].spans()))
