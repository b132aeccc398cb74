collect_ignore_glob = ["*.ipynb"]  # Their pictures are left out, so nbval has nothing to match.
