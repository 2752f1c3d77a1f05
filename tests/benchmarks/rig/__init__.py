"""What the benchmarks share: the scene, the real windows, the two references, and the clocks."""
