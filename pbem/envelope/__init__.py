"""Keys, signatures, encryption and armour. It knows nothing of games."""
