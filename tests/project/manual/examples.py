"""Runs a page's blocks as a reader would. docs/architecture.md describes the kinds and the marks."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

from pages import Block, Fault, Page

MARKS = {"file", "shows", "covered-by", "needs"}
ELLIPSIS = "…"
SCHEMAS = ("netlist", "target", "schedule")
WRAPPER = '<netlist version="1"><input id="_" min="0" max="1"/><output id="_" from="_"/>\n{}</netlist>\n'


def expect_shown(shown: str, real: str) -> None:
    """An ellipsis stands for any text within a line, or alone on its line, for any lines."""
    pattern = ""
    for line in shown.splitlines():
        if line.strip() == ELLIPSIS:
            pattern += r"(?:.*\n)*?"
        else:
            pattern += ".*".join(map(re.escape, line.rstrip().split(ELLIPSIS))) + r"\n"
    if not re.fullmatch(pattern, "".join(line.rstrip() + "\n" for line in real.splitlines())):
        raise Fault(f"the page shows:\n{shown}but it really is:\n{real}")


class Desk:
    """A scratch folder that looks like a built checkout, with the programs on the path."""

    def __init__(self, page: Page, folder: Path, cli: Path) -> None:
        self.page = page
        self.folder = folder
        self.environment = {name: value for name, value in os.environ.items() if name != "LANGUAGE"} | {
            "PATH": f"{cli.parent}{os.pathsep}{os.environ['PATH']}",
            "LC_ALL": "C.UTF-8",
            "XDG_DATA_HOME": str(folder / "data-home"),
        }
        for name in ("data", "docs", "po"):
            shutil.copytree(page.root / name, folder / name, ignore=shutil.ignore_patterns("*.png", "*.po"))
        (folder / "_build").mkdir()
        (folder / "_build/app").symlink_to(cli.parent)

    def shell(self, script: str) -> tuple[int, str]:
        done = subprocess.run(
            ["bash", "-e", "-o", "pipefail", "-c", script],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
        return done.returncode, done.stdout

    def succeed(self, script: str) -> str:
        status, output = self.shell(script)
        if status != 0:
            raise Fault(f"{script.strip()}\nexits with {status}:\n{output}")
        return output

    def save(self, name: str, text: str) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def try_block(self, block: Block) -> None:
        if unknown := block.marks.keys() - MARKS:
            raise Fault(f"unknown marks: {', '.join(sorted(unknown))}")
        if "file" in block.marks:
            self.save(block.marks["file"], block.text)

        if "covered-by" in block.marks:
            self.confirm_cover(block)
        elif "shows" in block.marks:
            expect_shown(block.text, self.succeed(f"cat {block.marks['shows']}"))
        elif block.kind == "sh":
            self.succeed(block.text)
        elif block.kind == "console":
            self.replay(block.text)
        elif block.kind == "usage":
            self.confirm_usage(block.text)
        elif block.kind == "xml":
            self.load_xml(block.text)
        elif block.kind in ("eq", "fpcore"):
            self.save(f"block.{block.kind}", block.text)
            expect_shown("", self.succeed(f"gainstage-cli import block.{block.kind} -o block.xml"))
        elif block.kind == "json":
            load_json(block.text)
        elif block.kind in ("c", "csv", "python"):
            self.confirm_use(block)
        else:
            raise Fault(f"nothing tests a block of the kind “{block.kind}”; see docs/architecture.md")

    def replay(self, session: str) -> None:
        """A command must succeed, unless the next one shows its status."""
        preamble, *rest = re.split(r"(?m)^\$ ((?:.*[\\|]\n)*.*)\n", session)
        if preamble or not rest:
            raise Fault("a session starts with “$ ”")
        commands, outputs = rest[0::2], rest[1::2]
        status = 0
        for command, shown, following in zip(commands, outputs, commands[1:] + [""]):
            if command == "echo $?":
                real = f"{status}\n"
            elif following == "echo $?":
                status, real = self.shell(command)
            else:
                real = self.succeed(command)
            expect_shown(shown, real)

    def confirm_usage(self, synopsis: str) -> None:
        for command, rest in re.findall(r"gainstage-cli (\S+)(.*(?:\n .*)*)", synopsis):
            known = options_in(self.succeed(f"gainstage-cli {command} --help"))
            if unknown := options_in(rest) - known:
                raise Fault(f"{command} has no {', '.join(sorted(unknown))}")

    def load_xml(self, text: str) -> None:
        first = re.search(r"<(\w+)", text)
        root = first[1] if first else ""
        if root not in SCHEMAS:
            root, text = "netlist", WRAPPER.format(text)
        self.save("block.xml", text)
        self.succeed(f"xmllint --noout --schema data/schemas/{root}.xsd block.xml")
        command = {
            "netlist": "solve block.xml --effort live",
            "target": "solve data/examples/spike.xml --target ./block.xml --effort live",
            "schedule": "check block.xml",
        }[root]
        self.succeed(f"gainstage-cli {command}")

    def confirm_use(self, block: Block) -> None:
        name = block.marks.get("file", "")
        later = [other for other in self.page.blocks if other.line > block.line]
        if not name or not any(name in other.text for other in later if other.kind in ("sh", "console")):
            raise Fault(f"a {block.kind} block needs file=NAME and a command that uses it, or covered-by=PATH")

    def confirm_cover(self, block: Block) -> None:
        """The cover must name this page, or else be or name the program of each command."""
        path = self.page.root / block.marks["covered-by"]
        if not path.is_file():
            raise Fault(f"there is no {block.marks['covered-by']}")
        cover = path.read_text(encoding="utf-8")
        if block.kind == "sh":
            self.save("block.sh", block.text)
            self.succeed("bash -n block.sh")
        if Path(self.page.name).name in cover:
            return
        if block.kind != "sh":
            raise Fault(f"{block.marks['covered-by']} does not name {self.page.name}")
        for program in re.findall(r"(?m)^(?:sudo )?(?:\w+=\S* )*([\w./-]+)", block.text):
            if Path(program).name not in cover and self.page.root / program != path:
                raise Fault(f"{block.marks['covered-by']} does not run {program}")


def load_json(text: str) -> None:
    try:
        json.loads(text)
    except ValueError as error:
        raise Fault(f"this is not JSON: {error}") from error


def options_in(text: str) -> set[str]:
    return set(re.findall(r"(?<![\w-])(?:--[a-z][a-z-]*|-[a-z]\b)", text))
