"""Write an analysis to a folder."""

import json
from pathlib import Path

from routine_ga.analysis.results import Analysis
from routine_ga.export.document import result_document
from routine_ga.export.tables import TABLES
from routine_ga.output.files import write_csv, write_text
from routine_ga.report.page import render_report


def output_files() -> list[str]:
    return ["report.html", "result.json", *(f"{name}.csv" for name in TABLES)]


def save_analysis(analysis: Analysis, folder: Path) -> None:
    write_text(json.dumps(result_document(analysis), ensure_ascii=False, indent=1) + "\n", folder / "result.json")
    for name, table in TABLES.items():
        write_csv(table(analysis), folder / f"{name}.csv")
    write_text(render_report(analysis), folder / "report.html")
