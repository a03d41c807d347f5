"""What a player is told who types an order that the form does not have there."""

from pbem.games.atlantic.model.terms import Alliance

_TO_ESCORT = (
    "escorts guard a sea area, and not one route. Give a force `patrol:` an area on the route, "
    "with `box: 0`."
)

FOR_A_ROUTE = dict.fromkeys(("escort", "escorts"), _TO_ESCORT)
FOR_A_FORCE = {
    Alliance.ALLIES: {
        **dict.fromkeys(("escort", "route"), _TO_ESCORT),
        **{
            order: f"`{order}` is for submarines, and the Allies have none. Remove it."
            for order in ("commit", "asw limit")
        },
    },
    Alliance.AXIS: {"cover": "only the Allies have convoys to `cover`. Use `patrol`."},
}
