import pytest

from tests.asking import LINE, ask, disputes, refusal
from tests.folders import move_config

FAR = "sigils validate mind body soul air sun fire earth water moon"


def test_house_rules_come_from_the_flag_then_the_named_file_then_the_users_own(
    tmp_path, monkeypatch
):
    def moon(options=""):
        return ask(f"sigils validate {LINE} {options}")["rules"]["moon"]

    with pytest.MonkeyPatch.context() as patch:
        own = move_config(tmp_path, patch)
    own.parent.mkdir(parents=True)
    for name, value in (
        (own, "both-ends"),
        ("env", "far-free"),
        ("named", "far-end"),
    ):
        (tmp_path / name).write_text(
            f"[Sigils]\nmoon = “{value}”\n[hex]\nsize = 3", encoding="utf-8-sig"
        )
    assert (moon(), disputes(ask(FAR))) == ("far-end", ["moon=both-ends"])
    move_config(tmp_path, monkeypatch)
    assert (moon(), disputes(ask(FAR, 1))) == ("both-ends", [])
    monkeypatch.setenv("TAVERN_HOUSE", str(tmp_path / "env"))
    assert (moon(), moon(f"--house {tmp_path}/named")) == ("far-free", "far-end")
    assert moon("--rule Moon=Both-Ends") == "both-ends"
    ask("hex validate d4", 1)
    ask("hex validate d4 --size 4")
    assert "did you mean 'moon'" in refusal("sigils odds --house -", input="[sigils]\nmon = 1")
