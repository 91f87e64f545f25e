import datetime
import gzip

import openpyxl
import pandas as pd
import pytest

from routine_ga import UserError, read_log
from routine_ga.reading.tables import read_chunks, read_tables
from tests.routine_ga.reading.answers import brief, people, skipped

TIDY = "start,end,activity\n2024-05-14 07:10,2024-05-14 07:35,Café\n2024-05-14 12:00,2024-05-14 12:45,Déjeuner\n"
ANSWER = ["2024-05-14 07:10 25 Café", "2024-05-14 12:00 45 Déjeuner"]
HEADER = ["Start", "End", "Activity"]


def at(day, hour, minute=0):
    return datetime.datetime(2024, 5, day, hour, minute)


def workbook(path, merged=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if merged:
        sheet.merge_cells(merged)
    book.save(path)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(("delimiter", "newline"), [(",", "\n"), (";", "\r\n"), ("\t", "\r"), (" | ", "\n")])
def test_text_as_spreadsheets_save_it(save, encoding, delimiter, newline):
    text = f"Étage 2\n\n{TIDY},,\nTotal,,2\n".replace(",", delimiter).replace("\n", newline)
    log = read_log(save(text.encode(encoding)))
    assert brief(log) == ANSWER
    assert list(skipped(log)) == [7]


@pytest.mark.parametrize(
    "text",
    [
        "Start  \tEnd  \tLabel\n---\t---\t---\n2024-05-14 07:10\t\t2024-05-14 07:35 \tCafé\t\n"
        "2024-05-14 12:00 \t2024-05-14 12:45\t\t\tDéjeuner\n",
        "Start time        End time          Activity\n2024-05-14 07:10  2024-05-14 07:35  Café\n"
        "2024-05-14 12:00  2024-05-14 12:45  Déjeuner\n",
        "           start              end activity\n2024-05-14 07:10 2024-05-14 07:35     Café\n"
        "2024-05-14 12:00 2024-05-14 12:45 Déjeuner\n",
        "| start | end | activity |\n|---|---|---|\n| 2024-05-14 07:10 | 2024-05-14 07:35 | Café |\n"
        "| 2024-05-14 12:00 | 2024-05-14 12:45 | Déjeuner |\n",
        "start\tnote\tend\tactivity\n2024-05-14 07:10\t\t2024-05-14 07:35\tCafé\n"
        "2024-05-14 12:00\tlate\t2024-05-14 12:45\tDéjeuner\n",
        "sep=;\n" + TIDY.replace(",", ";"),
        TIDY.replace("é\n", "é,\n").replace("er\n", "er,,\n"),
        "Resident,Flat 3,Start,2024-05-01 00:00,End,2024-05-31 00:00\n" + TIDY,
    ],
)
def test_padded_and_uneven_tables(read, text):
    assert brief(read(text)) == ANSWER


def test_a_gzipped_file_is_named_after_its_content(save):
    log = read_log(save(gzip.compress(TIDY.encode()), "rosa.csv.gz"))
    assert (brief(log), people(log)) == (ANSWER, ["rosa"])


def test_line_numbers_count_blank_lines_and_line_breaks_in_cells(read):
    log = read("""
        start,end,activity,note
        2024-05-14 07:10,2024-05-14 07:35,Tea,"first
        second"

        2024-05-14 08:00,2024-05-14 08:30,Wash, dress,slowly
        2024-05-14 09:00,2024-05-14 09:30,Walk
        2024-05-14 10:00,,Nap,
    """)
    assert brief(log) == ["2024-05-14 07:10 25 Tea", "2024-05-14 09:00 30 Walk"]
    assert skipped(log) == {5: "more values than the header has columns", 7: "no readable end"}


def test_a_stray_quote_does_not_swallow_the_rows_below(read):
    with pytest.raises(UserError, match="line 2 opens a quote"):
        read(TIDY.replace("Café", '"Café'))


def test_a_workbook_with_a_cover_sheet_a_title_and_typed_cells(tmp_path):
    rows = [["May"], [], HEADER, [at(14, 0), at(14, 7), 4], [at(14, 9), None, "Walk"], [45426.5, 45426.53125, "NA"]]
    log = read_log(workbook(tmp_path / "rosa.xlsx", About=[["Kept by", "the ward"]], Log=rows))
    assert brief(log) == ["2024-05-14 00:00 420 4", "2024-05-14 12:00 45 NA"]
    assert list(skipped(log)) == [5]
    assert any("sheet About" in note for note in log.notes)


def test_a_workbook_diary_with_a_merged_date_and_clock_cells(tmp_path):
    rows = [
        ["Date", *HEADER],
        [datetime.date(2024, 5, 14), datetime.time(19), datetime.time(19, 30), "Supper"],
        [None, datetime.time(23), datetime.timedelta(hours=24), "Read"],
    ]
    log = read_log(workbook(tmp_path / "rosa.xlsx", merged="A2:A3", Log=rows))
    assert brief(log) == ["2024-05-14 19:00 30 Supper", "2024-05-14 23:00 60 Read"]


@pytest.mark.parametrize(("day", "expected"), [(14, ["Ann", "Bo"]), (20, ["ward"])])
def test_sheets_are_people_only_if_they_cover_the_same_days(tmp_path, day, expected):
    sheets = {"Ann": [HEADER, [at(14, 7), at(14, 8), "Tea"]], "Bo": [HEADER, [at(day, 9), at(day, 10), "Walk"]]}
    log = read_log(workbook(tmp_path / "ward.xlsx", **sheets))
    assert (people(log), len(log.episodes)) == (expected, 2)


def test_a_far_off_cell_is_refused_before_the_sheet_is_allocated(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(HEADER)
    book.active["XFD1000000"] = "x"
    book.save(tmp_path / "wide.xlsx")
    with pytest.raises(UserError, match="limit of 30,000,000 cells"):
        read_log(tmp_path / "wide.xlsx")


@pytest.mark.parametrize(
    "content",
    [b"", b"\n\n", b"start,end,activity", b"PK\x03\x04oops", b"PAR1oops", b"\x1f\x8boops", bytes(range(256)) * 4],
)
def test_what_is_no_log_is_refused_by_name(read, content):
    with pytest.raises(UserError, match=r"^home\.csv "):
        read(content)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_size_limit_holds_once_unpacked(save, pack):
    path = save(pack(TIDY.encode() * 20_000))
    for reader in (read_tables, read_chunks):
        with pytest.raises(UserError, match="limit of 1 MB"):
            list(reader(path, ["start"], 1_000_000))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_chunks_add_up_to_the_whole_table(save, encoding):
    text = "Title\ntime,note\n" + "".join(f'{number},"é\n{number}"\n\n{number},é\n' for number in range(200))
    path = save(text, encoding=encoding)
    chunks = list(read_chunks(path, ["time", "note"], 10**6, chunk_bytes=301))
    assert len(chunks) > 5
    whole = read_tables(path, ["time", "note"], 10**6)[0].rows
    pd.testing.assert_frame_equal(pd.concat(chunk.rows for chunk in chunks), whole)
    assert list(whole.index[:3]) == [3, 6, 7]


def test_a_folder_is_read_with_its_subfolders_and_namesakes_stay_apart(save, tmp_path):
    for name in ("ward/ann/log.csv", "ward/bo/log.csv", "ward/cy.csv", "ward/.hidden.csv"):
        save(TIDY, name)
    save("Ask the nurse.", "ward/readme.txt")
    save("", "ward/plan.png")
    log = read_log(tmp_path / "ward")
    assert people(log) == ["ann/log", "bo/log", "cy"]
    assert all(name in "\n".join(log.notes) for name in ("readme.txt", "plan.png"))


def test_a_dataframe_keeps_its_zone_and_is_left_unchanged(save):
    start = pd.to_datetime(["2024-03-30 23:00"]).tz_localize("Europe/London")
    frame = pd.DataFrame({"Start": start, "End": start + pd.Timedelta(hours=7), "Activity": [3.0]}).set_index("Start")
    before = frame.copy()
    log = read_log([frame, save(TIDY)])
    assert brief(log) == [*ANSWER, "2024-03-30 23:00 420 3"]
    assert log.episodes["end"].iloc[-1] == pd.Timestamp("2024-03-31 07:00")
    pd.testing.assert_frame_equal(frame, before)
