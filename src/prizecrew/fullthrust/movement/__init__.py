"""How ships move: a class for each system, and the table that they move on."""
