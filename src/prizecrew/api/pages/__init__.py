"""The calls behind the browser's pages. None of them opens a file, since their text may be a stranger's."""
