"""Load benchmarks of a node against plain servers. See docs/performance.md."""
