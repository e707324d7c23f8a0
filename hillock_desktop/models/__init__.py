"""Models: getting them, and running them on the CPU. No other package imports a model runtime."""
