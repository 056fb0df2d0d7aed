"""The pages with no server: Python in a browser's workers. `web/` has the JavaScript that starts and joins them."""
