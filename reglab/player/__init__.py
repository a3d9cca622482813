"""The player's JavaScript, CSS and markup, and the shows that it plays."""
