"""A player at the desk, who uses the page as a person would: by what it shows."""

import re

LAPTOP = {"width": 1366, "height": 768}
TABLET = {"width": 820, "height": 1180}
PHONE = {"width": 390, "height": 844}

# The nearest point to a spot's middle at which a click would land on that spot and no other.
_CLEAR_POINT = """(spot) => {
  const box = spot.getBoundingClientRect(), points = [];
  for (let across = -6; across <= 6; across++) for (let down = -6; down <= 6; down++)
    points.push([Math.hypot(across, down), box.x + box.width * (0.5 + across / 14), box.y + box.height * (0.5 + down / 14)]);
  return points.sort((a, b) => a[0] - b[0]).map((each) => each.slice(1))
    .find((point) => document.elementFromPoint(...point) === spot);
}"""  # noqa: E501


class Player:
    def __init__(self, page, desk=None):
        self.page, self.desk = page, desk
        self.panel, self.next_step = page.locator("#orders"), page.locator("#next")

    @property
    def seat(self):
        return self.game.seat

    @property
    def game(self):
        return self.desk.game(self.page.url.partition("#")[2])

    def wait(self):
        """Until the page has done all that it was asked, and saved it."""
        self.page.wait_for_selector("body[aria-busy=false]:not(:has([data-settled=false]))")

    def press(self, label, within=None):
        scope = self.order(within) if isinstance(within, str) else within or self.page
        scope.get_by_role("button", name=label, exact=True).click()
        self.wait()

    def go_on(self, label):
        """Take the next step, which must be the one named."""
        self.press(label, self.next_step)

    def give(self, file):
        """Choose a file, on the home page or in a game."""
        self.page.locator("input[type=file]").last.set_input_files(file)
        self.wait()

    def join(self, invitation, name="Chester"):
        self.give(invitation)
        self.page.get_by_label("Your name").fill(name)
        self.press("Join")
        self.page.locator("#post .outgoing").wait_for()
        self.wait()

    def save(self, label, within=None):
        """What a button downloads."""
        with self.page.expect_download() as saved:
            self.press(label, within)
        return saved.value.path().read_bytes()

    def point_of(self, name, kind=None):
        """Where to click for a place or counter on the chart."""
        of_kind = f'[data-kind="{kind}"]' if kind else ""
        spot = self.page.locator(f'.spots [data-name="{name}"]{of_kind}').first
        point = spot.evaluate(_CLEAR_POINT)
        assert point, f"{name} cannot be clicked"
        return point

    def click(self, name, kind=None, button="left"):
        self.page.mouse.click(*self.point_of(name, kind), button=button)
        self.wait()

    def choose(self, label):
        """From the menu that a click on the chart brought up."""
        self.page.get_by_role("menuitem", name=label, exact=True).click()
        self.wait()

    def pick(self, *names):
        """From the picker's list, once for each name."""
        for name in names:
            option = self.page.locator("#picker .options span")
            option.filter(has_text=re.compile(f"^{re.escape(name)}$")).click()
        self.wait()

    def take(self, unit):
        """From the list of all orders."""
        self.page.keyboard.press("Escape")
        self.panel.locator(f'[data-unit="{unit}"]').first.click()

    def order(self, label):
        return self.panel.locator(f'.order[aria-label="{label}"]')

    def problem(self, order):
        return self.order(order).locator(".problem")

    def take_remedy(self, label):
        self.press(label, self.panel)

    def buy(self, shelf, ware, times=1):
        fold = self.panel.locator(".shop details", has=self.page.get_by_text(f"{shelf} ("))
        if fold.get_attribute("open") is None:
            fold.locator("summary").click()
        for _ in range(times):
            self.press(f"Buy {ware}", self.panel)

    def menu(self):
        """What the last click on the chart offers."""
        return self.page.get_by_role("menuitem").all_inner_texts()

    def way(self, unit):
        return self.page.locator(f'.way[data-way="{unit}"]')

    def counters(self, prefix):
        """Those whose names start so, from north to south."""
        found = self.page.locator(f'.spots [data-kind="counter"][data-name^="{prefix}"]')
        names = found.evaluate_all("(all) => all.map((e) => [e.getBBox().y, e.dataset.name])")
        return [name for _, name in sorted(names)]

    def legal_places(self, nearness="near"):
        lit = self.page.locator(f".legal.{nearness}")
        return set(lit.evaluate_all("(all) => all.map((each) => each.dataset.legal)"))

    def written(self, *path):
        """What the seat's own check makes of orders.yaml."""
        return _at(self.seat.check().orders, path)

    def played(self, *path):
        """The orders that the host played, as the latest report gives them."""
        return _at(self.seat.view().orders, path)


def _at(orders, path):
    for key in path:
        orders = orders[key]
    return orders
