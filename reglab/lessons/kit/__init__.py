"""What lessons share: settings, links, recipes, and the pictures that several of them draw."""
