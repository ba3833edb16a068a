from tests.support.receivers import receive  # noqa: F401
