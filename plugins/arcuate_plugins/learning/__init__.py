"""The cross-validation protocol, shared by the predictors and the analysis `predict`."""
