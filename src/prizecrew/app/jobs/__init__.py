"""Lab runs in a process of their own, so that no game waits for them."""
