"""Machinery for lessons that knows nothing of regression: views, checks, tables and pictures."""
