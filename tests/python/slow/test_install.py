"""Installing the package outside the checkout, and running it there."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]

USE = """
python -c '
import importlib.resources, valkor
assert valkor.__file__.startswith("'"$PWD"'")
assert (importlib.resources.files(valkor) / "_core.pyi").is_file()
valkor.Document([{"Id": "a", "Hp": 1}]).save("a.vlk")'
env/bin/vlkfmt --check a.vlk
env/bin/vlkcheck a.vlk
env/bin/vlksheet export a.vlk . a.csv
sed -i s/1/2/ a.csv
env/bin/vlksheet import a.vlk . a.csv
test "$(env/bin/vlk get a.vlk '[0].Hp')" = 2
test -z "$(ldd env/bin/vlk env/lib/*/site-packages/valkor/*.so | grep 'utf8proc\\|libvalkor')"
"""


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_one_install_gives_the_package_and_the_tools(source, tmp_path):
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    variables["PATH"] = f"{tmp_path}/env/bin:{variables['PATH']}"

    def run(*command):
        subprocess.run(command, cwd=tmp_path, env=variables, check=True)

    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(ROOT / "dev", "wheel", "out")
        [package] = tmp_path.glob("out/valkor-*-abi3-*.whl")
    run(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", "env")
    run("python", "-m", "pip", "install", "--no-index", "--no-build-isolation", package)
    run("bash", "-e", "-c", USE)
