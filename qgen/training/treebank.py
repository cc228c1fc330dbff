"""Trains the compact Stanza tagger and parser on UD English EWT, with Stanza's own trainers."""

import json
import shutil
from pathlib import Path

from stanza.models import parser, tagger
from stanza.utils.conll import CoNLL

from qgen.training.vectors import build_vectors

TAGGER = (
    "--hidden_dim 128 --num_layers 2 --char_hidden_dim 48 --char_emb_dim 24 --deep_biaff_hidden_dim 96"
    " --composite_deep_biaff_hidden_dim 16 --word_emb_dim 32 --transformed_dim 80 --tag_emb_dim 16 --dropout 0.25"
    " --word_dropout 0.1 --batch_size 64 --max_steps 1500 --eval_interval 250 --fix_eval_interval --no_second_optim"
)
PARSER = (
    "--no_char --no_ufeats --hidden_dim 200 --num_layers 2 --deep_biaff_hidden_dim 128 --word_emb_dim 32"
    " --transformed_dim 96 --tag_emb_dim 32 --dropout 0.25 --word_dropout 0.15 --batch_size 1200 --optim adam"
    " --lr 0.003 --beta2 0.95 --weight_decay 0 --no_second_optim --max_steps 1800 --eval_interval 300"
    " --plateau_steps 300 --plateau_decay 0.4 --no_linearization --no_distance"
)
NEEDS_VECTORS = {"compact": {"dependencies": [{"model": "pretrain", "package": "compact"}]}}
# The index by which Stanza finds models in a folder, in the form of its official one.
RESOURCES = {
    "en": {
        "lang_name": "English",
        "packages": {"default": {"pos": "compact", "lemma": "identity", "depparse": "compact"}},
        "pretrain": {"compact": {}},
        "pos": NEEDS_VECTORS,
        "lemma": {"identity": {}},
        "depparse": NEEDS_VECTORS,
    }
}


def train_parser(data: Path, work: Path, weights: Path) -> None:
    """Train both models, resuming from the checkpoints in `work`, and lay them out as Stanza's official ones are."""
    models = weights / "stanza/en"
    vectors = models / "pretrain/compact.pt"
    words = simplify(data / "treebanks/en_ewt-ud-train.conllu", work / "train.conllu")
    simplify(data / "treebanks/en_ewt-ud-dev.conllu", work / "dev.conllu")
    if not vectors.exists():
        build_vectors(data, words, vectors)
    for trainer, name, recipe in ((tagger, "pos", TAGGER), (parser, "depparse", PARSER)):
        target = models / name / "compact.pt"
        if target.exists():
            continue
        files = ["--train_file", work / "train.conllu", "--eval_file", work / "dev.conllu"]
        files += ["--wordvec_pretrain_file", vectors, "--save_dir", work, "--save_name", f"{name}.pt"]
        trainer.main([*map(str, files), *recipe.split(), "--lang", "en", "--shorthand", "en_ewt", "--log_step", "100"])
        target.parent.mkdir(exist_ok=True)
        shutil.copy(work / f"{name}.pt", target)
    (weights / "stanza/resources.json").write_text(json.dumps(RESOURCES, indent=2) + "\n")


def simplify(treebank: Path, target: Path) -> list[str]:
    """Copy a treebank without lemmas or features, which the compact models do without. Returns its words."""
    document = CoNLL.conll2doc(str(treebank))
    for word in document.iter_words():
        word.lemma, word.feats = word.text, None
    CoNLL.write_doc2conll(document, str(target))
    return [word.text.lower() for word in document.iter_words()]
