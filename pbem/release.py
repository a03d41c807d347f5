"""The version of pbem, which the package takes from here."""

RELEASE = "0.2.0"
