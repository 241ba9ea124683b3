"""Training, on problems small enough to check."""

from collections import defaultdict

import numpy as np

from pfilters.formats.text_table import text_of
from pfilters.models.model_file import Model, load_model
from pfilters.models.network import Network
from pfilters.syntax.features import feature_names, gather_features
from pfilters.syntax.projective import best_heads, marginals
from pfilters.syntax.sentences import Sentences
from pfilters.training import syntax
from pfilters.training.fitting import fit_features


def test_a_fitted_network_learns_what_no_linear_one_could_and_survives_its_file(tmp_path):
    x, y = np.random.default_rng(0).normal(size=(2, 2000))
    network = fit_features([{"x": x, "y": y, "constant": 1}], x * y > 0, [8], steps=600, penalty=1e-5, seed=0)
    Model("xor", {"only": network}, "noise", [], 0).save(tmp_path / "xor.npz")
    loaded = load_model("xor", tmp_path / "xor.npz").networks["only"]
    assert np.mean((loaded.log_odds({"constant": 1, "y": y, "x": x})[:, 0] > 0) == (x * y > 0)) > 0.95


def test_the_parser_learns_the_trees_that_it_is_shown():
    word, pair = (Network(features, None, []) for features in feature_names())
    ((_, words, pairs),) = gather_features(Sentences.of(text_of(["a cat sees", "it sees cats"]), "DNVPVN"), word, pair)
    heads = np.array([[1, 2, 2], [1, 1, 1]])
    pools = defaultdict(list, {3: list(zip(words, pairs, heads, strict=True)) * 20})
    scorer = syntax.train([pools], seed=0, steps=40)
    assert best_heads(marginals(scorer.scores(scorer.word.scaled(words), pairs)).arcs).tolist() == heads.tolist()
