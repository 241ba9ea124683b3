"""How each shipped model is trained. This needs the extra named training."""

from importlib.util import find_spec

if not (find_spec("jax") and find_spec("optax")):
    raise SystemExit("pfilters.training: this needs the extra named training; run pip install jax optax")
