import html
import json
import random
import re

import pytest
import torch

from qgen.creativity.classifier import MOST_SENTENCES, DocumentNetwork
from qgen.creativity.essays import read_essay
from qgen.creativity.report import render_report

FIGURES = (
    "The fog crept through the town like a thief with wet feet.",
    "Her voice was a rusty gate swinging in the wind.",
    "The old bus coughed and grumbled like a giant with a cold.",
    "His thoughts scattered like frightened sparrows.",
)
FACTS = (
    "We left the house at eight.",
    "My brother carried the two bags.",
    "The tickets cost four pounds each.",
    "We ate lunch at the station.",
)
ESSAY = f"My Journey\n\n{FACTS[0]} {FIGURES[0]} {FACTS[1]}\n\n{FIGURES[1]} I wrote <b>this</b> on the train.\n"


@pytest.fixture(scope="module")
def essay():
    return read_essay(ESSAY.encode(), "<ada>.txt")


def test_the_five_features_count_the_figures_of_the_body(essay):
    assert (essay.title, essay.words, len(essay.sentences)) == ("My Journey", 40, 5)
    assert [mark.kind for mark in essay.marks] == ["simile", "metaphor"]
    features = essay.features
    assert (features.title_metaphor, features.metaphor_words) == (0, 2)
    assert features.metaphor_rate == pytest.approx(2 / 40, abs=1e-5)
    assert (features.metaphors_per_sentence, features.metaphors_per_paragraph) == (0.4, 1)


def test_a_figure_in_the_title_counts_only_there():
    features = read_essay(f"{FIGURES[1].rstrip('.')}\n\n{' '.join(FACTS)}".encode(), "a.txt").features
    assert (features.title_metaphor, features.metaphor_words) == (1, 0)


def test_the_page_marks_each_figure_and_changes_no_word(essay):
    page = render_report([essay], "html").decode()
    assert page.count("<mark ") == 2
    assert "<b>this</b>" not in page
    assert "<ada>" not in page
    shown = html.unescape(re.sub(r"<small>.*?</small>|<.*?>", "", page))
    assert all(paragraph in shown for paragraph in ESSAY.strip().split("\n\n"))


def test_the_text_report_marks_each_figure(essay):
    report = " ".join(render_report([essay], "text").decode().split())
    assert re.search(r"\[[^]]*\*thief\*[^]]*]\(\w+ simile\)", report)


def test_a_folder_gives_a_row_for_each_essay_and_names_what_it_left_out(run, tmp_path, rows_of):
    (tmp_path / "ada.txt").write_text(ESSAY)
    (tmp_path / "ben.md").write_text("# Facts\n\n" + " ".join(FACTS))
    (tmp_path / "cat.txt").write_text("")
    status, out, error = run("score", tmp_path, "--format", "csv")
    assert [(row["file"], row["metaphor_words"]) for row in rows_of(out)] == [("ada.txt", "2"), ("ben.md", "0")]
    assert status == 0
    assert "cat.txt is empty" in error


def test_a_report_never_replaces_an_essay(run, tmp_path):
    (tmp_path / "ada.txt").write_text(ESSAY)
    assert run("score", tmp_path, "-o", tmp_path / "ada.txt")[0] == 1
    assert (tmp_path / "ada.txt").read_text() == ESSAY


def test_a_table_of_texts_gets_features_and_no_grade(run, tmp_path):
    (tmp_path / "texts.csv").write_text(f"id,text\n1,{FIGURES[0]}\n2,\n")
    rows = json.loads(run("score", tmp_path / "texts.csv", "--format", "json")[1])
    assert [(row["id"], row["metaphor_words"]) for row in rows] == [("1", 1), ("2", 0)]
    assert "creativity" not in rows[0]


def test_the_cnn_reads_a_text_as_if_it_were_padded_to_fifty_sentences():
    torch.manual_seed(0)
    network, text = DocumentNetwork(8).eval(), torch.randn(3, 8)
    padded = torch.cat([text, torch.zeros(MOST_SENTENCES - 3, 8)])
    assert network.vectors([text]) == pytest.approx(network.vectors([padded]), abs=1e-6)


def test_a_classifier_learns_from_labelled_texts_and_is_applied(run, tmp_path, small_base, rows_of):
    chance = random.Random(0)
    kinds = (("vivid", FIGURES), ("plain", FACTS)) * 10
    lines = [f"{' '.join(chance.sample(pool, 2))},{label}" for label, pool in kinds]
    (tmp_path / "texts.csv").write_text("\n".join(["text,label", *lines]))
    assert run("train", "prose", tmp_path / "texts.csv", "--base", small_base, "-o", tmp_path / "model")[0] == 0
    (tmp_path / "new").mkdir()
    (tmp_path / "new/a.txt").write_text("The moon hung over the town like a cracked plate. " + FIGURES[0])
    (tmp_path / "new/b.txt").write_text("We got home at six. " + FACTS[0])
    out = run("score", tmp_path / "new", "--model", tmp_path / "model", "--format", "csv")[1]
    assert [row["prose_label"] for row in rows_of(out)] == ["vivid", "plain"]
    results = json.loads(run("evaluate", "prose", tmp_path / "texts.csv", "--base", small_base)[1])
    assert list(results) == ["texts", "majority", "length", "metaphor", "document", "merged"]
    assert results["merged"]["accuracy"] > 0.9


def test_a_label_with_too_few_texts_is_refused(run, tmp_path):
    (tmp_path / "texts.csv").write_text("text,label\nOne.,good\nTwo.,bad\n")
    assert "10 texts for each" in run("evaluate", "prose", tmp_path / "texts.csv")[2]
