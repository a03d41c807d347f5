"""Ways to bring North's seat into each state of play by post, from the start of exchange 1."""

import shutil

from pbem import Host, Seat

OTHERS = ("east", "south", "west")


def north(table):
    return table.seats["north"]


def type_orders(table):
    north(table).form.write_text("fuel: 3", "utf-8")


def others_order(table):
    for side in OTHERS:
        table.order(side)


def open_for_north(table, step):
    return table.deliver("north", step.files["north"])


def second_copy(table):
    return Seat(shutil.copytree(north(table).folder, table.root / "copy"))


def host_copy(table):
    return Host(shutil.copytree(table.host.folder, table.root / "host copy"))


def due(table):
    pass


def sealed(table):
    north(table).seal()


def accepted(table):
    table.order("north")


def sealed_again(table):
    accepted(table)
    sealed(table)


def changed(table):
    accepted(table)
    type_orders(table)


def draft(table):
    table.send("north", north(table).seal(draft=True).file)


def asking(table):
    accepted(table)
    north(table).ask()


def request_answered(table):
    accepted(table)
    table.send("north", north(table).ask())


def request_answered_by_the_report_alone(table):
    accepted(table)
    table.deliver("north", table.host.submit(north(table).ask())[0].wrote[-1])


def request_shows_that_the_orders_never_came(table):
    sealed(table)
    table.send("north", north(table).ask())


def request_shows_that_the_host_lost_the_orders(table):
    restored = host_copy(table)
    accepted(table)
    table.host = restored
    table.send("north", north(table).ask())


def revoked(table):
    sealed(table)
    north(table).ask()
    table.deliver("north", table.host.replace("north", "Gone quiet").extra_files[0][1])


def revoked_unawares(table):
    table.host.replace("north", "Gone quiet")
    table.send("north", north(table).ask())


def revoked_after_a_lost_report(table):
    accepted(table)
    others_order(table)
    table.host.run()
    revoked_unawares(table)


def handed_over(table):
    sealed(table)
    open_for_north(table, table.host.hand_over("north", "On leave"))


def resigning(table):
    north(table).resign()


def resignation_overtaken(table):
    accepted(table)
    resigning(table)
    others_order(table)
    open_for_north(table, table.host.run())


def resigned(table):
    table.send("north", north(table).resign())


def refused(table):
    receipt = table.read(table.host.submit(north(table).seal().file)[0].wrote[0], "north")
    why = "Its dice link is not the one for this exchange. Seal again from the seat that joined."
    table.deliver(
        "north", table.forge(receipt, signer="host", reader="north", refused=why, counts=None)
    )


def refused_as_late(table):
    accepted(table)
    others_order(table)
    table.host.run()
    table.deliver("north", table.host.submit(north(table).seal().file)[0].wrote[0])


def report_lost(table):
    accepted(table)
    others_order(table)
    table.host.run()
    open_for_north(table, table.host.look("A query").step)


def missed(table):
    for _ in range(2):
        others_order(table)
        table.run(force=True)


def request_overtaken_and_its_receipt_opened_first(table):
    sealed(table)
    others_order(table)
    table.host.run(force=True)
    table.deliver("north", table.host.submit(north(table).ask())[0].wrote[0])


def sealed_elsewhere(table):
    table.send("north", second_copy(table).seal().file)


def recovery_requested(table):
    sealed(table)
    table.host = host_copy(table)
    return open_for_north(table, table.host.recover()).wrote[-1]


def recovery_answered(table):
    table.send("north", recovery_requested(table))


def recovery_receipt_lost(table):
    reply = recovery_requested(table)
    table.host.submit(reply)
    table.host.run(force=True)
    accepted(table)


def recovered_without_our_orders(table):
    restored = host_copy(table)
    accepted(table)
    table.host = restored
    table.send("east", table.deliver("east", restored.recover().files["east"]).wrote[0])
    step = restored.run(force=True)
    open_for_north(table, step)
    table.deliver("north", dict(step.extra_files)["north"])


def recovery_abandoned(table):
    """North alone holds a later report, and has yet to send its reply."""
    restored = host_copy(table)
    accepted(table)
    others_order(table)
    open_for_north(table, table.host.run())
    table.host = restored
    reply = open_for_north(table, restored.recover()).wrote[0]
    open_for_north(table, restored.recover(abandon=True))
    return reply


def left_behind(table):
    table.send("north", recovery_abandoned(table))


def left_behind_and_revoked(table):
    left_behind(table)
    revoked_unawares(table)


def recovery_after_the_end(table):
    restored = host_copy(table)
    open_for_north(table, table.host.end("Enough"))
    open_for_north(table, restored.recover())


def ruling(table):
    accepted(table)
    open_for_north(table, table.host.look("A query").step)


def closed_by_a_ruling(table):
    table.play()
    changed(table)
    open_for_north(table, table.host.rerun("A slip"))


def changes_overtaken(table):
    changed(table)
    others_order(table)
    open_for_north(table, table.host.run())


def version_overtaken(table):
    sealed_again(table)
    others_order(table)
    open_for_north(table, table.host.run())


def over(table):
    sealed(table)
    open_for_north(table, table.host.end("Enough"))


def two_step_sealed(table):
    sealed(table)


def two_step_called(table):
    accepted(table)
    others_order(table)
    return open_for_north(table, table.host.run()).wrote[-1]


def two_step_key_in(table):
    table.send("north", two_step_called(table))


def two_step_key_lost_by_the_host(table):
    key = two_step_called(table)
    restored = host_copy(table)
    table.send("north", key)
    table.host = restored
    table.send("north", north(table).ask())


def two_step_missed_the_lock(table):
    sealed(table)
    others_order(table)
    open_for_north(table, table.host.run(force=True))


def two_step_refused_after_the_lock(table):
    others_order(table)
    table.host.run(force=True)
    table.deliver("north", table.host.submit(north(table).seal().file)[0].wrote[0])


def two_step_changes_locked_out(table):
    changed(table)
    others_order(table)
    open_for_north(table, table.host.run())
