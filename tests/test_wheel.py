import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
OFFLINE = """
import sys
def refuse(event, _):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise SystemExit("reached for the network")
sys.addaudithook(refuse)
import qgen.cli, qgen.templates
assert "installed" in qgen.cli.__file__ and "installed" in qgen.templates.__file__
sys.exit(qgen.cli.main())
"""


def test_the_wheel_asks_questions_outside_the_checkout_with_no_network(sample, tmp_path):
    source, installed = tmp_path / "source", tmp_path / "installed"
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__", "checkpoints")
    )
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--no-build-isolation", "-w", tmp_path, source], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    subprocess.run([*pip, "install", "--no-deps", "--target", installed, wheel], check=True)
    assert wheel.stat().st_size <= 180e6
    assert max(path.stat().st_size for path in installed.rglob("*")) <= 90e6
    assert not (installed / "qgen/corpora/labels").exists()
    call = [sys.executable, "-c", OFFLINE, sample, "--format", "json", "--no-cache"]
    result = subprocess.run(
        call, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(installed)}, stdout=subprocess.PIPE, check=True
    )
    assert len(json.loads(result.stdout)["questions"]) == 10
