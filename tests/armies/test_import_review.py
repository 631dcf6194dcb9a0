"""The review of an import, by plain posts as with scripts off."""

import re
from html import unescape

import pytest

from armies.models import ArmyList
from armies.rules.points import total_points
from tests.armies.building import CATALOGUE, TAKEDA_TEXT, example
from tests.armies.catalogues.keeper import Keeper
from tests.armies.test_typed_lists import HEAD, TYPED, units


class Review:
    def __init__(self, client, text):
        self.client = client
        self.page = client.get("/armies/import/")
        self.tap("Preview", text=text)

    def form(self, button, nth=0, **changes):
        """Where a tap on a button sends the form, and what."""
        html = self.page.text
        sent = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', html))
        sent["text"] = unescape(re.search(r"<textarea[^>]*>\n(.*?)</textarea>", html, re.DOTALL)[1])
        name, value = re.findall(rf'name="(\w+)" value="([^"]*)">{button}', html)[nth]
        return re.search(r'action="([^"]*)"', html)[1], sent | {name: unescape(value)} | changes

    def tap(self, button, nth=0, **changes):
        self.page = self.client.post(*self.form(button, nth, **changes), follow=True)

    @property
    def asked(self):
        return [question.line for question, _ in self.page.context["asked"]]

    def save(self):
        self.tap("Save this list")
        return ArmyList.objects.get().army


def test_a_typo_takes_one_tap(stranger):
    review = Review(stranger, (TYPED / "typo.txt").read_text())
    assert review.asked == [3] and "Save this list" not in review.page.text
    review.tap("Foot Hatamoto")
    assert total_points(review.save(), CATALOGUE) == 40 + 28 + 40 + 29


def test_all_lines_are_asked_at_once_and_answers_survive_answers_edits_and_a_reload(stranger):
    text = HEAD + "12 Mounted Samuari\n- Bows\n20 Ronin\nbring dice\nNinja\nNinja\nFoot Samurai (Nagnata)"
    review = Review(stranger, text)
    assert review.asked == [5, 7, 8, 9, 10, 11]
    review.tap("Naginata or No-dachi")
    review.tap("Leave out", nth=4)
    review.tap("A note", nth=2)
    assert review.asked == [5, 7, 9]
    review.tap("Mounted Samurai")
    review.tap("One unit")
    review.tap("20 units")
    review.tap("Preview", text=f"Raiders\n{text}")
    review.page = stranger.get(review.page.redirect_chain[-1][0])
    assert review.asked == [10]
    review.tap("Leave out")
    review.tap("Change", nth=2)
    review.tap("One unit")
    army = review.save()
    assert units(army) == ["1 mounted-samurai bows", "1 ronin", "1 samurai-yari naginata"]
    assert (army.name, army.notes) == ("Raiders", "bring dice")


def test_a_faction_a_rating_and_a_sheets_rows_are_asked_too(stranger):
    review = Review(stranger, "Clan,Rating,Unit,Stands\nNiwa,,Ronnin,2\n,,Monks,3")
    for button in "Oda", "It counts units", "A clan, rating 7", "Ronin":
        review.tap(button)
    army = review.save()
    assert (army.faction, army.clans[0].leader, army.clans[0].rating) == ("oda", "Niwa", 7)
    assert units(army) == ["2 ronin", "3 monks"]


def test_nothing_is_saved_with_a_question_open_or_with_an_answer_that_was_not_offered(stranger):
    review = Review(stranger, HEAD + "Ronnin")
    url, sent = review.form("Ronin")
    sent = {"text": sent["text"], "answers": sent["answer"].replace("ronin", "cannon")}
    page = stranger.post(url, sent)
    assert page.status_code == 422 and "The nearest is “Ronin”" in page.text
    assert not ArmyList.objects.exists()


def test_a_text_changed_after_its_review_is_shown_before_it_is_saved(stranger):
    review = Review(stranger, HEAD + "Ronin")
    review.tap("Save this list", text=HEAD + "Monks")
    assert not ArmyList.objects.exists()
    assert units(review.save()) == ["1 monks"]


@pytest.mark.parametrize(
    ("lines", "beside"),
    [("3x Cannon\nRonin\nTotal: 162", "3× Light Cannon"), ("Ronin\nMnks\nCannon\nTotal: 208", "Mnks")],
)
def test_a_total_that_disagrees_is_shown_beside_the_line_that_may_explain_it(stranger, lines, beside):
    before, _, after = Review(stranger, HEAD + lines).page.text.partition("This line may be why")
    assert after and beside in re.split('<tr>|role="group"', before)[-1]


def test_saving_twice_or_going_back_makes_one_list(stranger):
    review = Review(stranger, TAKEDA_TEXT)
    address, form = review.page.redirect_chain[-1][0], review.form("Save this list")
    other_tab = stranger.get(address)
    first, second = stranger.post(*form), stranger.post(*form)
    review.page = other_tab
    third = stranger.post(*review.form("Save this list"))
    assert first.url == second.url == third.url == ArmyList.objects.get().get_absolute_url()
    assert f'href="{first.url}">Open the saved list' in stranger.get(address).text


def test_a_review_is_its_own_browsers(stranger, outsider):
    address = Review(stranger, TAKEDA_TEXT).page.redirect_chain[-1][0]
    assert "Yamagata" in stranger.get(address).text and "Yamagata" not in outsider.get(address).text


def test_what_is_no_list_is_refused_at_once_and_kept(stranger):
    text = "".join(f"Chapter of a novel, line number {n}\n" for n in range(5000))
    page = stranger.post("/armies/import/", {"text": text, "preview": "1"})
    assert page.status_code == 422 and "at most 100 unsure lines" in page.text and text in page.text


@pytest.mark.parametrize("format", ["text", "csv"])
def test_a_clubs_list_keeps_its_prices_for_the_keeper_and_after_a_new_version(save, owner, outsider, format):
    keeper = Keeper(owner)
    leeds = keeper.save(name="Leeds", general_=50)
    url = save(example("takeda.json"), leeds).url
    text = owner.get(f"{url}export/?download=1&format={format}").content.decode()
    ArmyList.with_deleted.all().delete()
    keeper.save(general_=60)

    refused = outsider.post("/armies/import/", {"text": text}).text
    assert "only JSON carries" in refused and "standard prices" not in refused
    outsider.post(keeper.share(), {"do": "start", "faction": "oda"})
    for client in owner, outsider:
        made = client.post("/armies/import/", {"text": text}).url
        imported = ArmyList.objects.get(id=made.split("/")[-2])
        assert total_points(imported.army, imported.catalogue) == 757 + 10
