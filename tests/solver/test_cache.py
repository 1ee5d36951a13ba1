import subprocess
import sys

import pytest

from solver import cache

find_folder = cache.kernel_folder.__wrapped__

COMPILES = "from solver.kernel.compiling import entry\n"


@pytest.fixture
def sources(tmp_path, monkeypatch):
    texts = {
        "kernel/heap.py": COMPILES,
        "kernel/beam.py": COMPILES + "from solver.kernel.heap import push",
        "other/layout.py": "",
        "other/driver.py": "from solver.other.walk import advance",
        "other/walk.py": COMPILES
        + "from solver.kernel import heap\nfrom solver.other import layout",
    }
    for name, text in texts.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(cache, "_SOLVER", tmp_path)
    monkeypatch.setattr(cache, "kernel_folder", find_folder)
    monkeypatch.setenv("PATIENCE_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path


@pytest.mark.parametrize(
    ("edited", "stale"),
    [
        ("kernel/beam.py", {"kernel"}),
        ("kernel/heap.py", {"kernel", "other"}),
        ("other/walk.py", {"other"}),
        ("other/layout.py", {"other"}),
        ("other/driver.py", set()),
    ],
)
def test_an_edit_starts_a_new_cache_for_the_kernels_it_reaches(sources, edited, stale):
    folders = {kernel: find_folder(kernel) for kernel in ("kernel", "other")}
    for kernel, folder in folders.items():
        assert folder.parent == sources / "cache"
        assert not cache.is_compiled(kernel)
        cache.mark_compiled(kernel)

    with (sources / edited).open("a") as source:
        source.write("\n# An edit.")
    assert {kernel for kernel in folders if find_folder(kernel) != folders[kernel]} == stale
    assert {kernel for kernel in folders if not cache.is_compiled(kernel)} == stale


def test_a_cache_that_cannot_be_made_falls_back_to_a_temporary_one(sources):
    (sources / "cache").write_text("a file is in the way")
    folder = find_folder("kernel")
    assert folder.is_dir()
    assert not folder.is_relative_to(sources)


def test_what_the_site_imports_loads_no_compiler(pytestconfig):
    modules = "solver.cache, solver.cli, solver.cli.solve, solver.results, solver.starter"
    code = f"import sys, {modules}; print({{'numba', 'numpy'}} & set(sys.modules))"
    output = subprocess.check_output([sys.executable, "-c", code], cwd=pytestconfig.rootpath)
    assert output.strip() == b"set()"
