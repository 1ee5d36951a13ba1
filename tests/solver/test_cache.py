import subprocess
import sys

import pytest

from solver import cache

find_folder = cache.kernel_folder.__wrapped__


@pytest.fixture
def sources(tmp_path, monkeypatch):
    (tmp_path / "moves.py").write_text("one")
    monkeypatch.setattr(cache, "_KERNEL", tmp_path)
    monkeypatch.setattr(cache, "kernel_folder", find_folder)
    monkeypatch.setenv("PATIENCE_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path


def test_an_edit_to_any_source_starts_a_new_cache(sources):
    assert not cache.is_compiled()
    cache.mark_compiled()
    assert cache.is_compiled()
    first = find_folder()
    assert first.parent == sources / "cache"

    (sources / "moves.py").write_text("two")
    assert find_folder() != first
    assert not cache.is_compiled()


def test_a_cache_that_cannot_be_made_falls_back_to_a_temporary_one(sources):
    (sources / "cache").write_text("a file is in the way")
    folder = find_folder()
    assert folder.is_dir()
    assert not folder.is_relative_to(sources)


def test_what_the_site_imports_loads_no_compiler(pytestconfig):
    modules = "solver.cache, solver.cli, solver.cli.solve, solver.results, solver.starter"
    code = f"import sys, {modules}; print({{'numba', 'numpy'}} & set(sys.modules))"
    output = subprocess.check_output([sys.executable, "-c", code], cwd=pytestconfig.rootpath)
    assert output.strip() == b"set()"
