"""The command line: read input, call the library, show the result."""
