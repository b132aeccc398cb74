"""Turn the notebooks into a handout, an answer key, a web site and slides."""
