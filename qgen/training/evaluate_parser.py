"""Measures the tagger and parser together, on gold tokens."""

from pathlib import Path

from stanza.utils.conll import CoNLL

from qgen.figures.parsing import parse_tokens


def evaluate_parser(data: Path) -> dict[str, dict[str, float]]:
    return {name: accuracy(data / f"treebanks/en_{name}-ud-test.conllu") for name in ("ewt", "lines")}


def accuracy(treebank: Path) -> dict[str, float]:
    """As in the CoNLL 2018 task, punctuation counts and a relation's subtype does not."""
    gold = CoNLL.conll2doc(str(treebank)).sentences
    parsed = parse_tokens([[word.text for word in sentence.words] for sentence in gold])
    pairs = [pair for g, p in zip(gold, parsed, strict=True) for pair in zip(g.words, p.words, strict=True)]
    right = {
        "UPOS": sum(g.upos == p.upos for g, p in pairs),
        "UAS": sum(g.head == p.head for g, p in pairs),
        "LAS": sum(g.head == p.head and g.deprel.split(":")[0] == p.deprel.split(":")[0] for g, p in pairs),
    }
    return {name: 100 * count / len(pairs) for name, count in right.items()}
