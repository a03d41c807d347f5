"""The declaration of each power's own orders: actions, builds, loans and war."""

from collections.abc import Mapping

from pbem.engine.canonical import plain
from pbem.engine.orders.fields import (
    Choice,
    Field,
    Flag,
    Number,
    Phrases,
    Ranking,
    Section,
    Units,
    Wording,
)
from pbem.engine.prose import counted, listed
from pbem.games.atlantic.model.orders import Keep, Spare
from pbem.games.atlantic.model.scenario import STAR
from pbem.games.atlantic.model.state import Navy
from pbem.games.atlantic.model.terms import (
    COMPLETE,
    CONVOY_POINT,
    REPAIR,
    Alliance,
    Impulse,
    Power,
)
from pbem.games.atlantic.model.theatre import Theatre, remembered
from pbem.games.atlantic.orders.shop import Shop, items_for
from pbem.games.atlantic.rules import impulses, production
from pbem.games.atlantic.rules.politics import open_declarations
from pbem.games.atlantic.rules.standing_orders import NOW, dates, declaration_key, short_dates
from pbem.games.atlantic.rules.view import Known

_MOST_OF_ONE_ITEM = 20
_MOST_LENT = 99
_SYNONYMS = {
    CONVOY_POINT: ("CP", "convoy"),
    "submarine": ("SUB", "U-boat"),
    "escort": ("ASW", "ASW unit", "escort group"),
    "cruiser": ("CA",),
    "light carrier": ("CV", "CVL", "escort carrier"),
    "fighter": ("FTR",),
    "coastal bomber": ("NAV2", "NAV"),
    "flying boat": ("NAV3",),
    "ocean bomber": ("NAV4",),
    "land bomber": ("LND",),
    "light carrier plane": ("CVP0",),
    "carrier plane": ("CVP", "CVP1"),
    COMPLETE: ("completion", "finish"),
}


def policy_form(theatre: Theatre, known: Known, navy: Navy) -> Section:
    sheet, policy = theatre.scenario.powers[navy.power], navy.orders.policy
    at_war = navy.power in known.situation.at_war
    usual = impulses.usual_actions(sheet, at_war=at_war)
    spare_naval = sheet.naval_a_year - navy.naval_actions
    rationed = f"; {spare_naval} naval left this year" if sheet.naval_a_year else ""
    fields: dict[str, Field] = {
        "actions": Ranking(
            (Impulse.NAVAL.value, Impulse.COMBINED.value, Impulse.IDLE.value),
            noun="action",
            repeats=True,
            standing=[action.value for action in policy.actions],
            listed=Impulse.PASS not in usual,
            rule="AT-46",
            help="One for each round: naval, combined or idle. With none, the usual three.",
            note="only once it is at war"
            if Impulse.PASS in usual
            else f"one a round; usually {', '.join(usual)}{rationed}",
        ),
        "build": _build(theatre, navy, known.situation.turn),
        **_loans(theatre, known, navy),
        **_politics(theatre, known, navy),
        **_fine_print(theatre, navy),
    }
    income = production.allowance(theatre, navy.power, known.situation.turn)
    up_to = "up to " if navy.power is Power.COMMONWEALTH else ""
    purse = f"{counted(navy.yards.build_points, 'build point')} saved, and {up_to}{income} to come"
    return Section(fields, note=purse if at_war else f"Neutral. {purse}")


@remembered
def _synonyms(theatre: Theatre, power: Power) -> Mapping[str, tuple[str, ...]]:
    synonyms = dict(_SYNONYMS)
    for batch in theatre.scenario.powers[power].pool:
        item = theatre.classes[batch.unit_class].item
        synonyms[item] = tuple(dict.fromkeys((*synonyms.get(item, ()), batch.name)))
    return synonyms


def _build(theatre: Theatre, navy: Navy, turn: int) -> Phrases:
    yards, shop = navy.yards, Shop(theatre, navy, turn)
    new = "A new unit from the force pool. A number may go before it."
    synonyms = _synonyms(theatre, navy.power)
    verbs = {
        item: Wording(
            label="ITEM",
            synonyms=synonyms.get(item, ()),
            rule="AT-106",
            help=new,
            ware=shop.item(item),
        )
        for item in items_for(theatre, navy.power)
    }
    verbs[COMPLETE] = Wording(
        Choice(tuple(yards.hulls), "hull"),
        synonyms=_SYNONYMS[COMPLETE],
        rule="AT-107",
        help="Pay for the second cycle of every hull that is waiting, or of one.",
        note=listed(yards.hulls),
        ware=shop.yard_work(COMPLETE),
    )
    verbs[REPAIR] = Wording(
        Choice(tuple(yards.repairs), "damaged ship"),
        rule="AT-107",
        help="Pay to repair every damaged ship, or one.",
        note=listed(yards.repairs),
        ware=shop.yard_work(REPAIR),
    )
    for ship in yards.ships_to_transfer:
        verbs[ship] = Wording(
            label="SHIP",
            synonyms=(ship + STAR,) * (ship in theatre.starred),
            rule="AT-27",
            help="A ship from the Transfer Pool.",
            note=theatre.rating(ship).name,
            ware=shop.ship(ship),
        )
    return Phrases(
        verbs,
        noun="purchase",
        most_of_each=_MOST_OF_ONE_ITEM,
        fillers=("a", "an", "all", "buy", "build", "hull", "hulls"),
        severable=True,
        standing=plain(navy.orders.policy.build),
        rule="AT-106",
        help="Bought in order at the end of every turn, skipping what costs too much.",
        note="in order, every turn; the report lists what is for sale",
    )


def _loans(theatre: Theatre, known: Known, navy: Navy) -> dict[str, Field]:
    scenario, policy, turn = theatre.scenario, navy.orders.policy, known.situation.turn
    loans: dict[str, Field] = {}
    is_american = navy.power is Power.USA
    if known.alliance is Alliance.AXIS or is_american:
        loans["lend"] = Number(
            0,
            scenario.us_entry.most_build_points if is_american else _MOST_LENT,
            default=0,
            standing=policy.lend,
            listed=not is_american or turn >= scenario.us_entry.build_points_from,
            rule="AT-19" if is_american else "AT-18",
            help="Build points to give its partner every turn. The USA's start in 1942.",
            note=f"build points for {scenario.powers[navy.power.partner].name}, every turn",
        )
    if is_american:
        loans["lend resources"] = Number(
            0,
            scenario.american_resources.count,
            default=0,
            standing=policy.lend_resources,
            listed=policy.lend_resources != scenario.american_resources.count,
            rule="AT-40",
            help="Resources to offer Britain every turn from Jul/Aug 1940.",
        )
    return loans


def _politics(theatre: Theatre, known: Known, navy: Navy) -> dict[str, Field]:
    policy, turn = navy.orders.policy, known.situation.turn
    fields: dict[str, Field] = {}
    short = tuple(short_dates(theatre, turn))
    for each in open_declarations(theatre.scenario, known.situation):
        if each.by is navy.power:
            date = policy.declare.get(each.against)
            too_soon = turn < each.first_turn
            soonest = theatre.date(each.first_turn) if too_soon else NOW
            fields[declaration_key(theatre, each)] = Choice(
                (*dates(theatre, turn), *short),
                noun="date",
                short_forms=short,
                standing=date and theatre.date(max(date, turn)),
                listed=not too_soon,
                rule=_declaration_rule(each.by, each.against),
                help="Now, or the date of a turn to come, such as Jul/Aug 1940 or JA40.",
                note=f"{soonest}, a date after that, or none",
            )
    if navy.power is Power.USA:
        fields["align"] = Units(
            theatre.countries,
            noun="country",
            standing=policy.align,
            listed=policy.align != theatre.countries,
            rule="AT-45",
            help="Countries whose ports the USA takes over once it is at war.",
        )
    return fields


def _declaration_rule(by: Power, against: Power) -> str:
    rules = {Power.COMMONWEALTH: "AT-37", Power.USA: "AT-39"}
    return rules.get(by, "AT-38" if against is Power.USA else "AT-36")


def _fine_print(theatre: Theatre, navy: Navy) -> dict[str, Field]:
    """Each is on the form only once it has been changed."""
    policy, best_plane = navy.orders.policy, theatre.carrier_planes[-1].name
    fields: dict[str, Field] = {}
    if navy.power.alliance is Alliance.ALLIES:
        fields["refill"] = Flag(
            default=True,
            standing=policy.refill,
            listed=not policy.refill,
            rule="AT-92",
            help="Whether spare naval moves mend its routes after its first action of a turn.",
        )
    return fields | {
        "carrier planes": Choice(
            tuple(plane.name for plane in theatre.carrier_planes),
            default=best_plane,
            standing=policy.carrier_planes,
            listed=policy.carrier_planes != best_plane,
            rule="AT-28",
            help="The plane that comes with a carrier from the Transfer Pool.",
        ),
        "scrap old": Flag(
            default=True,
            standing=policy.scrap_old,
            listed=not policy.scrap_old,
            rule="AT-23",
            help="Whether to scrap an old plane that is drawn, and draw again.",
        ),
        "keep bomber": Choice(
            tuple(each.value for each in Keep),
            default=Keep.NEWER.value,
            standing=policy.keep_bomber.value,
            listed=policy.keep_bomber is not Keep.NEWER,
            rule="AT-24",
            help="Which of two land bombers that are drawn is built.",
        ),
        "other bomber": Choice(
            tuple(each.value for each in Spare),
            default=Spare.RETURN.value,
            standing=policy.other_bomber.value,
            listed=policy.other_bomber is not Spare.RETURN,
            rule="AT-24",
            help="What becomes of the other.",
        ),
    }
