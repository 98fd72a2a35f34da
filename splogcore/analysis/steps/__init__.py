"""The matrix after each step, and a cell's arithmetic on its way."""
