"""The one engine: a module for each family of rules, each function named for the rule that it plays."""
