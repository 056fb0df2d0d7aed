"""A game with real miniatures: the sheets are kept here, and the table does the measuring."""
