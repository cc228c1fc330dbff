"""The creativity models of `qgen train` and `qgen evaluate`."""

import argparse
import json
import re
from pathlib import Path
from typing import Any

from qgen import settings
from qgen.cli.score_options import add_columns, columns_of
from qgen.errors import QgenError, UsageError
from qgen.training.extra import training_module

BASES = {"roberta": "FacebookAI/roberta-base", "gpt2": "openai-community/gpt2"}
FRAME = "A {adjective} metaphor for {prompt} is {response}"
PROSE_BASE = "google-bert/bert-base-uncased"


def add_training(models: Any) -> None:
    shipped = models.add_parser("creativity", help="the shipped scorer of metaphors")
    shipped.add_argument("--data", type=Path, required=True, metavar="FOLDER", help="see docs/training.md")
    shipped.add_argument("--work", type=Path, default=Path("checkpoints"), help="a run resumes from this folder")
    shipped.add_argument(
        "--weights", type=Path, default=settings.WEIGHTS, metavar="FOLDER", help="(default: qgen's own)"
    )
    shipped.set_defaults(action=train_shipped)

    own = add_table(models, "ratings", "a scorer of answers, from your own ratings (DiStefano et al.)")
    own.add_argument("-o", "--output", type=Path, required=True, metavar="FOLDER")
    own.add_argument("--base", default="roberta", help="roberta, gpt2, or a model's name or folder (default: roberta)")
    own.add_argument("--frame", default=FRAME, help="the sentence that the model reads (default: %(default)s)")
    own.add_argument("--held-out", action="append", default=[], metavar="PROMPT", help="only test on this prompt")
    own.add_argument("--dataset-column", metavar="NAME", help="turn ratings into z-scores within each of its values")
    own.add_argument("--trials", type=positive, default=6, metavar="N", help="(default: 6)")
    for option, kind, default in (("--epochs", positive, [2, 5]), ("--learning-rate", rate, [1e-5, 1e-4])):
        summary = f"one value, or the least and the most (default: {default[0]} {default[1]})"
        own.add_argument(option, type=kind, nargs="+", default=default, metavar="N", help=summary)
    own.add_argument("--batch-size", type=positive, nargs="+", default=[4, 8, 16, 32], metavar="N", help="those to try")
    own.add_argument("--layers", type=positive, metavar="N", help="keep only the model's first layers")
    own.add_argument("--frozen-layers", type=positive, default=0, metavar="N", help="leave the first layers untrained")
    own.add_argument("--peers", action="store_true", help="on a new prompt, reward answers unlike the others in a file")
    own.add_argument("--seed", type=int, default=0)
    own.set_defaults(action=train_ratings)

    prose = add_prose(models, "a classifier of essays, from your own labels (Zhang et al.)")
    prose.add_argument("-o", "--output", type=Path, required=True, metavar="FOLDER")
    prose.set_defaults(action=train_prose)


def add_evaluation(models: Any) -> None:
    answers = add_table(models, "creativity", "a scorer of answers, against people's ratings")
    answers.add_argument("--model", type=Path, metavar="FOLDER", help="(default: the shipped one)")
    answers.add_argument("--dsi", action="store_true", help="add DSI as a baseline; this downloads BERT-large")
    answers.set_defaults(
        action=lambda args: show(commands().evaluate_ratings(args.file, columns_of(args), args.model, args.dsi))
    )
    dsi = add_table(models, "dsi", "DSI, against a table's dsi column; this downloads BERT-large")
    dsi.set_defaults(action=lambda args: show(commands().evaluate_dsi(args.file, columns_of(args))))
    add_prose(models, "the classifier of essays, tenfold, on labelled texts").set_defaults(action=evaluate_prose)


def add_table(models: Any, name: str, summary: str, source: str = "a CSV or XLSX file") -> argparse.ArgumentParser:
    parser = models.add_parser(name, help=summary)
    parser.add_argument("file", metavar="FILE", help=source)
    add_columns(parser)
    parser.add_argument("--rating-column", metavar="NAME", help="(default: rating, label, creativity, score or grade)")
    return parser


def add_prose(models: Any, summary: str) -> argparse.ArgumentParser:
    parser = add_table(
        models, "prose", summary, "a table of texts and labels, or a folder with a folder for each label"
    )
    parser.add_argument("--base", default=PROSE_BASE, help="the encoder of sentences (default: %(default)s)")
    return parser


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def rate(text: str) -> float:
    if not 0 < float(text) < 1:
        raise ValueError(text)
    return float(text)


def commands() -> Any:
    return training_module("creativity.commands")


def show(results: object) -> None:
    print(json.dumps(results, indent=2))


def train_shipped(args: argparse.Namespace) -> None:
    args.work.mkdir(parents=True, exist_ok=True)
    training_module("creativity.shipped").train_creativity(args.data, args.work, args.weights)


def train_ratings(args: argparse.Namespace) -> None:
    if "{response}" not in args.frame or re.search("[{}]", re.sub("{(response|prompt|adjective)}", "", args.frame)):
        raise UsageError("--frame must hold {response}, and may hold {prompt} and {adjective}.")
    claim(args.output)
    search = training_module("creativity.tuning").Search(
        base=BASES.get(args.base, args.base),
        frame=args.frame,
        trials=args.trials,
        epochs=(min(args.epochs), max(args.epochs)),
        learning_rates=(min(args.learning_rate), max(args.learning_rate)),
        batch_sizes=args.batch_size,
        layers=args.layers,
        frozen_layers=args.frozen_layers,
        peers=args.peers,
        seed=args.seed,
    )
    show(
        commands().train_on_ratings(
            args.file, columns_of(args), args.held_out, args.dataset_column, search, args.output
        )
    )


def train_prose(args: argparse.Namespace) -> None:
    claim(args.output)
    prose = training_module("creativity.prose")
    from qgen.creativity.classifier import save_classifier

    save_classifier(prose.train_classifier(prose.read_corpus(args.file, columns_of(args), args.base)), args.output)
    print(f"Saved to {args.output}. `qgen evaluate prose` tells how far to trust it.")


def evaluate_prose(args: argparse.Namespace) -> None:
    prose = training_module("creativity.prose")
    show(prose.cross_validate(prose.read_corpus(args.file, columns_of(args), args.base)))


def claim(folder: Path) -> None:
    """Make the folder for a model before hours go into training it, and never write over another."""
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()):
        raise QgenError(f"{folder} is not empty. Name a new folder for the model.")
