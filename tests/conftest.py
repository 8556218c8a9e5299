"""Which tests run. CONTRIBUTING.md describes the three stages: quick, slow and deep."""

import os
from pathlib import Path

from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=30,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("deep", settings.get_profile("quick"), max_examples=2000)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--write-passed", help="List the tests that pass in this file.")
    parser.addoption("--leave-out", help="Don't run the tests that this file lists.")


def pytest_collection_modifyitems(config, items):
    later_stages = []
    if not config.option.markexpr:  # With -m, the caller chooses the stages.
        later_stages = ["deep"] if os.environ.get("CARDRULES_TEST_ALL") else ["slow", "deep"]
    listed = set()
    if config.option.leave_out:
        listed = set(Path(config.option.leave_out).read_text(encoding="utf-8").splitlines())

    def is_left_out(item):
        return item.nodeid in listed or any(map(item.get_closest_marker, later_stages))

    config.hook.pytest_deselected(items=[item for item in items if is_left_out(item)])
    items[:] = [item for item in items if not is_left_out(item)]


def pytest_terminal_summary(terminalreporter, config):
    if config.option.write_passed:
        lines = [f"{report.nodeid}\n" for report in terminalreporter.getreports("passed")]
        Path(config.option.write_passed).write_text("".join(lines), encoding="utf-8")
