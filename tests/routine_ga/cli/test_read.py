import pytest

from routine_ga import UserError
from routine_ga.cli.options import parse_columns


def test_episodes_go_to_standard_output_and_the_account_to_standard_error(cli, tmp_path):
    text = "Went,Came,What\n02/07/2024 07:00,02/07/2024 07:30,Tea\n02/07/2024 09:00,02/07/2024 08:00,Walk\n"
    (tmp_path / "log.csv").write_text(text)
    done = cli("read", "log.csv", "--monthfirst", "--person", "Ann", "--columns", "start=Went,end=Came,activity=What")
    assert done.stdout == "person,start,end,minutes,activity\nAnn,2024-02-07T07:00:00,2024-02-07T07:30:00,30,Tea\n"
    assert "line 3 skipped" in done.stderr
    assert "days complete 1, incomplete 0" in done.stderr


def test_what_is_printed_is_safe_and_reads_back_the_same(cli, tmp_path):
    (tmp_path / "log.csv").write_text(
        "start,end,activity,@note\n"
        "2024-10-26T21:00:00.25Z,2024-10-27T06:00:00Z,=Sleep,-\n"
        "2024-10-27T00:50:00Z,2024-10-27T01:10:00Z,Wash\x1b[2J,\n"
    )
    first = cli("read", "log.csv", "--timezone", "Europe/Paris").stdout
    assert ",'=Sleep,'-," in first
    assert "\x1b" not in first
    (tmp_path / "again.csv").write_text(first)
    assert cli("read", "again.csv").stdout == first


def test_a_mistake_gets_one_line_and_exit_code_2(cli):
    done = cli("read", "missing.csv")
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert "missing.csv" in done.stderr


def test_columns_may_be_repeated_and_hold_commas():
    assert parse_columns(["start=Day, time,end=To", "Activity = What"]) == {
        "start": "Day, time",
        "end": "To",
        "activity": "What",
    }
    with pytest.raises(UserError, match="start=From"):
        parse_columns(["From,To"])
