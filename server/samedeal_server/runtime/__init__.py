"""What features run on: timers, tasks, batching, caches and worker processes."""
