"""Fine-tunes a transformer on rated answers, with the search of DiStefano et al."""

import copy
import logging
import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
import optuna
import torch

from qgen.creativity import neighbours
from qgen.creativity.network import Network, save_network
from qgen.creativity.phrasing import framed, own_words
from qgen.creativity.profile import RATING, sizes, write_profile
from qgen.creativity.scorer import Tuned
from qgen.errors import QgenError
from qgen.training.creativity.calibration import fit_interval, profile_for
from qgen.training.creativity.ratings import Rated
from qgen.training.fitting import fit, mixed_precision, pad

ADJECTIVES = ("creative", "novel", "useful", "surprising", "unique")
FEWEST = {"train": 30, "val": 5}
HEAD_RATE = 1e-3
TRUST = 5  # in the unfitted blend, as a number of validation answers
log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True, kw_only=True)
class Search:
    """What to train, and the ranges to search."""

    base: str
    frame: str  # with {response}, and perhaps {prompt} and {adjective}
    trials: int
    epochs: tuple[int, int]  # least and most
    learning_rates: tuple[float, float]  # least and most
    batch_sizes: Sequence[int]
    layers: int | None = None
    frozen_layers: int = 0
    peers: bool = False  # whether the answers to a new prompt are compared with each other
    seed: int = 0


@dataclass(frozen=True, slots=True)
class Trial:
    """One point of the search."""

    frame: str
    learning_rate: float
    batch_size: int
    epochs: int


def tune(parts: dict[str, Rated], search: Search) -> tuple[Tuned, list[dict]]:
    """The scorer of the trial with the least squared error on the validation answers, and a record of every trial."""
    train, val = parts["train"], parts["val"]
    if any(len(parts[part].answers) < fewest for part, fewest in FEWEST.items()) or not train.ratings.std():
        raise QgenError("training needs at least 50 answers, not all rated alike. Several hundred do far better.")
    trend = np.linalg.lstsq(sizes(list(map(own_words, train.answers))), train.ratings)[0]
    start = Network(search.base, search.layers)
    freeze(start, search.frozen_layers)
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    sampler = optuna.samplers.TPESampler(seed=search.seed, n_startup_trials=min(10, max(2, search.trials // 3)))
    study, records, best = optuna.create_study(sampler=sampler), [], None
    # A short search should not rest on luck, so it opens in the middle of the ranges.
    study.enqueue_trial(
        {"learning_rate": float(np.clip(np.prod(search.learning_rates) ** 0.5, *search.learning_rates))}
    )
    for number in range(1, search.trials + 1):
        asked = study.ask()
        trial, network = suggest(asked, search), copy.deepcopy(start)
        fine_tune(network, trial, train, beyond(trend, train), search.seed)
        outputs, _ = read(network, trial.frame, val)
        error = float(np.nan_to_num(np.mean((outputs - beyond(trend, val)) ** 2), nan=np.inf, posinf=np.inf))
        study.tell(asked, error)
        records.append(asdict(trial) | {"validation_mse": round(error, 4)})
        log.info("trial %d of %d: %s", number, search.trials, records[-1])
        if error <= study.best_value and np.isfinite(error):
            best = network, trial.frame
    if best is None:
        raise QgenError("every trial diverged. Try a lower --learning-rate.")
    return assemble(*best, trend, train, val, search.peers), records


def suggest(asked: optuna.Trial, search: Search) -> Trial:
    frame = search.frame
    if "{adjective}" in frame:
        frame = frame.replace("{adjective}", asked.suggest_categorical("adjective", ADJECTIVES))
    return Trial(
        frame,
        asked.suggest_float("learning_rate", *search.learning_rates, log=True),
        asked.suggest_categorical("batch_size", search.batch_sizes),
        asked.suggest_int("epochs", *search.epochs),
    )


def freeze(network: Network, layers: int) -> None:
    """Fix the word embeddings, which a few thousand answers cannot improve, and the first `layers` layers."""
    encoder = network.encoder
    encoder.get_input_embeddings().requires_grad_(False)
    if layers:
        stack = next(module for module in encoder.modules() if isinstance(module, torch.nn.ModuleList))
        encoder.requires_grad_(False)
        stack[layers:].requires_grad_(True)


def texts(frame: str, rated: Rated) -> list[str]:
    return [framed(frame, answer.prompt, own_words(answer)) for answer in rated.answers]


def beyond(trend: np.ndarray, rated: Rated) -> np.ndarray:
    """What length leaves unexplained. A network that must learn length too forgets it on a new prompt."""
    return rated.ratings - sizes(list(map(own_words, rated.answers))) @ trend


def fine_tune(network: Network, trial: Trial, train: Rated, targets: np.ndarray, seed: int) -> None:
    torch.manual_seed(seed)
    chance, rows, spread = random.Random(seed), network.encode(texts(trial.frame, train)), float(targets.std()) or 1.0
    goals, steps = torch.tensor(targets / spread, dtype=torch.float32), []
    for _ in range(trial.epochs):
        order = sorted(range(len(rows)), key=lambda at: len(rows[at]) * chance.uniform(0.9, 1.1))
        epoch = [order[first : first + trial.batch_size] for first in range(0, len(order), trial.batch_size)]
        steps += chance.sample(epoch, len(epoch))

    def loss(batch: list[int]) -> torch.Tensor:
        ids, mask = pad([rows[at] for at in batch], network.tokenizer.pad_token_id or 0)
        return torch.nn.functional.mse_loss(mean_of(network(ids, mask), mask)[:, RATING], goals[batch])

    fit(network, rates(network, trial.learning_rate), steps, loss)
    with torch.no_grad():
        for parameter in network.head.parameters():
            parameter *= spread


def rates(network: Network, learning_rate: float) -> list[dict]:
    free = [parameter for parameter in network.encoder.parameters() if parameter.requires_grad]
    # Some models' states are far larger than others', and would swing a head that learns at a fixed rate.
    with torch.no_grad():
        size = float(np.sqrt(np.mean(network.read(["A metaphor is a bridge."])[1][:, network.head.in_features :] ** 2)))
    head = {"params": list(network.head.parameters()), "lr": HEAD_RATE / max(1, size)}
    return [{"params": free, "lr": learning_rate}, head]


def mean_of(outputs: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    return (outputs * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)


def read(network: Network, frame: str, rated: Rated) -> tuple[np.ndarray, np.ndarray]:
    with mixed_precision():
        outputs, vectors = network.read(texts(frame, rated))
    return outputs[:, RATING], vectors


def assemble(network: Network, frame: str, trend: np.ndarray, train: Rated, val: Rated, peers: bool) -> Tuned:
    """Add the neighbours, then weigh the opinions and size the interval on the validation answers."""
    prompts = [answer.prompt for answer in train.answers]
    vectors, targets = read(network, frame, train)[1], beyond(trend, train)
    nearest = neighbours.fit_neighbours(prompts, vectors, targets)
    scorer = Tuned(profile_for(frame, train), network, nearest)
    opinions, left = scorer.opinions(val.answers)[:, -3:-1], beyond(trend, val)
    even, trust = np.array([0.5, 0.5]), TRUST * left.var() * np.eye(2) + 1e-9 * np.eye(2)
    blend = even + np.linalg.solve(opinions.T @ opinions + trust, opinions.T @ (left - opinions @ even))
    interval = fit_interval(val.ratings - left + opinions @ blend, val.ratings)
    profile = replace(scorer.profile, trend=tuple(trend.tolist()), blend=tuple(blend.tolist()), interval=interval)
    if peers:
        rarity = nearest.rarity(prompts, vectors, sizes(list(map(own_words, train.answers))))
        profile = replace(profile, rarity=float(rarity @ targets / (rarity @ rarity + TRUST)))
    return replace(scorer, profile=profile)


def save_scorer(scorer: Tuned, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    save_network(scorer.network, folder)
    np.savez(folder / neighbours.FILE, **asdict(scorer.neighbours))
    write_profile(scorer.profile, folder)
