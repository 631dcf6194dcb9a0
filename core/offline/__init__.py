"""Installing the site, and reading copies of its pages with no signal. The worker is in static/offline/."""
