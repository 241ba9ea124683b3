"""How each shipped model is trained. This needs the extra named training."""
