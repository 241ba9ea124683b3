"""Model files are checked on load, and networks take their features by name."""

import numpy as np
import pytest

from pfilters.api import normalize
from pfilters.core.errors import InputError
from pfilters.models.model_file import SHIPPED, Model, load_model
from pfilters.models.network import Network
from pfilters.syntax.trees import dependency_trees

NETWORK = Network(("a", "b"), np.array([[-9, -9], [9, 9], [0, 0], [1, 1]]), [np.array([[1.0], [2.0], [3.0]])])


def test_features_are_taken_by_name():
    assert NETWORK.log_odds({"b": [1, 0], "a": 5}).tolist() == [[10], [8]]
    with pytest.raises(InputError, match="needs the feature 'b'"):
        NETWORK.log_odds({"a": 5})


@pytest.mark.parametrize("features", [("a",), ("a", "a"), ("a", "b", "c")])
def test_names_that_do_not_fit_the_weights_are_refused(tmp_path, features):
    Model("test", {"only": NETWORK._replace(features=features)}, "", [], 0).save(tmp_path / "model.npz")
    with pytest.raises(InputError, match="no model file"):
        load_model("test", tmp_path / "model.npz")


def test_a_model_for_another_command_is_refused():
    with pytest.raises(InputError, match="is a model for vowels"):
        load_model("syntax", SHIPPED / "vowels.npz")


@pytest.mark.parametrize("path", sorted(SHIPPED.glob("*.npz")), ids=lambda path: path.stem)
def test_a_shipped_model_says_what_it_has_seen(path):
    model = load_model(path.stem)
    assert model.data
    assert len(model.languages) >= 5


def test_the_parsers_features_are_taken_by_name_so_that_a_swap_shows(sample):
    model = load_model("syntax")
    word = model.networks["words"]
    swapped = word._replace(features=(word.features[1], word.features[0], *word.features[2:]))
    text = normalize(sample, rows="sentence")
    classes = text.vocabulary.tokens % 5
    altered = dependency_trees(text, classes, model=model._replace(networks={**model.networks, "words": swapped}))
    assert altered.confidence != pytest.approx(dependency_trees(text, classes).confidence, abs=1e-3)
