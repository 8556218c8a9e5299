"""Sphinx settings."""

import cardrules

project = "cardrules"
release = cardrules.__version__
html_title = f"cardrules {release}"
html_theme = "furo"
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
autodoc_preserve_defaults = True
python_maximum_signature_line_length = 88
add_module_names = False
toc_object_entries_show_parents = "hide"
