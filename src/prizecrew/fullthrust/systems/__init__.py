"""A module for each mechanism, each function named for the rule that it plays."""
