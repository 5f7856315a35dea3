"""Runs every example in README.md and docs/, and follows every reference. It reports in TAP."""

import argparse
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from examples import Desk
from pages import Fault, Page
from references import broken_links, undocumented, unknown_names, unlisted_files

ROOT = Path(__file__).resolve().parents[3]

# Pages that are wrong, and a word of what each must be told.
MISTAKES = (
    ("```\nanything\n```", "nothing tests"),
    ("```sh skip=yes\ntrue\n```", "unknown marks"),
    ("```sh\ngainstage-cli check absent.xml\ntrue\n```", "exits with 2"),
    ("```console\n$ echo one\ntwo\n```", "really is"),
    ("```console\n$ printf 'one\\ntwo\\n'\none\n```", "really is"),
    ("```console\n$ true\n$ echo $?\n1\n```", "really is"),
    ("```console\n$ false\n```", "exits with 1"),
    ("```xml shows=data/examples/spike.xml\n…\n<netlist name=…\n…\n```", "really is"),
    ('```xml\n<const id="c" valeu="1"/>\n```', "valeu"),
    ("```eq\noutput y = 2 +\n```", "exits with 2"),
    ("```json\n{,}\n```", "not JSON"),
    ("```csv file=unused.csv\na\n```", "a command that uses it"),
    ("```usage\ngainstage-cli check SCHEDULE [--json]\n```", "has no --json"),
    ("```sh covered-by=absent\nmake\n```", "there is no"),
    ("```sh covered-by=.ci/run\ncmake\n```", "does not run"),
    ("[it](absent.md)", "no file"),
    ("[it](cli.md#absent)", "no heading"),
    ("`core/absent.c`", "there is no"),
    ("`gain_absent()`", "sources have no"),
    ("`-Dabsent=true`", "no option"),
    ("`gainstage-cli check s.xml`", "belongs in a block"),
)


class Report:
    def __init__(self) -> None:
        self.n_cases = 0
        self.failed = False

    def add(self, name: str, faults: Iterable[str], directive: str = "") -> None:
        lines = [line for fault in faults for line in fault.splitlines()]
        self.n_cases += 1
        self.failed |= bool(lines)
        for line in lines:
            print(f"# {name}: {line}", file=sys.stderr)
        print(f"{'not ok' if lines else 'ok'} {self.n_cases} /manual/{name}{directive}", flush=True)


def faults_of(attempt: Callable[[], None]) -> list[str]:
    try:
        attempt()
    except Fault as fault:
        return [str(fault)]
    return []


@contextmanager
def new_desk(page: Page, cli: Path) -> Iterator[Desk]:
    with tempfile.TemporaryDirectory(prefix="gainstage-manual-") as folder:
        yield Desk(page, Path(folder), cli)


def try_page(report: Report, page: Page, cli: Path, absent_features: list[str]) -> None:
    with new_desk(page, cli) as desk:
        for block in page.blocks:
            name = f"{page.name}:{block.line}"
            if block.marks.get("needs") in absent_features:
                report.add(name, [], f" # SKIP built without {block.marks['needs']}")
            else:
                report.add(name, faults_of(lambda: desk.try_block(block)))
    report.add(f"{page.name}/names-what-exists", [*broken_links(page), *unknown_names(page)])


def missed_mistakes(cli: Path) -> Iterator[str]:
    for text, word in MISTAKES:
        page = Page(ROOT, "docs/mistaken.md", text + "\n")
        faults = [*broken_links(page), *unknown_names(page)]
        with new_desk(page, cli) as desk:
            for block in page.blocks:
                faults += faults_of(lambda: desk.try_block(block))
        if not any(word in fault for fault in faults):
            yield f"{text}\ngave {faults}, and not “{word}”"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", type=Path, help="the built gainstage-cli")
    parser.add_argument("pages", nargs="*", help="only these, as in docs/cli.md")
    parser.add_argument("--without", action="append", default=[], help="a feature that the build lacks")
    arguments = parser.parse_args()
    cli = arguments.cli.absolute()
    loaded = (Page.load(ROOT, path) for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))])
    pages = {page.name: page for page in loaded}
    report = Report()

    for name in arguments.pages or pages:
        try_page(report, pages[name], cli, arguments.without)
    if not arguments.pages:
        report.add("lists-every-page-and-picture", unlisted_files(pages))
        with new_desk(pages["docs/cli.md"], cli) as desk:
            report.add("names-all-that-help-lists", undocumented(pages, desk))
        report.add("each-mistake-is-found", missed_mistakes(cli))
    print(f"1..{report.n_cases}")
    return int(report.failed)


if __name__ == "__main__":
    sys.exit(main())
