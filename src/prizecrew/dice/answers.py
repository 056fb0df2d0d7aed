"""`Request` has moved to `typed`."""

from prizecrew.dice.typed import Request as Request
