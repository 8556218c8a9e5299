"""Words for players, in any language."""
