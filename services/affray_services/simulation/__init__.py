"""Balance runs as a service: the worker processes, the queue of runs, and the HTML report."""
