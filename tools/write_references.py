#!/usr/bin/env python3
"""Writes docs/library.md from the library's comments, and docs/games.md from the game files.

usage: write_references.py [PATH OF ABAX]
"""
import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
DECLARATION = re.compile(r"(define|action|state) (\w+(?:\([^)]*\))?(?:: [\w ]+?)?)\s*(?:=.*)?$")


def entries(text: str) -> list[tuple[list[str], str]]:
    """Each paragraph's declarations, with the comment that heads it."""
    found = []
    for paragraph in text.split("\n\n")[1:]:
        lines = paragraph.splitlines()
        comment = " ".join(line[2:] for line in lines if line.startswith("# "))
        heads = [match for line in lines if (match := DECLARATION.match(line))]
        if not comment or not heads:
            raise ValueError(f"a paragraph needs a comment and a declaration:\n{paragraph}")
        names = [head[2] if head[1] == "define" else f"{head[1]} {head[2]}" for head in heads]
        found.append((names, comment))
    return found


def library_page() -> str:
    page = ("# The library\n\nThe words that game files use, all written in "
            "[the language](language.md) itself. `use NAME` takes a\nlibrary. This page is made "
            "from the comments in `games/lib/` by `tools/write_references.py`.\n")
    for path in sorted((ROOT / "games" / "lib").glob("*.rules")):
        text = path.read_text(encoding="utf-8")
        about = re.findall(r'^about "(.*)"$', text, re.M)[0]
        used = "".join(f" It brings {names}." for names in re.findall(r"^use (.*)$", text, re.M))
        page += f"\n## {path.stem}\n\n{about}{used}\n\n| Name | Is |\n|---|---|\n"
        for names, comment in entries(text):
            page += f"| {'<br>'.join(f'`{name}`' for name in names)} | {comment} |\n"
    return page


def games_page(abax: str) -> str:
    def ask(*words: str) -> list[str]:
        done = subprocess.run([abax, *words, "--json"], capture_output=True, text=True, check=True)
        return done.stdout.splitlines()

    page = ("# The games\n\n`abax describe NAME` gives a game's rules with their evidence, and "
            "`abax show NAME` its board. Where a\nsource was read only in a summary, its `source` "
            "line says so. This page is made from `games/` by\n`tools/write_references.py`.\n\n"
            "| Name | About | Extends | Options, with defaults |\n|---|---|---|---|\n")
    for line in ask("list"):
        game = json.loads(ask("describe", json.loads(line)["name"])[0])
        options = ", ".join(f"`{option['name']}={json.dumps(option['default'])}`".replace('"', "")
                            for option in game["options"])
        page += (f"| [{game['name']}](../games/{game['name']}.game) | {game['about']} "
                 f"| {game['extends'] or ''} | {options} |\n")
    return page


if __name__ == "__main__":
    program = sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "build" / "abax")
    (ROOT / "docs" / "library.md").write_text(library_page(), encoding="utf-8")
    (ROOT / "docs" / "games.md").write_text(games_page(program), encoding="utf-8")
