import io
import json

import pytest
from django.core.management import CommandError, call_command

from tests.solver.boards import tangle

POSITION = '{\r\n  "board": ["F1#"],\r\n  "mines": 1\r\n}\r\n'
ANSWER = {"probabilities": [[0.5, None, 0.5]]}


def analyse(*arguments):
    output = io.StringIO()
    call_command("analyse", *arguments, stdout=output)
    return json.loads(output.getvalue())


@pytest.fixture
def saved(tmp_path):
    def save(data):
        path = tmp_path / "position.json"
        path.write_bytes(data)
        return str(path)

    return save


def test_standard_input_is_the_default(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(POSITION.encode())))

    assert analyse() == ANSWER


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_file_is_read_however_it_was_saved(saved, encoding):
    assert analyse(saved(POSITION.encode(encoding))) == ANSWER


def test_a_mine_count_may_be_written_with_a_decimal_point(saved):
    assert analyse(saved(b'{"board": ["F1#"], "mines": 1.0}')) == ANSWER


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not JSON"),
        (b'{"board": ["#"],\n oops}', "line 2, column 2"),
        (b'{"note": "caf\xe9"}', "Save it as UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b" " * 4_000_001, "too much for one position"),
        (b"[]", "one object"),
        (b'{"mines": 1}', '"board" must be a list of strings'),
        (b'{"board": "1#", "mines": 1}', '"board" must be a list of strings'),
        (b'{"board": [[1, "#"]], "mines": 1}', '"board" must be a list of strings'),
        (b'{"board": ["1#"]}', '"mines" must be a whole number'),
        (b'{"board": ["1#"], "mines": true}', '"mines" must be a whole number'),
        (b'{"board": ["1#"], "mines": 1.5}', '"mines" must be a whole number'),
        (b'{"board": ["1#"], "mines": -1}', '"mines" must be a whole number'),
        (b'{"board": ["1?"], "mines": 1}', "Row 0, column 1"),
        (b'{"board": ["2#"], "mines": 1}', "Impossible position"),
        (b'{"board": ["1#"], "mines": 2}', "Impossible position"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_with_its_cause(saved, data, message):
    with pytest.raises(CommandError, match=message):
        analyse(saved(data))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*absent\.json"):
        analyse(str(tmp_path / "absent.json"))


def test_a_position_past_the_deadline_is_an_error(saved):
    board, mines = tangle()
    path = saved(json.dumps({"board": board, "mines": mines}).encode())

    with pytest.raises(CommandError, match=r"within 0\.05 s"):
        analyse(path, "--seconds=0.05")


@pytest.mark.parametrize("seconds", ["0", "-1", "nan"])
def test_the_deadline_must_lie_ahead(seconds):
    with pytest.raises(CommandError, match="--seconds must be more than 0"):
        analyse(f"--seconds={seconds}")


MINE_TEXT = "3x2x1\nF1H\nH?h\n"


@pytest.mark.parametrize(
    "data",
    [
        MINE_TEXT.encode(),
        MINE_TEXT.encode("utf-8-sig"),
        MINE_TEXT.encode("utf-16"),
        MINE_TEXT.replace("\n", "\r\n").encode(),
        MINE_TEXT.replace("\n", "\r").encode(),
        MINE_TEXT.replace("\n", " \t\n\n").encode(),
        MINE_TEXT.rstrip().encode(),
        MINE_TEXT.replace("F", "M").encode(),
        f"\n{MINE_TEXT}Saved after a loss\n".encode(),
        MINE_TEXT.replace("x", " X ").encode(),
    ],
)
def test_mine_text_gives_the_odds_of_the_same_position_in_json(saved, data):
    expected = analyse(saved(b'{"board": ["F1#", "#*#"], "mines": 1}'))

    assert analyse(saved(data)) == expected


def test_mine_text_is_width_first_and_gives_the_mine_count(saved):
    assert analyse(saved(b"7x1x2\nH1HHHHH\n")) == {
        "probabilities": [[0.5, None, 0.5, 0.25, 0.25, 0.25, 0.25]]
    }


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b" \n", "is empty"),
        (b"2x3x1\nF1H\nHHH\n", "Line 2 has 3 cells, but the first line gives a width of 2"),
        (b"3x2x1\nF1H\n", "height of 2, but there are 1 rows"),
        (b"3x1x1\nF1H\nHHH\n", "height of 1, but there are 2 rows"),
        (b"3x1x1\n\nF9H\n", "Line 3 holds '9'"),
        (b"3x1x1x4\nF1H\n", "The first line must be"),
        (b"3x1\nF1H\n", "a line such as 30x16x99"),
        (b"0x0x0\n", "1 to 100 rows"),
        (b"3x1x2\nF1H\n", "Impossible position"),
    ],
)
def test_bad_mine_text_is_refused_with_its_cause(saved, data, message):
    with pytest.raises(CommandError, match=message):
        analyse(saved(data))
