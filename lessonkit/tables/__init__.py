"""Tables, and the reader that makes them from files."""
