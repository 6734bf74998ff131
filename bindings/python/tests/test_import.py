import subprocess
import sys

from throng import _core


def import_under(numpy_version):
    """In a new process, whose NumPy claims that version."""
    program = f"import numpy; numpy.__version__ = {numpy_version!r}; import throng"
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)


def test_numpy_2_is_refused_only_by_a_module_that_would_misread_it():
    result = import_under("2.0.0")
    if _core._PYBIND11_VERSION >= (2, 12):
        assert "misreads" not in result.stderr
    else:
        assert result.returncode == 1
        message = result.stderr.splitlines()[-1]
        assert message.startswith("ImportError: throng was built with pybind11 2.1")
        assert 'NumPy 2.0.0. Build it again with pybind11 2.12 or later, or install "numpy<2"' in message
