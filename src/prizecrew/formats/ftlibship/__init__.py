"""The JSON of ftLibShip and ftShipBuilder, which follow the Continuum edition of the rules."""
