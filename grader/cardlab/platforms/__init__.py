"""Learning platforms: who handed in what and when, their gradebooks, and handing work back."""
