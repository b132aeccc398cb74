"""Tables, and reading them from the files that people save."""
