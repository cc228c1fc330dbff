"""What a run of the benchmarks works on."""

import tempfile
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).parents[1]
ANSWER = {"prompt": "The dark night is", "response": "a blanket thrown over a birdcage"}
REPLIES = (
    "it makes me think of something heavy that nobody wants to look at",
    "i don't know",
    "",
    "maybe he is lonely and the house is too quiet for him",
    "say that again",
    "i suppose she is angry but she will not show it to her brother",
    "skip",
)
VISIT = 3  # the chapters that a reader has read at a first visit


@dataclass(frozen=True, slots=True)
class Plan:
    data: Path
    story: Path
    novel: Path
    epic: Path
    library: Path
    library_mb: float
    seed: int
    spacy: str | None
    runs: int
    seconds: float
    scratch: Path

    @property
    def books(self) -> tuple[Path, ...]:
        return self.story, self.novel, self.epic

    def new_home(self) -> Path:
        """An empty QGEN_HOME, in which everything is cold."""
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def report(self, section: str) -> None:
        import_module(f"benchmarks.{section}").report(self)
