import json
from xml.etree import ElementTree

import pytest

from solver.bench.rows import wilson_interval
from solver.cli import main


def cells(output, name):
    rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in output.splitlines())
    return next(row for row in rows if row[:1] == [name])


def program(folder, script, name="solvitaire"):
    path = folder / name
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return str(path)


def test_the_table_and_plot_show_what_was_recorded(capsys, tmp_path):
    plot, record = tmp_path / "plot.svg", tmp_path / "record.jsonl"
    arguments = ["bench", "australian", "--deals", "12", "--record", str(record)]
    assert main([*arguments, "--plot", str(plot)]) == 0
    output = capsys.readouterr().out
    verdicts = [json.loads(line)["verdict"] for line in record.read_text().splitlines()]
    counts = [str(verdicts[:12].count(verdict)) for verdict in ("won", "lost")]
    assert cells(output, "Australian Patience")[1:5] == ["1–12", "2 s", *counts]
    assert cells(output, "Australian Patience, no peeking")[3] == str(verdicts[12:].count("won"))
    assert len(ElementTree.parse(plot).findall("{*}polyline")) == 2

    assert main(arguments) == 0
    assert capsys.readouterr().out.splitlines()[-1] == output.splitlines()[-1]
    assert len(record.read_text().splitlines()) == 24


def test_solvitaire_is_given_the_same_deals_and_time(capsys, tmp_path):
    answer = ", timed-out, 1, 70" + ", 0" * 9 + ", unsolvable, 9, 30" + ", 0" * 9 + ", unsolvable"
    rival = program(tmp_path, f'echo "$7" >{tmp_path}/ms; cp "$8" {tmp_path}/deal; echo "{answer}"')
    arguments = ["bench", "roosevelt", "--deals", "1", "--seconds", "0.05", "--solvitaire", rival]
    assert main(arguments) == 0
    assert cells(capsys.readouterr().out, "Roosevelt, Solvitaire")[3:5] == ["0", "1"]
    assert (tmp_path / "ms").read_text() == "50\n"
    main(["deal", "roosevelt", "1", "--json"])
    ours = json.loads(capsys.readouterr().out.replace("T", "10"))
    theirs = json.loads((tmp_path / "deal").read_text())
    assert (theirs["tableau piles"], theirs["stock"]) == (ours["columns"], ours["stock"])


def test_a_program_that_is_not_solvitaire_is_named(capsys, tmp_path):
    rival = program(tmp_path, "echo hello")
    arguments = ["bench", "roosevelt", "--deals", "1", "--seconds", "0.01", "--solvitaire", rival]
    assert main(arguments) == 2
    assert "did not answer as Solvitaire does" in capsys.readouterr().err


def test_the_interval_is_wilsons():
    assert wilson_interval(30, 200) == pytest.approx((0.1071, 0.2061), abs=1e-4)
    assert wilson_interval(10, 10) == pytest.approx((0.7225, 1), abs=1e-4)


def test_solvitaire_is_told_which_cards_are_face_down_and_may_not_disagree(capsys, tmp_path):
    answer = ", unsolvable, 1, 70" + ", 0" * 9 + ", unsolvable, 9, 30" + ", 0" * 9 + ", unsolvable"
    rival = program(tmp_path, f'cp "$8" {tmp_path}/deal; echo "{answer}"')
    assert main(["bench", "klondike", "--deals", "1", "--solvitaire", rival]) == 2
    output, errors = capsys.readouterr()
    assert "Verdicts DISAGREE on deals 1." in output
    assert "disagree on a verdict" in errors
    assert json.loads((tmp_path / "deal").read_text())["tableau piles"][:2] == [
        ["QH"],
        ["7h", "10S"],
    ]


def test_fc_solve_is_given_the_same_deal_and_its_line_is_counted(capsys, tmp_path):
    answer = "5a 13v2 ah\nThis game is solveable.\nThis scan generated 161 states."
    program(tmp_path, "true", "freecell-solver-range-parallel-solve")
    rival = program(tmp_path, f'cat >{tmp_path}/deal; echo "{answer}"', "fc-solve")
    assert main(["bench", "freecell", "--deals", "1", "--fc-solve", rival]) == 0
    output = capsys.readouterr().out
    row = cells(output, "FreeCell, fc-solve")
    assert (row[3], row[-1]) == ("1", "3")
    assert "No verdict disagrees." in output
    assert (tmp_path / "deal").read_text().startswith("JD KD 2S 4C 3S 6D 6S\n")


def test_a_missing_range_solver_is_named(capsys, tmp_path):
    rival = program(tmp_path, "true", "fc-solve")
    assert main(["bench", "freecell", "--deals", "1", "--fc-solve", rival]) == 2
    assert "range-parallel-solve did not answer" in capsys.readouterr().err
