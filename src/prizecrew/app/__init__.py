"""The browser's pages, as plain functions over a store. They need no framework, thread or socket."""
