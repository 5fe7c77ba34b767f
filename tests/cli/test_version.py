"""The version comes from the installed metadata, and only when it is asked for."""

from importlib import metadata

import pytest
from imports import modules_loaded_by

import streamparse as sp


@pytest.fixture(autouse=True)
def forget_the_version():
    vars(sp).pop("__version__", None)
    yield
    vars(sp).pop("__version__", None)


def test_the_version_is_that_of_the_distribution(run, folder, monkeypatch):
    record = folder / "streamparse_llm-7.8.9.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Name: streamparse-llm\nVersion: 7.8.9\n")
    monkeypatch.syspath_prepend(folder)
    assert sp.__version__ == "7.8.9"
    assert run("--version") == (0, "streamparse 7.8.9\n", "")


def test_a_copy_that_is_not_installed_says_so(run, monkeypatch):
    def not_installed(name):
        raise metadata.PackageNotFoundError(name)

    monkeypatch.setattr(metadata, "version", not_installed)
    assert not hasattr(sp, "__version__")
    status, out, err = run("--version")
    assert (status, out) == (2, "")
    assert "streamparse-llm is not installed" in err


def test_importing_does_not_look_the_version_up():
    assert "importlib.metadata" not in modules_loaded_by("import streamparse.cli")
