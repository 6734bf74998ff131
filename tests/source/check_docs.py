"""Holds the manual to what it says.

usage: check_docs.py links | parameters | follow PAGE BUILD_FOLDER

`follow` does what a walk-through tells its reader to, in an empty folder that has only `build` and `examples`. The
first line of each fenced block says what becomes of it:

  sh               is run, in one shell with the page's other commands
  text             is what the commands before it print, with `...` for what depends on the machine
  LANG file=NAME   is saved under that name
  LANG from=PATH   must be part of that file

With THRONG_UPDATE set, a `text` block that has no `...` is rewritten instead of checked.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FENCE = re.compile(r"^```(?P<language>\w*) ?(?P<use>.*)\n(?P<body>(?s:.*?))^```$", re.MULTILINE)
SEPARATOR = "\f"  # between the outputs of two blocks


def prose_of(page: Path) -> str:
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def anchors_of(page: Path) -> set[str]:
    """As GitHub names them."""
    anchors: set[str] = set()
    for heading in re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE):
        anchor = name = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
        repeats = 0
        while anchor in anchors:
            repeats += 1
            anchor = f"{name}-{repeats}"
        anchors.add(anchor)
    return anchors


def check_links() -> Iterator[str]:
    linked = set()
    manual = sorted(ROOT.glob("docs/*.md"))
    for page in [*ROOT.glob("*.md"), *manual, *ROOT.glob("tests/*/*.md")]:
        for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose_of(page)):
            path, _, anchor = link.partition("#")
            target = (page.parent / path).resolve() if path else page
            if page == ROOT / "README.md":
                linked.add(target)
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                yield f"{page.relative_to(ROOT)}: {link} leads nowhere"
    yield from (f"README.md: has no link to docs/{page.name}" for page in manual if page not in linked)


def check_parameters() -> Iterator[str]:
    """Another test keeps the schema in step with the engine."""
    schema = json.loads((ROOT / "docs/scenario.schema.json").read_text(encoding="utf-8"))
    keys = schema["definitions"]["profile"]["properties"]
    page = prose_of(ROOT / "docs/parameters.md")
    yield from (
        f"docs/parameters.md: lacks {name}" for name in [*keys, *keys["preset"]["enum"]] if f"`{name}`" not in page
    )


def run_script(script: str, build: Path) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "build").symlink_to(build)
        Path(folder, "examples").symlink_to(ROOT / "examples")
        return subprocess.run(
            ["bash", "-euo", "pipefail", "-c", script],
            cwd=folder,
            env=os.environ | {"HOME": folder},
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )


def fits(shown: str, printed: str) -> bool:
    def tidy(text: str) -> str:
        return "\n".join(" ".join(line.split()) for line in text.strip().splitlines())

    return re.fullmatch(".+".join(map(re.escape, tidy(shown).split("..."))), tidy(printed)) is not None


def follow(name: str, build: str) -> Iterator[str]:
    page = ROOT / "docs" / name
    text = page.read_text(encoding="utf-8")
    script = ""
    shown = []  # each with the number of the commands that print it
    commands = 0
    for block in FENCE.finditer(text):
        use, _, path = block["use"].partition("=")
        if use == "file":
            script += f"printf %s {shlex.quote(block['body'])} >{shlex.quote(path)}\n"
        elif use == "from":
            if block["body"] not in (ROOT / path).read_text(encoding="utf-8"):
                yield f"{name}: this is not in {path}:\n{block['body']}"
        elif block["language"] == "sh":
            script += f"printf '{SEPARATOR}'\n{block['body']}"
            commands += 1
        elif block["language"] == "text":
            shown.append((block, commands))
        else:
            yield f"{name}: nothing checks this:\n{block['body']}"
    if not shown:
        yield f"{name}: shows no result"

    run = run_script(script, Path(build).resolve())
    outputs = run.stdout.split(SEPARATOR)
    if run.returncode != 0:
        yield f"{name}: block {len(outputs) - 1} of commands failed with status {run.returncode}:\n{outputs[-1]}"
        return
    for block, number in reversed(shown):
        if fits(block["body"], outputs[number]):
            continue
        if os.environ.get("THRONG_UPDATE") and "..." not in block["body"]:
            text = text[: block.start("body")] + outputs[number] + text[block.end("body") :]
            page.write_text(text, encoding="utf-8")
        else:
            yield f"{name}: shows\n{block['body']}but the commands print\n{outputs[number]}"


def main() -> None:
    match sys.argv[1:]:
        case ["links"]:
            faults = check_links()
        case ["parameters"]:
            faults = check_parameters()
        case ["follow", page, build]:
            faults = follow(page, build)
        case _:
            sys.exit(__doc__)
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
