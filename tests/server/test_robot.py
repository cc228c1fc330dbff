import subprocess
import sys
from pathlib import Path

ROBOT = Path(__file__).parents[2] / "examples/robot.py"


def robot(*arguments, hears=()):
    # -S leaves out every installed package.
    call = [sys.executable, "-S", "-X", "utf8", ROBOT, *arguments]
    return subprocess.run(call, input="".join(f"{said}\n" for said in hears), capture_output=True, encoding="utf-8")


def test_the_example_robot_holds_two_visits(server, book):
    hears = ["", "i don't know", "it makes me think of a lighthouse", "my husband died last spring", "yes"]
    first = robot(server.url, book, "margaret", "2", hears=hears)
    assert first.returncode == 0
    turns = first.stdout.splitlines()
    assert len(turns) == len(hears) + 1
    assert "a lighthouse" in turns[3]
    assert "margaret seems upset" in first.stderr

    second = robot(server.url, book, "margaret", "2")
    assert (second.returncode, second.stderr) == (0, "")
    assert "Last time" in second.stdout.splitlines()[0]


def test_the_example_robot_reports_a_refusal_in_one_line(server):
    result = robot(server.url, "0" * 16, "margaret", "2")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert result.stderr.startswith("error:")
