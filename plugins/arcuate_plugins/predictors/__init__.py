"""Models that predict a column of the participants table from networks."""
