"""The steps of `build_site.py`."""

# By this file a folder is known for an earlier site.
MARK = "prizecrew-site.json"
