"""The pages over HTTP: listening, the guards, threads and the lab's processes."""
