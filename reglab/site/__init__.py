"""The whole course as static files, which need no Python: `reglab site DIR`."""
