"""The one model file: networks with the names of their features, and what they were trained on."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from pfilters.core.errors import InputError
from pfilters.models.network import Network

SHIPPED = Path(__file__).parent.parent / "data"


class Model(NamedTuple):
    name: str  # what it is for; the shipped one is data/NAME.npz
    networks: Mapping[str, Network]
    data: str  # what it was trained on, in words
    languages: Sequence[str]  # the ISO 639-3 code of every language that it has seen
    seed: int

    def save(self, path: Path) -> None:
        features = {name: network.features for name, network in self.networks.items()}
        arrays: dict[str, Any] = {
            "about": np.array(json.dumps(self._replace(networks={})._asdict() | {"networks": features}).encode())
        }
        for name, network in self.networks.items():
            arrays |= {} if network.ranges is None else {f"{name}: ranges": network.ranges.astype(np.float32)}
            arrays |= {f"{name}: layer {n}": np.asarray(layer, np.float16) for n, layer in enumerate(network.weights)}
        path.parent.mkdir(parents=True, exist_ok=True)
        np.savez_compressed(path, **arrays)


def by_round(networks: Mapping[str, Network], needed: str) -> list[dict[str, Network]]:
    """Networks with names such as "judge 0" and "judge 1", a set for each round that has the `needed` one."""
    numbers = [name.split()[1] for name in networks if name.startswith(f"{needed} ")]
    return [{name.split()[0]: one for name, one in networks.items() if name.endswith(f" {n}")} for n in numbers]


@cache
def load_model(name: str, path: Path | None = None) -> Model:
    """The shipped model of this name, or another of its kind."""
    path = path or SHIPPED / f"{name}.npz"
    try:
        with np.load(path, allow_pickle=False) as stored:
            about = json.loads(stored["about"].item())
            networks = {part: _network(stored, part, features) for part, features in about["networks"].items()}
            model = Model(**about | {"networks": networks})
    except (ValueError, KeyError, TypeError, IndexError, EOFError, BadZipFile):
        raise InputError(f"{path} is no model file of this version, or is damaged; train it again") from None
    if model.name != name:
        raise InputError(f"{path} is a model for {model.name}; give one for {name}")
    return model


def _network(stored: Mapping[str, NDArray[Any]], name: str, features: list[str]) -> Network:
    weights = [stored[key].astype(np.float32) for key in stored if key.startswith(f"{name}: layer ")]
    ranges = stored.get(f"{name}: ranges")
    widths = [len(set(features)) or len(weights[0]) - 1, *(layer.shape[1] for layer in weights)]
    fitting = all(
        len(layer) == width + 1 and np.isfinite(layer).all() for layer, width in zip(weights, widths, strict=False)
    )
    if not (weights and fitting and (ranges is None or ranges.shape == (4, len(features)))):
        raise ValueError(name)
    return Network(tuple(features), ranges, weights)
