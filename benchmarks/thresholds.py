"""Measures how often a wording would name the right topic or kind, at each confidence, on model-labelled passages.

python benchmarks/thresholds.py DATA
"""

import sys
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from qgen import api
from qgen.books.book import Book, Chapter, Span
from qgen.figures.figure import Figure
from qgen.figures.finder import Finder
from qgen.figures.heads import KIND_NAMES
from qgen.figures.pairs import partner
from qgen.figures.shortlist import Candidate
from qgen.questions.shapes import shape_of
from qgen.training.evaluate_figures import match, word_at
from qgen.training.labels import Labelled, read_labels

CONFIDENCES = (0.0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95)


def live_figures(sentences: list[Labelled]) -> Iterator[tuple[Figure, Labelled]]:
    """What the finder makes of each sentence that is labelled live, taking each passage for a chapter."""
    text, chapters, wanted = "", [], {}
    for number, (_, passage) in enumerate(groupby(sentences, lambda sentence: sentence.passage), 1):
        start = len(text)
        for sentence in passage:
            if sentence.grade > 1:
                wanted[Candidate(number, Span(len(text), len(text) + len(sentence.text)), 0.0)] = sentence
            text += f"{sentence.text} "
        chapters.append(Chapter(number, "", str(number), Span(start, len(text)), 0))
    labelled = {candidate.sentence: sentence for candidate, sentence in wanted.items()}
    for figure in Finder(Book(None, None, text, tuple(chapters)), api.model_cache(True)).figures(list(wanted)):
        yield figure, labelled[figure.sentence]


def main(data: Path) -> None:
    rows: dict[str, list[tuple[float, bool]]] = {}
    for figure, sentence in live_figures(read_labels(data / "figures/dev.jsonl")):
        if (label := match(figure, sentence, figure.sentence.start)) is None:
            continue
        rows.setdefault("kind", []).append((figure.kind_confidence, figure.kind == KIND_NAMES[label.kind]))
        topic = label.topic and word_at(figure, figure.sentence.start + label.topic.start)
        rows.setdefault("topic: the pair's other word", []).append((1, partner(figure.pair, figure.vehicle) == topic))
        word = None if figure.topic is None else figure.parse.words[figure.topic]
        if word and word.upos in ("NOUN", "PROPN", "PRON"):
            name = "topic: the parse agrees" if word in shape_of(figure).about else "topic: the parse does not"
            rows.setdefault(name, []).append((figure.topic_confidence, figure.topic == topic))
    print(f"{'least confidence':30}", *(f"{least:>11}" for least in CONFIDENCES))
    for name, results in sorted(rows.items()):
        kept = [[right for confidence, right in results if confidence >= least] for least in CONFIDENCES]
        print(f"{name:30}", *(f"{sum(each) / max(len(each), 1):.2f} of {len(each):3}" for each in kept))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
