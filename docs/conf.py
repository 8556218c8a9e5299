"""Sphinx settings."""

import inspect
import pkgutil
import re

import attrs

import cardrules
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


def tidy_signature(app, what, name, value, options, signature, returns):
    """Leave out what users don't pass, and defaults that fill a screen."""
    if not signature:
        return None
    if inspect.isclass(value) and issubclass(value, MatchState | MatchView):
        return "", None
    if inspect.isclass(value) and issubclass(value, Options):
        return "(**options)", None
    signature = signature.replace("Ellipsis", "...")
    signature = re.sub(r"= CardValues\(\{.*?\}\)", "= FACE_VALUES", signature)
    return re.sub(r"= Rules\(.*?\)(?=, dealer)", "= Rules()", signature), returns


def describe_option(app, what, name, value, options, lines):
    """An option's help is its documentation."""
    owner, _, option = name.rpartition(".")
    cls = pkgutil.resolve_name(owner) if what == "attribute" else object
    if issubclass(cls, Options) and (field := attrs.fields_dict(cls).get(option)):
        default = repr(field.default)
        lines[:] = [field.metadata["help"], f"Default: ``{default}``." * (len(default) < 30)]


def setup(app):
    app.connect("autodoc-process-signature", tidy_signature)
    app.connect("autodoc-process-docstring", describe_option)
