"""The neural predictors' parts. Only `settings` and `inputs` import without PyTorch."""
