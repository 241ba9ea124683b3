"""Training, on problems small enough to check."""

import jax
import numpy as np
import pytest

from pfilters.formats.text_table import text_of
from pfilters.models.model_file import Model, load_model
from pfilters.models.network import sums_by
from pfilters.syntax.evidence import Evidence
from pfilters.syntax.model import arc_scores, rounds
from pfilters.syntax.sentences import PADDING, Sentences
from pfilters.training.fitting import dense, fit_features, fit_together, muon


def test_a_fitted_network_learns_what_no_linear_one_could_and_survives_its_file(tmp_path):
    x, y = np.random.default_rng(0).normal(size=(2, 2000))
    network = fit_features([{"x": x, "y": y, "constant": 1}], x * y > 0, [8], steps=600, penalty=1e-5, seed=0)
    Model("xor", {"only": network}, "noise", [], 0).save(tmp_path / "xor.npz")
    loaded = load_model("xor", tmp_path / "xor.npz").networks["only"]
    assert np.mean((loaded.log_odds({"constant": 1, "y": y, "x": x})[:, 0] > 0) == (x * y > 0)) > 0.95


def test_networks_that_feed_each_other_learn_through_sums_by_group():
    rng = np.random.default_rng(0)
    values, groups = rng.normal(size=(60, 1)).astype(np.float32), np.arange(60) // 3

    def outputs(networks, values, groups):
        return networks["after"].outputs(sums_by(groups, networks["before"].outputs(values)).take(groups, axis=0))

    def loss(networks, values, groups, wanted):
        return ((outputs(networks, values, groups) - wanted) ** 2).mean()

    wanted = values.reshape(20, 3).mean(axis=1)[groups, None]
    networks = {"before": dense(rng, 1, 3), "after": dense(rng, 3, 1)}
    networks = fit_together(networks, loss, [(values, groups, wanted)] * 200, muon(200, 0.03, 0))
    assert outputs(networks, values, groups) == pytest.approx(wanted, abs=0.05)


def test_the_parser_is_scored_in_training_as_it_is_in_use():
    """Rows that hold several sentences, on JAX arrays, against a sentence a row in numpy."""
    networks = load_model("syntax").networks
    sentences = Sentences.of(text_of(["a cat sees", "it sees the cats", "go"]), "DNVPVDNV")
    evidence, packed = Evidence.of(sentences, networks["words"]), np.array([[*range(8), *[PADDING] * 4]])
    in_training = jax.jit(lambda inputs: list(rounds(networks, inputs))[-1][0].scores)
    (scores,) = np.asarray(in_training(evidence.inputs([packed], networks["words"])))
    for batch, in_use in arc_scores(load_model("syntax"), sentences):
        for places, expected in zip(batch, in_use, strict=True):
            words = places[places != PADDING]
            assert scores[np.ix_(words, words)] == pytest.approx(expected[: len(words), : len(words)], abs=0.01)
