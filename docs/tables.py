"""Write the manual's tables of options, laws and errors from the code: python docs/tables.py

A comment such as ``<!-- casino options table -->`` marks the place of each.
"""

import ast
import re
from pathlib import Path

import cardrules
from cardrules import frontend, testing
from cardrules.core.options._info import by_path
from cardrules.core.values import CardValues

DOCS, SOURCE = Path(__file__).parent, Path(cardrules.__file__).parent
MARKED_TABLE = re.compile(r"(<!-- ([\w ]+) table -->\n)\n?(?:\|.*\n)*\n?")


def table(heading, rows):
    lines = [heading, ["---"] * len(heading), *rows]
    return "".join(
        f"| {' | '.join(cell.replace('|', '&#124;') for cell in line)} |\n" for line in lines
    )


def code(*names):
    return ", ".join(f"`{name}`" for name in names)


def options(name):
    def default(value):
        if isinstance(value, CardValues):
            return "As above"
        return code(f'"{value}"' if isinstance(value, str | cardrules.Card) else value)

    def meaning(option):
        pairs = zip(option.choices, option.choice_labels, strict=True)
        choices = [default(c) + f" ({label})" * (label != str(c)) for c, label in pairs]
        return option.help + f" The choices are {', '.join(choices)}." * bool(choices)

    found = by_path(frontend.options(cardrules.get_game(name)))
    rows = [
        [code(path), default(option.default), meaning(option)] for path, option in found.items()
    ]
    return table(["Option", "Default", "Meaning"], rows)


def laws():
    rows = [
        [code(name), " ".join(text.replace("``", "`").split())]
        for name, text in testing.LAWS.items()
    ]
    return table(["Law", "What must hold"], rows)


def messages(error, *folders):
    """The reason, details and template of each ``because`` of an error class, in some folders."""
    found = {}
    for path in sorted(path for folder in folders for path in (SOURCE / folder).rglob("*.py")):
        for function in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            for call in ast.walk(function) if isinstance(function, ast.FunctionDef) else ():
                if isinstance(call, ast.Call) and ast.unparse(call.func) == f"{error}.because":
                    if not all(isinstance(argument, ast.Constant) for argument in call.args):
                        continue  # It passes on words that are written somewhere else.
                    reason, template = (argument.value for argument in call.args)
                    found[reason] = [code(reason), code(*details(call, function)), template]
    return [found[reason] for reason in sorted(found)]


def details(call, function):
    """The keywords of a call, with those of a dict that it unpacks from the same function."""
    for keyword in call.keywords:
        if keyword.arg:
            yield keyword.arg
        for line in ast.walk(function) if keyword.arg is None else ():
            if isinstance(line, ast.Assign) and ast.unparse(line.targets[0]) == keyword.value.id:
                yield from [key.value for key in line.value.keys]


def refusals(name):
    """A game's own reasons, with those of the parts of core that only some games use."""
    shared = ["rummy_family"] * name.startswith("rummy")
    return table(["Reason", "Details", "Message"], messages("IllegalMove", name, *shared))


def common(error):
    of_some_games = messages(error, "rummy_family")
    rows = [
        row for row in messages(error, "core", "variants", "frontend") if row not in of_some_games
    ]
    return table(["Reason", "Details", "Message"], rows)


def table_called(words):
    match words.split():
        case ["laws"]:
            return laws()
        case ["common", error]:
            return common(error)
        case [game, "options"]:
            return options(game)
        case [game, "refusals"]:
            return refusals(game)
    raise LookupError(f"There is no {words} table.")


def pages():
    """Each page that has a marked table, and what its text should be."""

    def filled(text):
        text = MARKED_TABLE.sub(lambda found: f"{found[1]}\n{table_called(found[2])}\n", text)
        return text.rstrip() + "\n"

    texts = {path: path.read_text(encoding="utf-8") for path in DOCS.rglob("*.md")}
    return {path: filled(text) for path, text in texts.items() if MARKED_TABLE.search(text)}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
