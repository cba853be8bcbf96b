"""The two WebSocket frames of a click (RFC 6455, section 5.2). Autobahn deals with all others.

Its parser takes any frame in any number of pieces, which took an eighth of a move's time.
"""

_WHOLE_TEXT = 0x81
_MASKED = 0x80
_LONGEST_IN_ONE_BYTE = 125
_LENGTH_IN_TWO_BYTES = 126
_HEADER_BYTES = 6


def text_in(data: bytes) -> bytes | None:
    """The payload, if `data` is exactly one client's frame of short ASCII text."""
    length = len(data) - _HEADER_BYTES
    is_short = 0 < length <= _LONGEST_IN_ONE_BYTE
    if not (is_short and data[0] == _WHOLE_TEXT and data[1] == _MASKED | length):
        return None
    mask = (data[2:_HEADER_BYTES] * (length // 4 + 1))[:length]
    text = (int.from_bytes(data[_HEADER_BYTES:]) ^ int.from_bytes(mask)).to_bytes(length)
    return text if text.isascii() else None


def frame_of(text: bytes) -> bytes | None:
    """A server's frame, unless the text is too long for a length of two bytes."""
    if len(text) <= _LONGEST_IN_ONE_BYTE:
        return bytes((_WHOLE_TEXT, len(text))) + text
    if len(text) < 1 << 16:
        return bytes((_WHOLE_TEXT, _LENGTH_IN_TWO_BYTES)) + len(text).to_bytes(2) + text
    return None
