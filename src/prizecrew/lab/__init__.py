"""Many battles: statistics, comparisons, prices and workers."""
