"""The calls that users make: names and files in, results that print themselves out."""
