"""reglab in a notebook: lessons on the caller's own arrays, and plots of results."""
