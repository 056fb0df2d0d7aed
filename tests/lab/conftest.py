import pytest

from prizecrew.lab import workers


@pytest.fixture
def sharing(monkeypatch):
    """Send even the smallest job to workers, after its first unit."""
    monkeypatch.setattr(workers, "WORTH_SHARING_SECONDS", 0)
    monkeypatch.setattr(workers, "LOCAL_BATCH_SECONDS", 0)
