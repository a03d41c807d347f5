"""A link as a picture that a phone's camera can open."""


def qr_image(link: str) -> str:
    """As a data: address."""
    import segno

    return segno.make_qr(link).svg_data_uri(scale=6, light="white")
