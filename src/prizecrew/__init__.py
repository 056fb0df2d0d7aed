"""A referee, odds calculator and playtest lab for tabletop starship combat."""
