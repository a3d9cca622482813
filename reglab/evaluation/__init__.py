"""How well a model predicts: cross-validation, bias and variance."""
