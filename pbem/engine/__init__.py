"""The rules contract and what every game shares. Pure: no files, clock or keys."""
