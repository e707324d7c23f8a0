"""Hyperdimensional computing on packed bits: the algebra, the encoding of embeddings, and the HYDRA gate."""
