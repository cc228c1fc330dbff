import json
import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from qgen import settings
from qgen.books.book import Span
from qgen.errors import QgenError
from qgen.figures.pairs import content_pairs
from qgen.figures.parsing import parse_all
from qgen.figures.stanza_models import best_tree


def parse(text):
    return parse_all(text, [Span(0, len(text))])[0]


def pairs(text):
    tree = parse(text)
    return {(p.relation, tree.words[p.governor].text, tree.words[p.dependent].text) for p in content_pairs(tree)}


def test_words_are_split_as_the_treebank_splits_them_and_point_into_the_text():
    text = "“Mr. Hale’s well-worn coat won’t do--it cannot,” said I."
    words = parse(text).words
    assert " ".join(word.text for word in words) == "“ Mr. Hale ’s well-worn coat wo n’t do -- it can not , ” said I ."
    assert all(word.span.of(text) == word.text for word in words)


def test_a_simile_under_a_verb_is_a_pair():
    found = pairs("The Queen was frowning like a thunderstorm.")
    assert found == {("nsubj", "frowning", "Queen"), ("obl", "frowning", "thunderstorm")}


def test_a_pronoun_may_be_half_of_a_pair():
    assert ("nsubj", "machine", "He") in pairs("He was a machine.")


def test_joined_words_share_a_relation():
    assert {("obl", "vanished", "mist"), ("obl", "vanished", "smoke")} <= pairs("It vanished like mist and smoke.")


def test_a_setting_runs_models_laid_out_as_the_official_ones(tmp_path, monkeypatch):
    text = "The kettle sulked on the stove."
    expected = parse(text)
    names = {"pos": "combined_nocharlm", "depparse": "combined_nocharlm", "pretrain": "conll17"}
    for kind, name in names.items():
        (tmp_path / "en" / kind).mkdir(parents=True)
        shutil.copy(settings.WEIGHTS / f"stanza/en/{kind}/compact.pt", tmp_path / f"en/{kind}/{name}.pt")
    model = {"combined_nocharlm": {"dependencies": [{"model": "pretrain", "package": "conll17"}]}}
    default = {"tokenize": "combined", "mwt": "combined", "lemma": "identity"} | {
        k: names[k] for k in ("pos", "depparse")
    }
    english = {"pos": model, "depparse": model, "pretrain": {"conll17": {}}, "packages": {"default": default}}
    english |= {"tokenize": {"combined": {}}, "mwt": {"combined": {}}, "lang_name": "English"}
    (tmp_path / "resources.json").write_text(json.dumps({"en": english, "english": {"alias": "en"}}))
    monkeypatch.setenv("QGEN_STANZA_DIR", str(tmp_path))
    assert parse(text) == expected


def test_a_folder_without_models_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("QGEN_STANZA_DIR", str(tmp_path))
    with pytest.raises(QgenError, match="QGEN_STANZA_DIR"):
        parse("The kettle sulked.")


@pytest.mark.parametrize(("treebank", "least"), [("ewt", 82), ("lines", 78)])
def test_the_shipped_models_parse_well(data, treebank, least):
    from qgen.training.evaluate_parser import accuracy

    assert accuracy(data / f"treebanks/en_{treebank}-ud-test.conllu")["LAS"] >= least


@given(arrays(np.float32, (7, 7), elements=st.integers(-9999, -1).map(lambda n: n / 128), unique=True))
def test_the_quick_search_finds_as_good_a_tree_as_stanzas(scores):
    from stanza.models.common.chuliu_edmonds import chuliu_edmonds_one_root

    ours, theirs = best_tree(scores), chuliu_edmonds_one_root(scores)
    assert list(ours[1:]).count(0) == 1
    assert scores[range(1, 7), ours[1:]].sum() == pytest.approx(scores[range(1, 7), theirs[1:]].sum())
