"""TALON, the fact extractor: coreference, facts from the dependency parse, and predicate routing."""
