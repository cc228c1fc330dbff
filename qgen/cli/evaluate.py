"""`qgen evaluate MODEL`: measures a model and prints the figures as JSON."""

import argparse
import json
from pathlib import Path

from qgen.cli.train import add_corpus, add_data
from qgen.cli.train_creativity import add_evaluation
from qgen.training.extra import training_module

MEASURES = {
    "parser": ("evaluate_parser", "attachment scores on the EWT and LinES tests"),
    "figures": ("evaluate_figures", "ranking, kind, topic and quote on the dev passages"),
    "ablation": ("evaluate_figures", "the novelty network with only some of its features"),
    "novelty": ("evaluate_novelty", "the novelty network against people's scores"),
}


def configure(parser: argparse.ArgumentParser) -> None:
    models = parser.add_subparsers(dest="name", metavar="MODEL", required=True)
    for name, (_, summary) in MEASURES.items():
        model = models.add_parser(name, help=summary)
        add_data(model)
        model.set_defaults(action=evaluate_shipped)
    tagger = models.add_parser("tagger", help="a tagger from `qgen train tagger`")
    add_data(tagger)
    add_corpus(tagger)
    tagger.add_argument("--model", type=Path, required=True, metavar="FOLDER")
    tagger.set_defaults(action=evaluate_tagger)
    add_evaluation(models)


def run(args: argparse.Namespace) -> None:
    args.action(args)


def evaluate_shipped(args: argparse.Namespace) -> None:
    show(getattr(training_module(MEASURES[args.name][0]), f"evaluate_{args.name}")(args.data))


def evaluate_tagger(args: argparse.Namespace) -> None:
    show(training_module("tagger").evaluate_tagger(args.data, args.corpus, args.model))


def show(results: object) -> None:
    rounded = json.loads(json.dumps(results, default=float), parse_float=lambda number: round(float(number), 3))
    print(json.dumps(rounded, indent=2))
