"""Full Thrust, Fleet Book edition, with the Out-Rim Coalition."""
