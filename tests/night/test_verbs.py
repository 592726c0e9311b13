import pytest

from tavern_cli.night.verbs import tenses


@pytest.mark.parametrize(
    "forms",
    [
        "rolls, roll, rolled",
        "passes, pass, passed",
        "raises, raise, raised",
        "keeps, keep, kept",
        "goes all in, go all in, went all in",
        "all-in",
    ],
)
def test_a_verb_is_known_in_three_tenses(forms):
    assert ", ".join(tenses(forms.partition(",")[0])) == forms
