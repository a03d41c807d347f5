"""The local web page: one seat's reports, chart and orders, and games against the computer."""
