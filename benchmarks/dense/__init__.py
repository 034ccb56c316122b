"""Accuracy on the dense benchmark, over four folds by document."""
