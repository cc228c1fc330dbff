"""Loading a published transformer by name, or a saved one by path. This needs the `train` extra."""

from importlib import import_module
from pathlib import Path
from typing import Any

from qgen.errors import QgenError


def optional(module: str) -> Any:
    """Import a module of the `train` extra."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise QgenError(
            f'this needs {error.name}, from the train extra. In a clone of qgen, run: pip install ".[train]"'
        ) from error


def load_transformer(name: str | Path, layers: int | None = None) -> tuple[Any, Any]:
    """The model, cut to its first `layers`, and its tokenizer. A name is downloaded the first time."""
    transformers = optional("transformers")
    # Leaving out layers and heads is meant, and not worth a report.
    transformers.logging.set_verbosity_error()
    try:
        config = transformers.AutoConfig.from_pretrained(name)
        config.num_hidden_layers = min(config.num_hidden_layers, layers or config.num_hidden_layers)
        config.use_cache = False
        model = transformers.AutoModel.from_pretrained(name, config=config, dtype="float32")
        tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    except (OSError, ValueError) as error:
        reason = str(error).partition("\n")[0].rstrip(".")
        raise QgenError(f"cannot load the model {name}: {reason}. Check its name and your connection.") from error
    model.pooler = None
    return model.eval(), tokenizer
