import pytest

from splogcore.embedding import permission


@pytest.fixture(autouse=True)
def nothing_asked_for(monkeypatch):
    monkeypatch.setattr(permission, "_asked_for", set())
    monkeypatch.setattr(permission, "_is_closed", False)
