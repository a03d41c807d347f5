"""Firefox and WebKit each join from the single file, seal, and find the game again."""

import pytest

from tests.page.other_browsers import firefox, webkit
from tests.table import Table

pytestmark = pytest.mark.long

STEPS = """
const [steps] = arguments, PATIENCE = 60_000, all = (what) => [...document.querySelectorAll(what)];
const until = async (find) => {
  for (const end = Date.now() + PATIENCE; ; ) {
    if (Date.now() > end) throw new Error(`Stuck at: ${document.body.innerText.slice(-600)}`);
    const trouble = all(".notice.trouble, #loading.failed")[0];
    if (trouble) throw new Error(trouble.textContent);
    const found = document.body.getAttribute("aria-busy") === "false" && find();
    if (found) return found;
    await new Promise((done) => setTimeout(done, 50));
  }
};
const shown = (what, label) => until(() =>
  all(what).find((each) => each.offsetParent && (!label || each.textContent === label)));
return (async () => {
  for (const step of steps) {
    if (step.includes("BEGIN")) (await shown(".in-tray textarea")).value = step;
    else if (step === "Chester") (await shown("dialog input")).value = step;
    else (await shown("button", step)).click();
    await new Promise((done) => setTimeout(done, 100));
  }
  await until(() => all("#loading[hidden]")[0] && !all("[data-settled=false]")[0]);
  return [all(".outgoing textarea").at(-1)?.value, all(".standing")[0].textContent];
})();
"""


def join_and_seal(visit, run, address, root):
    table = Table(root, "coral-sea", start=False)
    visit(address)
    answer, _ = run(
        STEPS,
        [
            table.invitations["allies"].read_text("utf-8"),
            "Open the text",
            "Chester",
            "Join",
            "Post",
        ],
    )
    table.host.submit(answer + table.seats["japan"].outbox()[0].read_text("utf-8"))
    report = table.host.run().files["allies"].read_text("utf-8")
    steps = [report, "Open the text", "Save a backup", "Give orders", "Ask the staff for orders"]
    orders, _ = run(STEPS, [*steps, "Seal orders"])
    (delivery,) = table.host.submit(orders)
    assert delivery.fate == "accepted"
    return delivery.wrote[0].read_text("utf-8")


def assert_found_again(visit, run, address, receipt):
    visit("about:blank")
    visit(address)
    _, standing = run(STEPS, [receipt, "Open the text"])
    assert "receipt received" in standing


def test_firefox_joins_seals_and_reopens_after_a_restart(program, built, tmp_path):
    address = (built / "pbem.html").as_uri()
    with firefox(program, tmp_path / "profile") as (visit, run):
        receipt = join_and_seal(visit, run, address, tmp_path)
    with firefox(program, tmp_path / "profile") as (visit, run):
        assert_found_again(visit, run, address, receipt)


def test_webkit_joins_seals_and_reopens(program, built, tmp_path):
    address = (built / "pbem.html").as_uri()
    with webkit(program, tmp_path / "profile") as (visit, run):
        assert_found_again(visit, run, address, join_and_seal(visit, run, address, tmp_path))
