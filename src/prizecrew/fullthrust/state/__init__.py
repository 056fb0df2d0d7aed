"""A battle as it stands, and the collaborators that the rules call on: captains, a log, weapons and movement."""
