"""One module for each page of the app. Each holds a `PAGE`, and is named in `app.PAGES`."""
