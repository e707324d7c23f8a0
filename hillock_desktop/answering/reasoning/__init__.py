"""What takes more than one passage: chains, comparisons and lists, and the graph's checks on a reader."""
