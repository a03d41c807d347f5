"""One declaration of a game's orders, and the reader, writer and random player that it drives."""
