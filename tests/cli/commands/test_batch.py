import json
import time

from tests.asking import LINE, press_ctrl_c, shell, start


def test_batch_is_safe_behind_a_bot():
    lines = {
        "pot split 3 'Old Tom' Ann": 0,
        '["sigils", "validate", "sun"]': 1,
        json.dumps({"id": {"chat": 7}, "args": ["sigils", "validate", "-"], "input": LINE}): 0,
        "hex solve --size 12": 3,
        "morris moves --depth 99 --time-limit 999": 3,
        **dict.fromkeys(["batch", "CACHE clear", "--help", "hex -h", "pot split --help", "hex"], 2),
        **dict.fromkeys(
            [
                "completions bash",
                "table x.txt",
                "help hex",
                "replay -",
                f"replay {__file__}",
                "[1]",
                "'",
                "{",
            ],
            2,
        ),
    }
    done = shell("batch --no-files --time-limit 0.2", "\n".join(lines))
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [answer["exit"] for answer in answers] == list(lines.values())
    assert (done.returncode, answers[2]["id"]) == (3, {"chat": 7})


def test_ctrl_c_in_one_line_stops_the_batch():
    with start("batch") as batch:
        batch.stdin.write("rules\nmorris moves --depth 99\nrules\n")
        batch.stdin.close()
        batch.stdout.readline()
        time.sleep(0.3)
        press_ctrl_c(batch)
        assert (batch.wait(30), batch.stdout.read()) == (130, "")


def test_no_files_refuses_a_file_that_is_there(tmp_path):
    (tmp_path / "r").write_text("game: hex\nplayers: A, B\n")
    allowed, barred = (shell(f"batch {o}", "replay r\n", cwd=tmp_path) for o in ("", "--no-files"))
    assert json.loads(allowed.stdout)["valid"]
    assert json.loads(barred.stdout)["error"]["code"] == "refused"
