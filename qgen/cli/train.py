"""`qgen train MODEL`: builds a model from data given by path."""

import argparse
import logging
from pathlib import Path

from qgen import settings
from qgen.cli.train_creativity import add_training
from qgen.errors import QgenError
from qgen.training.extra import training_module

SHIPPED = {
    "parser": ("treebank", "Stanza's compact tagger and parser, and their word vectors"),
    "scanner": ("recipes", "the small transformer that reads every sentence"),
    "judge": ("recipes", "the larger transformer that reads the shortlist"),
    "novelty": ("recipes", "the network that ranks word pairs, and its lexicon"),
}


def configure(parser: argparse.ArgumentParser) -> None:
    models = parser.add_subparsers(dest="name", metavar="MODEL", required=True)
    for name, (_, summary) in SHIPPED.items():
        model = models.add_parser(name, help=summary)
        add_data(model)
        model.add_argument("--work", type=Path, default=Path("checkpoints"), help="a run resumes from this folder")
        add_weights(model)
        model.set_defaults(action=train_shipped)
    glossary = models.add_parser("glossary", help="the meanings of hard words")
    add_weights(glossary)
    glossary.set_defaults(action=lambda args: training_module("glossary").build_glossary(args.weights))
    tagger = models.add_parser("tagger", help="Zhang et al.'s tagger of metaphorical words")
    add_data(tagger)
    add_corpus(tagger)
    tagger.add_argument("-o", "--output", type=Path, required=True, metavar="FOLDER")
    tagger.add_argument("--base", default="google-bert/bert-base-uncased", help="a model's name or folder")
    tagger.add_argument("--epochs", type=int, default=2)
    tagger.set_defaults(action=train_tagger)
    add_training(models)


def run(args: argparse.Namespace) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("qgen").setLevel(logging.INFO)
    args.action(args)


def train_shipped(args: argparse.Namespace) -> None:
    train = getattr(training_module(SHIPPED[args.name][0]), f"train_{args.name}")
    args.work.mkdir(parents=True, exist_ok=True)
    train(args.data, args.work, args.weights)


def train_tagger(args: argparse.Namespace) -> None:
    training_module("tagger").train_tagger(args.data, args.corpus, args.base, args.epochs, args.output)


def add_data(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", type=data_folder, required=True, metavar="FOLDER", help="see docs/training.md")


def add_corpus(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--corpus", choices=["vua", "mohammad"], default="vua")


def add_weights(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--weights", type=Path, default=settings.WEIGHTS, metavar="FOLDER", help="(default: qgen's own)"
    )


def data_folder(name: str) -> Path:
    if not Path(name).is_dir():
        raise QgenError(f"{name} is not a folder. --data names the one that holds figures/, novels/ and the rest.")
    return Path(name)
