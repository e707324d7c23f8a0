"""The Hebbian canvas: entities, the facts between them, and the synapses that questions grow."""
