"""How fast whole campaigns are played, and in how much memory: python benchmarks/campaigns.py"""

import resource
import sys
import time

import prizecrew


def peak_megabytes(campaigns):
    prizecrew.playtest_campaign(campaigns=campaigns, seed=2, workers=1)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


if __name__ == "__main__":
    began = time.perf_counter()
    result = prizecrew.playtest_campaign(campaigns=1000, seed=1, workers=2)
    seconds = time.perf_counter() - began
    print(f"1,000 campaigns of {result.mean('battles').value:.1f} battles on two workers: {seconds:.1f} s (target 30)")
    few, many = peak_megabytes(300), peak_megabytes(3000)
    print(f"peak memory on one worker: {few:.0f} MB after 300 campaigns, and {many:.0f} MB after 3,000 more")
    sys.exit(seconds > 30 or many > 1.2 * few)
