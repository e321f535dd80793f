"""Speed and memory, as ratios to a baseline from the same run. ``make bench`` runs them all."""
