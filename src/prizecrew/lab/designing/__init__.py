"""The search for ships: what is wanted, drafting designs, where they fight, and breeding the winners."""
