"""The search for changes of rule that make a system fair."""
