"""Something that is served many times, with all that serving it needs worked out once."""

import gzip
from hashlib import sha256

JSON = "application/json"


class Document:
    def __init__(self, body: bytes, content_type: str = JSON) -> None:
        self.body, self.content_type = body, content_type
        self.packed = gzip.compress(body, compresslevel=6, mtime=0)
        self.tag = f'"{sha256(body).hexdigest()[:16]}"'

    @property
    def size(self) -> int:
        return len(self.body) + len(self.packed)
