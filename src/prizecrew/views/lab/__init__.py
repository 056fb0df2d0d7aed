"""The lab's results as text, as JSON and as report pages."""
