"""A bot for the Coral Sea. It takes its staff's advice, but flies fighters and never runs.

pbem simulate coral-sea --games 100 --player japan=bot.py:stubborn
python bot.py MY-SEAT
"""

import json
import sys

from pbem import Seat


def stubborn(view, suggest):
    orders = suggest()
    contacts = [contact["name"] for contact in view["known"]["contacts"]]
    for force in filter(None, orders["forces"].values()):
        if force["attack"]:
            targets = dict.fromkeys([*contacts, *force["attack"]])
            force.update(attack=list(targets), fighters=9, withdraw="never")
    return orders


def take_turn(seat):
    """Seal the bot's orders for a real game. Send them as you would your own."""

    def suggest():
        seat.suggest()
        return seat.check().orders

    view = json.loads(max(seat.folder.glob("reports/*/view.json")).read_bytes())
    return seat.seal(json.dumps(stubborn(view, suggest))).file


if __name__ == "__main__":
    print(f"Send {take_turn(Seat(sys.argv[1]))}")
