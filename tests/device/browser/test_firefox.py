"""A whole fight in Firefox. CI has version 115, the oldest that the page is for."""

import shutil

import pytest

from tests.support.firefox import firefox_visiting

pytestmark = pytest.mark.browser


@pytest.fixture
def firefox(host, tmp_path_factory):
    if not (program := shutil.which("firefox") or shutil.which("firefox-esr")):
        pytest.skip("Firefox is not installed")
    with firefox_visiting(program, host, tmp_path_factory.mktemp("firefox")) as firefox:
        yield firefox


def test_a_fight_from_the_pin_to_the_last_monster(host, firefox):
    firefox.visit("/master")
    firefox.fill("Game master's PIN", host.pin)
    firefox.tap("Unlock")
    firefox.sees("What are you playing?")
    with firefox.without_faults():
        firefox.tap("HeroQuest")
        firefox.tap("Fill a room")
        firefox.tap("Goblin")
        firefox.tap("2")
        firefox.tap("Reveal Room 1")
        firefox.tap("Start the fight")

        firefox.tap("Attack Goblin 1")
        firefox.sees("attacks Goblin 1")
        host.lands("skull shield? shield")
        firefox.tap("Die 2")
        firefox.tap("Skull")
        firefox.sees("2 skull 1 white shield")
        host.lands("skull")
        firefox.sees("Goblin 1 is out of the fight")

        # The form's second question once needed what this browser lacks.
        firefox.tap("Attack")
        firefox.tap("Goblin 2", "radio")
        firefox.tap("Dwarf")
        firefox.sees("Goblin 2 throws 2 dice")
        host.lands("skull skull")
        host.lands("shield skull")
        firefox.sees("Dwarf loses 1 body point")

        firefox.tap("Attack Goblin 2")
        firefox.sees("attacks Goblin 2")
        host.lands("skull skull")
        host.lands("skull")
        firefox.sees("Goblin 2 is out of the fight")
        firefox.tap("History")
        firefox.sees("Dwarf loses 1 body point")

    firefox.visit("/shared")
    firefox.sees("Goblin 2 is out of the fight")
