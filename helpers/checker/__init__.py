"""Judge a learner's answer by what it does, and say which mistake it shows."""
