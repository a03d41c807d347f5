"""A view as text, HTML, a chart and an order form."""
