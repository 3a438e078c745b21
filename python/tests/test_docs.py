import doctest
import re
import subprocess
import sys

import pytest

import cutcard


@pytest.mark.parametrize("name", ["python", "policies", "gymnasium"])
def test_the_manuals_examples_run_in_order(root, name):
    page = (root / f"docs/{name}.md").read_text(encoding="utf-8")
    examples = re.findall(r"^```python\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    assert examples
    # Run as a notebook's cells are: with no script for a cluster's processes to import again.
    done = subprocess.run([sys.executable, "-I", "-c", "\n".join(examples)], capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()


def test_the_packages_own_example_holds():
    assert doctest.testmod(cutcard) == (0, 3)
