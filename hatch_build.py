"""Compile the gettext catalogues whenever a wheel is built, an editable one too."""

import runpy
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogues(BuildHookInterface):
    def initialize(self, version, build_data):
        package = Path(self.root, "src", "cardrules")
        compile_po = runpy.run_path(str(package / "frontend/words/compiling.py"))["compile_po"]
        for source in package.glob("locale/*/LC_MESSAGES/*.po"):
            source.with_suffix(".mo").write_bytes(compile_po(source.read_bytes()))
