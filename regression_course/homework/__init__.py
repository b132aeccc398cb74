"""Set each student a paper with its own numbers, and mark what is handed in."""
