from pbem.conformance import check_game


def test_it_passes_the_conformance_suite():
    check_game("blockade-runner")
