"""The web app: thin pages over the library, with games kept in SQLite."""
