"""What the tests of studies share. They play by bytecode, which needs no wait for a compiler."""
import csv

PESSOI = '[[rules]]\ngame = "pessoi"\noptions = { width = 4, height = 4, pieces = 4, %s }\n'
BYTECODE = ["--engine", "bytecode"]
NO_COMPILER = {"CXX": "/none"}  # the same, for commands that take no --engine


def rows_of(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes()
            for path in folder.rglob("*.*") if path.suffix != ".sqlite"}


def run(abax, text, *flags, out="out"):
    return abax.json("study", "run", abax.write("s.toml", text), "--out", out, *BYTECODE, *flags)


def claims(*bodies):
    return "".join(f'[[claims]]\ntext = "A claim"\n{body}\n' for body in bodies)
