import os
import time

from qgen import cache
from qgen.cache import Cache


def age(folder, seconds):
    for path in folder.iterdir():
        os.utime(path, (path.stat().st_mtime - seconds,) * 2)


def test_the_entries_longest_unused_make_room(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "ROOM", 35_000)
    kept = Cache(tmp_path)
    for key in "abc":
        kept.put(key, key * 10_000)
        age(tmp_path, 100)
    assert kept.get("a", str)
    kept.put("d", "d" * 10_000)
    assert [key for key in "abcd" if kept.get(key, str)] == ["a", "c", "d"]


def test_an_upgrade_leaves_nothing_behind_for_good_but_other_files_stay(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "ROOM", 15_000)
    old, new = Cache(tmp_path, "old"), Cache(tmp_path, "new")
    old.put("a", "a" * 10_000)
    (tmp_path / f".{old.name('b')}.0123456789ab").write_bytes(bytes(10_000))
    (tmp_path / "my notes.txt").write_bytes(bytes(50_000))
    age(tmp_path, time.time() / 2)
    new.put("a", "a" * 10_000)
    assert {path.name for path in tmp_path.iterdir()} == {new.name("a"), "my notes.txt", "pruned"}
