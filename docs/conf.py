"""Sphinx settings."""

import inspect
import pkgutil
import re

import attrs
from sphinx.domains.python import PyObject

import cardrules
from cardrules import Game
from cardrules.core.match import MatchState
from cardrules.core.options import Options
from cardrules.core.views import MatchView

project = "cardrules"
release = cardrules.__version__
html_title = f"cardrules {release}"
html_theme = "furo"
html_static_path = ["_static"]
html_css_files = ["wide.css"]
html_show_copyright = False
html_theme_options = {
    "light_css_variables": {"color-brand-primary": "#17623f", "color-brand-content": "#17623f"},
    "dark_css_variables": {"color-brand-primary": "#7fd1a4", "color-brand-content": "#7fd1a4"},
}

extensions = ["myst_parser", "sphinx.ext.autodoc"]
exclude_patterns = ["_build"]
myst_heading_anchors = 3
default_role = "literal"

autodoc_default_options = {"members": True, "undoc-members": True}
autodoc_member_order = "bysource"
python_maximum_signature_line_length = 88
add_module_names = False
toc_object_entries_show_parents = "hide"


_CARD = r"~[\w.]+\.Card"
ALIASES = {  # Python expands an alias, so these put the short names back.
    rf"{_CARD} \| str \| ~[\w.]+\.Iterable\[{_CARD} \| str\]": "~cardrules.core.cards.CardsLike",
    r"~[\w.]+\.Mapping\[str, int \| .*?str \| [^,]*Card, int \| ~[\w.]+\[int\]\]": "dict",
    r"(?:~(cardrules\.\w+)\.moves\.\w+ \| )+~cardrules.core.moves.Deal": r"~\1.Move",
    r"~[\w.]+\.Moved \| ~[\w.]+\.Announcement \| ~[\w.]+\.Result": "~cardrules.frontend.Event",
    r"~[\w.]+\._HasPhase": "~cardrules.core.match.MatchState",
    r"~[\w.]+\.M_co": "M",
    r"~[\w.]+\.G\b": "S",
    r"~[\w.]+\.Variant\[": "~cardrules.Game[",
    r" \| ~types\.EllipsisType": "",
    r"= CardValues\(\{.*?\}\)": "= FACE_VALUES",
    r"\bEllipsis\b": "...",
}


def shorten_signatures():
    """Autodoc's own event misses the signatures of overloads."""
    handle = PyObject.handle_signature

    def handle_shortened(self, signature, node):
        for long, short in ALIASES.items():
            signature = re.sub(long, short, signature)
        if signature == "CardsLike":
            self.options.update(value="Card | str | Iterable[Card | str]")
        if "Cards('AC" in self.options.get("value", ""):
            del self.options["value"]
        # Rummy and 500 share some moves, and a link to where one is defined can have one target.
        is_shared = "rummy_family" in self.options.get("canonical", "")
        if is_shared and self.options.get("module") == "cardrules.rummy500":
            del self.options["canonical"]
        return handle(self, signature, node)

    PyObject.handle_signature = handle_shortened


def hide_arguments(app, what, name, value, options, signature, returns):
    """Leave out what users don't pass, and defaults that fill a screen."""
    if inspect.isclass(value) and (issubclass(value, MatchState | MatchView) or value is Game):
        return "", None
    if inspect.isclass(value) and issubclass(value, Options):
        return "(**options)", None
    return None


def describe_arguments(app, what, name, value, options, lines):
    """A game's function has the arguments that ``Game`` describes."""
    shared = getattr(Game, name.rpartition(".")[2], None)
    if what == "function" and name.split(".")[1] in cardrules.list_games() and shared:
        _, first, others = inspect.getdoc(shared).partition(":param")
        lines += ["", *(first + others).splitlines()]


def describe_option(app, what, name, value, options, lines):
    """An option's help is its documentation."""
    owner, _, option = name.rpartition(".")
    cls = pkgutil.resolve_name(owner) if what == "attribute" else object
    if issubclass(cls, Options) and (field := attrs.fields_dict(cls).get(option)):
        default = repr(field.default)
        lines[:] = [field.metadata["help"], f"Default: ``{default}``." * (len(default) < 30)]


def find_home(app, env, node, text):
    """Link a short name, such as ``cardrules.Item``, to the module that documents it."""
    first, _, rest = node.get("reftarget", "").removeprefix("cardrules.").partition(".")
    if first not in cardrules.__all__:
        return None
    python = env.get_domain("py")
    for module in ["cardrules.frontend", *[f"cardrules.core.{m}" for m in cardrules.core.__all__]]:
        target = ".".join(filter(None, [module, first, rest]))
        if target in python.objects:
            return python.resolve_xref(env, node["refdoc"], app.builder, "obj", target, node, text)
    return None


def setup(app):
    app.connect("missing-reference", find_home)
    shorten_signatures()
    app.connect("autodoc-process-signature", hide_arguments)
    app.connect("autodoc-process-docstring", describe_arguments)
    app.connect("autodoc-process-docstring", describe_option)
