"""The Facts view, and the edits of facts and entities that the Graph view shares."""
