"""Running R with glmnet. On Debian, that is the package r-cran-glmnet."""

import shutil
import subprocess

import pytest

_NO_GLMNET = 9


def run_r(code, folder=None):
    """The lines that the code prints. The test skips if R or glmnet is missing."""
    if not shutil.which("Rscript"):
        pytest.skip("R is not installed")
    guard = f"if (!nzchar(system.file(package = 'glmnet'))) quit(status = {_NO_GLMNET})\n"
    run = subprocess.run(
        ["Rscript", "-"], input=guard + code, cwd=folder, capture_output=True, encoding="utf-8"
    )
    if run.returncode == _NO_GLMNET:
        pytest.skip("glmnet is not installed")
    assert run.returncode == 0, run.stderr
    return run.stdout.splitlines()
