"""What a CSV needs so that a spreadsheet shows it as it is."""

# Without the byte-order mark, Excel garbles names that are not ASCII.
ENCODING = "utf-8-sig"

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


def as_text(value: object) -> object:
    """Keeps a spreadsheet from running a cell as a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value
