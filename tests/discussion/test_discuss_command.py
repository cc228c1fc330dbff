import json
import re


def discuss(qgen, sample, reader, *options, replies=()):
    return qgen("discuss", sample, "--reader", reader, *options, stdin="".join(f"{said}\n" for said in replies))


def passages(talk):
    blocks = [block for block in talk.stdout.split("\n\n") if block.startswith("  │")]
    return {" ".join(re.sub("[│*]", "", block).split()) for block in blocks}


def test_a_reader_is_remembered_between_runs_until_forgotten(qgen, sample):
    first = discuss(
        qgen, sample, "ada", "--through", "2", replies=["it makes me think of a lighthouse", "skip", "stop"]
    )
    assert (first.returncode, first.stderr) == (0, "")
    assert "a lighthouse" in first.stdout

    second = discuss(qgen, sample, "ada")  # the end of input stops it
    assert second.returncode == 0
    assert "Last time" in second.stdout
    assert passages(second)
    assert passages(second).isdisjoint(passages(first))

    chapters = json.loads(qgen("chapters", sample, "--text", "--format", "json").stdout)["chapters"]
    read = " ".join(" ".join(chapter["text"] for chapter in chapters[:2]).split())
    assert all(passage in read for passage in passages(first) | passages(second))

    assert qgen("discuss", "--forget", "ada").returncode == 0
    assert discuss(qgen, sample, "ada").returncode == 2


def test_a_bad_call_gets_one_line(qgen, sample):
    for call, status, cause in [
        ([sample, "--reader", "new"], 2, "--through"),
        ([sample, "--through", "99"], 1, "99"),
        ([sample, "--through", "1", "-n", "0"], 2, "questions"),
        ([sample, "--reader", " "], 2, "name"),
        (["-"], 2, "standard input"),
        ([], 2, "book"),
    ]:
        result = qgen("discuss", *call)
        assert (result.returncode, result.stdout, result.stderr.count("\n")) == (status, "", 1)
        assert cause in result.stderr
