"""Graph kernels: the similarity of every two networks."""
