"""Each lesson's views, diagrams and exercises, in a folder named after its notebook."""
