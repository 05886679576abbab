"""Labels refer to posts by a hash, so that a file of labels holds none of the text."""

from hashlib import sha256


def post_id(text: str) -> str:
    return sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:12]
