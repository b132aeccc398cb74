"""The `regression-course` command: the learner's copies, JupyterLab, and the export."""
