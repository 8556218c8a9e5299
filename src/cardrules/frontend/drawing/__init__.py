"""The table, drawn as text or as a picture."""
