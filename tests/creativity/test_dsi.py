import huggingface_hub
import numpy as np
import pytest

from qgen.creativity import dsi


def test_the_sum_of_the_vectors_gives_the_mean_over_all_pairs():
    vectors = np.random.default_rng(0).normal(0.3, 1, (40, 16))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    by_pairs = (1 - vectors @ vectors.T)[np.triu_indices(40, 1)].mean()
    assert dsi.mean_distance(vectors.sum(0), 40) == pytest.approx(by_pairs, abs=1e-6)


@pytest.mark.skipif(
    not huggingface_hub.try_to_load_from_cache(dsi.MODEL, "model.safetensors"), reason="BERT-large is not downloaded"
)
def test_dsi_matches_its_authors_values_and_a_text_without_words_has_none(data, rows_of):
    ideas = rows_of((data / "creativity/problem_solving.csv").read_text("utf-8"))[:6]
    *found, empty, marks = dsi.dsi([idea["response"] for idea in ideas] + ["", "?!"])
    assert found == pytest.approx([float(idea["dsi"]) for idea in ideas], abs=1e-4)
    assert empty is marks is None
